//! When a room shuffles a board on which no pair is left, without being asked.

use crate::model::{Action, Allowance, Millis};
use crate::referee::Referee;
use crate::rules::ON_SHUFFLE;

/// How long a dead end is shown before it is shuffled.
pub(super) const SHUFFLE_PAUSE: Millis = Millis(700);

/// A dead end is shuffled for the player where that costs nothing. A player who has just undone the shuffle
/// wants to go further back, and is left to choose.
pub(super) fn shuffles_by_itself(referee: &Referee) -> bool {
    let state = referee.state();
    // A shuffle counts as a move, and a script that watches for one may charge for it.
    let is_free = state.allowances.left(Allowance::Shuffle).is_none()
        && state.move_limit.is_none()
        && !referee.has_hook(ON_SHUFFLE);
    let was_undone = referee.log().last().is_some_and(|entry| entry.action == Action::Undo);
    let can_shuffle = referee.level().traits.can_shuffle && referee.check(Action::Shuffle).is_ok();
    state.stuck && is_free && can_shuffle && !was_undone
}
