//! Finds the match that threw a link game away.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::players::review::{Certainty, Mistake, MistakeKind, Review};
use crate::replay::{Frame, Timeline};
use crate::rules::link::{Position, Reach};
use crate::rules::{Action, Event};
use crate::search::link::last_chance;
use crate::search::{Budget, Verdict};

const THINKING_TIME: Duration = Duration::from_secs(10);

/// Names the first match after which the board could not be cleared without a shuffle.
pub fn review(timeline: &Timeline, reach: Reach, stop: &AtomicBool) -> Review {
    if timeline.bends_rules {
        return Review { certainty: Certainty::BentByScripts, ..Review::default() };
    }
    let frames = &timeline.frames;
    let position =
        |frame: usize| Position::new(&frames[frame].state.board, reach, frames[frame].state.gravity);
    let mut budget = Budget::time(THINKING_TIME).until(stop);
    let mut review = Review { certainty: Certainty::Decided, ..Review::default() };
    let mut earlier_matches = 0;
    for run in runs(frames).iter().filter(|run| run.len() > 1) {
        match last_chance(run.len(), |index| position(run[index]), &mut budget) {
            Ok(chance) if chance.decided => {
                if let (Some(&frame), Some(&pair)) = (run.get(chance.index + 1), chance.line.first())
                    && let Some(played) = frames[frame].action
                {
                    let (one, other) = position(run[chance.index]).cells(pair);
                    let (number, better) = (earlier_matches + chance.index + 1, Action::Match(one, other));
                    let fatal =
                        Mistake { frame, number, side: None, kind: MistakeKind::Fatal, played, better };
                    return Review { mistakes: vec![fatal], losing_move: Some(fatal), ..review };
                }
            }
            // A board that never could be cleared was not thrown away.
            Err(Verdict::Unsolvable) => {}
            Ok(_) | Err(_) => review.certainty = Certainty::Undecided,
        }
        earlier_matches += run.len() - 1;
    }
    review
}

/// The frames of the deal and of each shuffle that stands, each followed by its matches that stand.
fn runs(frames: &[Frame]) -> Vec<Vec<usize>> {
    let (mut runs, mut run) = (Vec::new(), vec![0]);
    for (index, frame) in frames.iter().enumerate().filter(|(_, frame)| !frame.undone) {
        if frame.events.iter().any(|event| matches!(event, Event::Matched { .. })) {
            run.push(index);
        } else if frame.events.contains(&Event::Shuffled) {
            runs.push(std::mem::replace(&mut run, vec![index]));
        }
    }
    runs.push(run);
    runs
}
