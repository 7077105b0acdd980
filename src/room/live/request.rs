//! What a viewer asks of a room. All of it is plain data that can be sent.

use serde::{Deserialize, Serialize};

use crate::model::{Action, Cell, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub seat: Seat,
    /// That of the view on which the request was decided.
    pub number: usize,
    pub request: Request,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Against a computer, undo and redo go on to the player's own turn.
    Act(Action),
    Hint,
    /// The player has selected this tile, or none.
    Select(Option<Cell>),
    Pause(bool),
}
