//! Finds the match that threw a link game away, and what else cost the player the game.

mod judge;
mod limits;
mod outlook;
mod stretch;
#[cfg(test)]
mod tests;

use self::judge::{Finding, Judge};
use self::stretch::{End, History};
use crate::experts::review::{Certainty, MistakeKind, Review};
use crate::games::link::Reach;
use crate::replay::{Replay, Timeline};
use crate::search::Budget;

/// How many of the dead ends that scripts rescued the player from are looked into, the latest first.
const MOST_RESCUES: usize = 3;

/// The losing move is the first after which the game could not be won without a shuffle or a button.
/// A dead end that a script shuffled away is the losing move only if there is no such move.
pub fn review(replay: &Replay, timeline: &Timeline, reach: Reach, budget: &mut Budget) -> Review {
    let history = History::of(&timeline.frames, reach);
    let mut review = Review { certainty: Certainty::Decided, ..limits::review(&timeline.frames) };
    let Some(judge) = Judge::new(replay, timeline, reach, history.has_edits) else {
        return Review { certainty: Certainty::Undecided, ..review };
    };
    let ended = |ends: fn(End) -> bool| history.stretches.iter().filter(move |stretch| ends(stretch.end));
    let played_out = ended(|end| matches!(end, End::Aided { .. } | End::Last));
    let rescued = ended(|end| end == End::Rescued).rev().take(MOST_RESCUES);
    for stretch in played_out.chain(rescued) {
        // After the losing move, only the end of the game and the lives that were lost are of interest.
        if review.losing_move.is_some() && matches!(stretch.end, End::Aided { .. }) {
            continue;
        }
        let finding = judge.judge(stretch, budget);
        let is_proved = match finding {
            Finding::Sound => true,
            Finding::Unknown => false,
            Finding::Mistake(mistake) => {
                review.mistakes.push(mistake);
                mistake.kind == MistakeKind::Fatal
            }
        };
        if review.losing_move.is_none() {
            match finding {
                _ if !is_proved => review.certainty = Certainty::Undecided,
                Finding::Mistake(mistake) => review.losing_move = Some(mistake),
                Finding::Sound | Finding::Unknown => {}
            }
        }
    }
    review.mistakes.sort_by_key(|mistake| mistake.frame);
    review
}
