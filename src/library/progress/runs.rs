//! Runs that are played until they are lost, as Arcade and 2048 are. Their scores are worth keeping,
//! though they earn no star and unlock nothing.

use crate::referee::Referee;
use crate::rules::{Gestures, Players, Status};

/// Whether the game was lost, and is of a kind in which the score is the point: one that deals board
/// after board, or a whole game for one.
pub(super) fn is_lost_run(referee: &Referee) -> bool {
    let (traits, state) = (referee.level().traits(), referee.state());
    let goes_on_and_on = state.script_deals > 0 || traits.gestures == Gestures::Listed;
    let is_scored = traits.players == Players::One && traits.has_score && state.score > 0;
    state.status() == Status::Lost && goes_on_and_on && is_scored
}
