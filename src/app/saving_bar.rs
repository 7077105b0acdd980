//! A bar under the screens, for as long as something is unsaved or may not stay saved.

use super::context::Context;
use super::route::Route;
use super::ui::{Button, Ui};
use crate::scene::{Canvas, Color, Icon, TextStyle};

const HEIGHT: f32 = 52.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SavingBar {
    Unsaved,
    /// It is shown only under the menu, since nothing is lost yet.
    AtRisk,
}

impl SavingBar {
    pub fn wanted(context: &Context, is_at_menu: bool) -> Option<Self> {
        let saving = &context.saving;
        if saving.has_failed() {
            return Some(Self::Unsaved);
        }
        (is_at_menu && saving.risk.is_some() && !saving.knows_risk).then_some(Self::AtRisk)
    }

    /// How many of the window's pixels it takes from the screens.
    pub fn pixels(window: &Canvas) -> u32 {
        (HEIGHT * window.scale()) as u32
    }

    /// The screens have been drawn on a lower canvas. `window` is the whole one, and takes over from it.
    pub fn show(self, ui: &mut Ui, context: &mut Context, window: Canvas, is_explained: bool) {
        let screens = std::mem::replace(&mut ui.canvas, window);
        (ui.canvas.quads, ui.canvas.transcript) = (screens.quads, screens.transcript);
        let (key, color) = match self {
            Self::Unsaved => ("saving.bar_unsaved", Color::BAD.darker(0.25)),
            Self::AtRisk => ("saving.bar_at_risk", Color::SHADE.lighter(0.08)),
        };
        let bar = ui.canvas.bounds().cut_bottom(HEIGHT);
        ui.canvas.fill(bar, color);
        let mut inner = bar.padded(10.0, 4.0).no_wider_than(640.0);
        let button = inner.cut_right(118.0);
        inner.cut_right(8.0);
        ui.canvas.icon(Icon::Warning, inner.cut_left(30.0).at(0.35, 0.5), 20.0, Color::WHITE);
        ui.canvas.paragraph(&ui.text(key), inner, TextStyle::new(14.0, Color::WHITE).bold());
        if !is_explained && ui.button(button, Button::new("saving.open", Icon::Download)) {
            context.open(Route::Saving { is_quitting: false });
        }
    }
}
