//! A button together with what it does.

use super::command::Command;
use crate::app::ui::{Button, Ui};
use crate::scene::{Icon, Rect};

/// Narrower buttons all have their label under their icon, so that a row of them match.
const STACKED_BELOW: f32 = 100.0;

pub struct Offer<C = Command>(pub Button, pub C);

impl<C> Offer<C> {
    pub fn new(key: &'static str, icon: Icon, command: C) -> Self {
        Self(Button::new(key, icon), command)
    }

    pub fn main(self) -> Self {
        Self(self.0.main(), self.1)
    }

    /// For a screen that has more commands.
    pub fn into_other<D: From<C>>(self) -> Offer<D> {
        Offer(self.0, self.1.into())
    }
}

impl Offer {
    pub fn exit(from_editor: bool) -> Self {
        let (key, icon) =
            if from_editor { ("button.back_to_editing", Icon::Edit) } else { ("button.exit", Icon::Exit) };
        Self::new(key, icon, Command::Exit)
    }

    /// For a row that has little room.
    pub fn code() -> Self {
        Self(Button::new("code.short", Icon::Code).named("code.see"), Command::SeeCode)
    }

    pub fn solution(is_solving: bool) -> Self {
        let key = if is_solving { "button.thinking" } else { "button.solution" };
        Self::new(key, Icon::Eye, Command::ShowSolution)
    }
}

/// Shows one offer in each slot, and returns the command of the one that was chosen.
pub fn show_offers<C>(ui: &mut Ui, slots: &[Rect], offers: impl IntoIterator<Item = Offer<C>>) -> Option<C> {
    let mut chosen = None;
    for (&slot, Offer(button, command)) in slots.iter().zip(offers) {
        if ui.button(slot, button.stacked(slot.w < STACKED_BELOW)) {
            chosen = Some(command);
        }
    }
    chosen
}

/// Shows the offers side by side.
pub fn show_row<C>(ui: &mut Ui, row: Rect, offers: Vec<Offer<C>>) -> Option<C> {
    show_offers(ui, &row.table(1, offers.len(), 8.0), offers)
}
