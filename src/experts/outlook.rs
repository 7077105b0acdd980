//! What search can tell the author of a position, within a few seconds.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::registry::expert_for;
use crate::model::{Action, Side};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::search::{Budget, Verdict};

const SOLVING_TIME: Duration = Duration::from_secs(6);
const PROOF_NODES: u64 = 600_000;

/// Whether a game for one can be won. `None` if it has no solver.
pub fn solve_until(referee: &Referee, stop: &AtomicBool) -> Result<Option<Verdict<Action>>, Problem> {
    let Some(mut expert) = expert_for(referee.level()).filter(|expert| expert.can_solve()) else {
        return Ok(None);
    };
    expert.solve(referee, &mut Budget::time(SOLVING_TIME).until(stop))
}

/// The side to move and how many of its moves it needs, if it is proved to win.
pub fn forced_win(referee: &Referee, stop: &AtomicBool) -> Option<(Side, u32)> {
    expert_for(referee.level())?.forced_win(referee, &mut Budget::nodes(PROOF_NODES).until(stop))
}

/// In a game that is won by making a line: a side whose line is on the board already.
pub fn side_with_line(referee: &Referee) -> Option<Side> {
    expert_for(referee.level())?.side_with_line(referee)
}
