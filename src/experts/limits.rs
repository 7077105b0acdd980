//! How hard to think about one move.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::host::Machine;
use crate::model::Millis;
use crate::search::Budget;

/// The time that a person is taken to need for each move.
pub const HUMAN_PACE: Millis = Millis(1500);
/// How many times less a quick search gets than a repeatable one.
const QUICK_DIVISOR: u64 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effort {
    /// A small, fixed amount of search, for a bot that has many games to play.
    Quick,
    /// A fixed amount of search, so that every machine gives the same answer.
    Repeatable,
    /// As much search as fits in this time.
    Timed(Duration),
}

#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub effort: Effort,
    /// The game time that the player will take over each later move. It matters to scripts that tick.
    pub pace: Millis,
    pub machine: Machine,
    /// Set when the answer is no longer wanted.
    pub stop: &'a AtomicBool,
}

impl<'a> Limits<'a> {
    /// `repeatable_nodes` is what this search gets in place of a time limit.
    pub fn budget(self, repeatable_nodes: u64) -> Budget<'a> {
        let budget = match self.effort {
            Effort::Quick => Budget::nodes(repeatable_nodes.div_ceil(QUICK_DIVISOR)),
            Effort::Repeatable => Budget::nodes(repeatable_nodes),
            Effort::Timed(time) => Budget::time(time),
        };
        budget.until(self.stop)
    }
}
