//! Copies of a game, on which a search may try anything.

use crate::players::chooser::replay_of;
use crate::problem::Problem;
use crate::referee::Referee;

impl Referee {
    /// The game as it stands, in a Lua state of its own.
    pub(super) fn fork(&self) -> Result<Self, Problem> {
        replay_of(self).resume()
    }

    /// Roughly what a fork costs, in units of about one Lua instruction.
    pub(super) fn work(&self) -> u64 {
        self.log().len() as u64 * 30 * self.dealt().cells().count() as u64
    }
}
