//! What a game tells its players about the next move, besides whose it is.

use serde::{Deserialize, Serialize};

use super::{Cell, Choice, Player};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guide {
    /// The key of the message that says what to do, if that is not an ordinary move.
    pub task: Option<String>,
    /// One of these must be chosen before play goes on.
    pub choices: Vec<Choice>,
    /// Empty points on which that player may not play.
    pub fouls: Vec<(Player, Cell)>,
}
