//! The few things that players in a room can say to each other.

use super::super::command::Command;
use crate::app::ui::{Button, ROW_GAP, Ui, rows_height};
use crate::scene::Icon;
use crate::text::Language;
use crate::wire::Emote;

pub fn button() -> Button {
    Button::new("together.say", Icon::Heart)
}

/// The card to choose from. `say` makes the screen's order of a choice, and closing it is [`Command::Resume`].
pub fn show<C: From<Command>>(ui: &mut Ui, say: impl Fn(Emote) -> C) -> Option<C> {
    let rows = Emote::NAMED.len().div_ceil(2);
    let mut room = ui.dialog_around("emotes", &ui.text("together.say"), 420.0, rows_height(rows) + 56.0);
    let mut order = ui.close_button(&mut room, "button.close").then_some(Command::Resume.into());
    for (slot, (name, emote)) in room.table(rows, 2, ROW_GAP).into_iter().zip(Emote::NAMED) {
        let key = format!("emote.{name}");
        if ui.button(slot, Button::text(ui.text(&key), None).named(key)) {
            order = Some(say(emote));
        }
    }
    order
}

pub fn sentence(language: Language, speaker: &str, emote: Emote) -> String {
    language.fill("together.emote", &[&speaker, &language.say(&format!("emote.{}", emote.name()))])
}
