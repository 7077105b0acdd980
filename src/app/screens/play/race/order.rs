//! What the buttons and cards of a race ask for.

use super::super::command::Command;
use super::super::offer::Offer;
use super::super::online::emotes;
use crate::wire::Emote;

pub enum Order {
    Game(Command),
    ChooseEmote,
    Say(Emote),
}

impl From<Command> for Order {
    fn from(command: Command) -> Self {
        Self::Game(command)
    }
}

pub fn emote_offer(can_emote: bool) -> Option<Offer<Order>> {
    can_emote.then(|| Offer(emotes::button(), Order::ChooseEmote))
}
