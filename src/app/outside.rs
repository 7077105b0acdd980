//! What the window or the page around the screens asks of them, besides frames.
#![allow(dead_code, reason = "the window and the page each need only some of it")]

use super::context::Step;
use super::route::{Route, Shelf};
use super::{App, Context};
#[cfg(any(test, target_family = "wasm"))]
use super::{input::Input, mirror::Mirror, mirror::Update, ui::Pass};
use crate::wire::Link;

const GAME_NAME: &str = "Lianlian";

impl App {
    /// For the tab: the name of the level that is open, and the game's.
    pub fn title(&self) -> String {
        let room_name = self.presence().map(|room| room.name).filter(|name| !name.is_empty());
        let name = self.places.iter().rev().find_map(|place| place.level_name.clone());
        match room_name.or(name) {
            Some(name) => self.with_call(format!("{} · {GAME_NAME}", name.get(self.context.language()))),
            None => GAME_NAME.into(),
        }
    }

    /// Programs find the window by its title, so that changes only to call the player.
    pub fn window_title(&self) -> String {
        self.with_call(GAME_NAME.into())
    }

    fn with_call(&self, title: String) -> String {
        if self.stack.iter().filter_map(|screen| screen.presence()).any(|room| room.is_called) {
            return format!("● {} · {title}", self.context.language().say("together.your_turn"));
        }
        title
    }

    /// Of the room that the player is in.
    pub fn room_link(&self) -> Option<String> {
        self.presence().map(|room| room.link.to_string())
    }

    /// How many screens lie on top of the menu.
    pub fn depth(&self) -> usize {
        self.stack.len().saturating_sub(1)
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.context.saving.has_failed()
    }

    /// Does what the menu's Quit does.
    pub fn ask_to_quit(&mut self) {
        self.act(|context| context.steps.push(Step::Quit));
    }

    /// How many of the screen's pixels make one at normal scale.
    pub fn set_density(&mut self, density: f32) {
        self.density = density;
    }

    /// The screen's name, and where its widgets are.
    pub fn describe(&self) -> serde_json::Value {
        self.memory.describe()
    }

    /// As [`App::frame`], and also returns what has changed for a screen reader.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn mirrored_frame(
        &mut self,
        (width, height): (u32, u32),
        inputs: Vec<Input>,
        mirror: &mut Mirror,
    ) -> Option<(Pass, Option<Update>)> {
        self.is_mirrored = true;
        let is_press =
            |input: &Input| matches!(input, Input::Key(_) | Input::Activate(_) | Input::Release(..));
        let was_prompted = inputs.iter().any(is_press);
        let pass = self.frame(width, height, inputs)?;
        let said = std::mem::take(&mut self.memory.announcements);
        let update = mirror.reflect(&pass, self.memory.focused_key(), said, was_prompted);
        Some((pass, update))
    }

    /// Does something between two frames, as a screen would within one.
    pub fn act(&mut self, action: impl FnOnce(&mut Context)) {
        action(&mut self.context);
        self.navigate();
    }

    /// Opens a server's link, or the share code in a link. An invitation does not go through the readers of
    /// pasted text, which a page fetches only after its first screen.
    pub fn open_link(&mut self, link: &str) {
        self.act(|context| match Link::find(link) {
            Some(link) => context.open(Route::Link(link)),
            None => context.open_code(Some(link.into())),
        });
    }

    /// Shows the levels of an installed pack, or starts its level if it has only one.
    pub fn open_pack(&mut self, id: &str) {
        self.act(|context| {
            let Some(catalog) = context.awaited_catalog() else { return };
            let Some(pack) = catalog.pack(id) else { return };
            match Vec::from_iter(pack.levels())[..] {
                [] => context.open(Route::Mods),
                [only] => context.start(only.script.clone()),
                _ => context.open(Route::Levels(Shelf::Pack(id.into()))),
            }
        });
    }
}
