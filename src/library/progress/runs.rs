//! Runs that are played until they are lost, as Arcade and 2048 are. Their scores are worth keeping,
//! though they earn no star and unlock nothing.

use crate::content::lexer::{Token, tokens};
use crate::level::Gestures;
use crate::model::Status;
use crate::referee::Referee;
use crate::rules::ON_CLEAR;

/// Whether the game has a score, and is of a kind in which that is the point: one that deals board
/// after board, or a whole game for one.
pub fn is_run(referee: &Referee) -> bool {
    let (traits, state) = (referee.level().traits, referee.state());
    let is_scored = traits.is_solo() && traits.has_score && state.score > 0;
    is_scored
        && (state.script_deals > 0 || traits.gestures == Gestures::Listed || deals_when_cleared(referee))
}

pub(super) fn is_lost_run(referee: &Referee) -> bool {
    referee.state().status() == Status::Lost && is_run(referee)
}

/// A run that is still on its first board has dealt nothing, so its scripts have to tell.
fn deals_when_cleared(referee: &Referee) -> bool {
    let calls_deal = |source| {
        tokens(source)
            .windows(2)
            .any(|pair| matches!(pair, [(_, Token::Symbol(":")), (_, Token::Name("deal"))]))
    };
    referee.has_hook(ON_CLEAR) && referee.bundle().sources().any(calls_deal)
}
