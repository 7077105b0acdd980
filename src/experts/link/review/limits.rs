//! What a review says of a game that ran out of time or of moves, where often no one move is to blame.

use super::stretch::match_of;
use crate::experts::review::{Missing, Pause, Review, Shortfall};
use crate::model::{Action, Millis, Outcome, Reason};
use crate::replay::Frame;

/// A script that takes less than this off the clock is only rounding.
const SMALLEST_PENALTY: Millis = Millis(1000);
/// Fewer matches say little about the player's pace.
const MATCHES_FOR_A_PACE: u32 = 3;

/// A review that has only the shortfall and the penalties.
pub fn review(frames: &[Frame]) -> Review {
    let last = &frames[frames.len() - 1].state;
    let pairs = last.board.tiles().count() / 2;
    let missing = last
        .target_score
        .map_or(Missing::Pairs(pairs), |target| Missing::Points(target.saturating_sub(last.score)));
    match last.outcome.as_ref().map(Outcome::reason) {
        Some(Reason::OutOfMoves) => {
            Review { shortfall: Some(Shortfall::Moves { missing }), ..Review::default() }
        }
        Some(Reason::TimeUp) => {
            let matches = frames.iter().filter(|frame| !frame.undone).filter_map(match_of).count() as u32;
            let more_time = (matches >= MATCHES_FOR_A_PACE && last.target_score.is_none())
                .then(|| Millis((last.now.0 / matches).saturating_mul(pairs as u32)));
            let shortfall = Some(Shortfall::Time { missing, more_time });
            Review { shortfall, penalties: penalties(frames), ..Review::default() }
        }
        _ => Review::default(),
    }
}

/// The time that scripts took off the clock, as a bomb does when it goes off.
fn penalties(frames: &[Frame]) -> Vec<Pause> {
    let penalty = |index: usize| {
        let (before, frame) = (&frames[index - 1].state, &frames[index]);
        let length = before.time_limit? - frame.state.time_limit?;
        // A new board may come with a new clock, and an undo takes back the time that its move earned.
        let is_penalty =
            before.script_deals == frame.state.script_deals && frame.action != Some(Action::Undo);
        (is_penalty && !frame.undone && length >= SMALLEST_PENALTY).then_some(Pause { frame: index, length })
    };
    (1..frames.len()).filter_map(penalty).collect()
}
