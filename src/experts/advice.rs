use serde::{Deserialize, Serialize};

use crate::model::Action;

/// A move, with what is known about it, or the reason why there is none. Each action is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Advice {
    /// It begins a line that is proved to win.
    Wins(Action),
    /// The best move that was found, in a game where nobody expects a proof.
    Best(Action),
    /// No win was proved, because of the level's scripts or its goal.
    Unproved(Action),
    /// The search ran out of time.
    Unknown(Action),
    /// No move wins without a shuffle. That many undos reach a position where one does.
    Doomed { undos: Option<usize> },
    /// There is no move to make.
    Stuck,
}

impl Advice {
    pub fn action(self) -> Option<Action> {
        match self {
            Self::Wins(action) | Self::Best(action) | Self::Unproved(action) | Self::Unknown(action) => {
                Some(action)
            }
            Self::Doomed { .. } | Self::Stuck => None,
        }
    }
}
