//! What the buttons and cards of a game in a room ask for.

use super::super::command::Command;
use crate::wire::Ask;

/// What may cover a game in a room. Its clock runs on.
#[derive(Clone, Copy)]
pub enum Card {
    Menu,
    Emotes,
    Resign,
    Link,
}

pub enum Order {
    Game(Command),
    Ask(Ask),
    Open(Card),
}

impl From<Command> for Order {
    fn from(command: Command) -> Self {
        Self::Game(command)
    }
}
