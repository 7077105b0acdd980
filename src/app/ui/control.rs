//! What a widget is to somebody who cannot see it: its role, its name and its value.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only the page has a mirror"))]

use serde::Serialize;

/// Each is written as ARIA's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Button,
    Switch,
    /// Left and Right change its value.
    Slider,
    Textbox,
    /// A game's board.
    Grid,
    /// It has its own use for the arrow keys.
    Application,
    Heading,
    Paragraph,
}

/// Every widget is made with one. Text that is drawn on the widget afterwards is added to its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Control {
    pub role: Role,
    pub name: String,
    pub value: Option<String>,
    /// Of a switch, or of a button that stays pressed.
    pub is_on: Option<bool>,
}

impl Control {
    pub fn new(role: Role, name: impl Into<String>) -> Self {
        Self { role, name: name.into(), value: None, is_on: None }
    }

    pub fn button(name: impl Into<String>) -> Self {
        Self::new(Role::Button, name)
    }

    /// A button that has its name drawn on it.
    pub fn card() -> Self {
        Self::button("")
    }

    pub fn switch(name: impl Into<String>, is_on: bool) -> Self {
        Self::new(Role::Switch, name).pressed(is_on)
    }

    pub fn slider(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { value: Some(value.into()), ..Self::new(Role::Slider, name) }
    }

    pub fn textbox(name: impl Into<String>, text: &str) -> Self {
        Self { value: Some(text.into()), ..Self::new(Role::Textbox, name) }
    }

    /// Something to paint or drag on.
    pub fn surface(name: impl Into<String>) -> Self {
        Self::new(Role::Application, name)
    }

    pub fn pressed(self, is_on: bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }
}
