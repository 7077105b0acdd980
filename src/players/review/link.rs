//! Finds the match that threw a link game away.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::replay::{Frame, Timeline};
use crate::rules::link::{LinkGame, Position};
use crate::rules::{Action, Cell, Event, Millis};
use crate::search::link::{Budget, Verdict, last_chance};

const THINKING_TIME: Duration = Duration::from_secs(10);
const PAUSES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LinkReview {
    /// The first match after which the board could not be cleared without a shuffle.
    pub fatal: Option<Fatal>,
    /// False where the search could not tell, or a script voids the proof.
    pub decided: bool,
    /// A script may edit the board or forbid matches, so nothing was searched.
    pub voided: bool,
    /// The longest waits before an action, longest first, each with the frame of that action.
    pub pauses: Vec<(usize, Millis)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fatal {
    /// Counted from 1 among the matches that stand.
    pub number: usize,
    /// The frame that it led to. The one before shows the board on which it was played.
    pub frame: usize,
    /// A match on that board which still won.
    pub better: (Cell, Cell),
}

/// Takes up to ten seconds, or until `stop` is set.
pub fn review(timeline: &Timeline, stop: &AtomicBool) -> LinkReview {
    let mut review = LinkReview {
        voided: timeline.bends_rules,
        pauses: pauses(&timeline.frames),
        ..LinkReview::default()
    };
    let Some(game) = timeline.level.rules::<LinkGame>().filter(|_| !review.voided) else { return review };
    let frames = &timeline.frames;
    let position =
        |frame: usize| Position::new(&frames[frame].state.board, game.reach, frames[frame].state.gravity);
    let mut budget = Budget::time(THINKING_TIME).until(stop);
    let mut earlier_matches = 0;
    review.decided = true;
    for run in runs(frames).iter().filter(|run| run.len() > 1) {
        match last_chance(run.len(), |index| position(run[index]), &mut budget) {
            Ok(chance) if !chance.decided => review.decided = false,
            Ok(chance) => {
                if let (Some(&frame), Some(&pair)) = (run.get(chance.index + 1), chance.line.first()) {
                    let better = position(run[chance.index]).cells(pair);
                    review.fatal = Some(Fatal { number: earlier_matches + chance.index + 1, frame, better });
                    break;
                }
            }
            // A board that never could be cleared was not thrown away.
            Err(verdict) => review.decided &= verdict == Verdict::Unsolvable,
        }
        earlier_matches += run.len() - 1;
    }
    review
}

/// The frames of the deal and of each shuffle that stands, each followed by its matches that stand.
fn runs(frames: &[Frame]) -> Vec<Vec<usize>> {
    let (mut runs, mut run) = (Vec::new(), vec![0]);
    for (index, frame) in frames.iter().enumerate().filter(|(_, frame)| !frame.undone) {
        match frame.events.first() {
            Some(Event::Matched { .. }) => run.push(index),
            Some(Event::Shuffled) => runs.push(std::mem::replace(&mut run, vec![index])),
            _ => {}
        }
    }
    runs.push(run);
    runs
}

fn pauses(frames: &[Frame]) -> Vec<(usize, Millis)> {
    let acts = |frame: &Frame| frame.action.is_some_and(|action| action != Action::Resign);
    let mut last = Millis(0);
    let pause = |(index, frame): (usize, &Frame)| {
        (index, frame.state.now - std::mem::replace(&mut last, frame.state.now))
    };
    let mut pauses: Vec<_> = frames.iter().enumerate().filter(|(_, frame)| acts(frame)).map(pause).collect();
    pauses.retain(|&(_, length)| length > Millis(0));
    pauses.sort_by_key(|&(_, length)| Reverse(length));
    pauses.truncate(PAUSES);
    pauses
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::content::Script;
    use crate::referee::Referee;
    use crate::replay::{Meta, Origin, Replay};

    /// Taking the ones of the top row leaves the bottom row crossed for good.
    const TRAP: &str = "layout = '1 1 # 3 3\\n2 1 2 1 #', ring = false";

    fn pair(one: (u8, u8), other: (u8, u8)) -> Action {
        Action::Match(one.into(), other.into())
    }

    fn reviewed(keys: &str, actions: &[(u32, Action)]) -> LinkReview {
        let bundle = Arc::new(Script::inline("test", &format!("return {{ {keys} }}")).into());
        let mut referee = Referee::start(bundle, 1).unwrap();
        for &(at, action) in actions {
            referee.apply(Millis(at), action).unwrap();
        }
        let timeline = Timeline::of(&Replay::of(&referee, &Meta::now(Origin::Solution))).unwrap();
        review(&timeline, &AtomicBool::new(false))
    }

    #[test]
    fn the_fatal_match_is_counted_among_those_that_stand() {
        let (harmless, fatal) = (pair((1, 4), (1, 5)), pair((1, 1), (1, 2)));
        let review = reviewed(TRAP, &[(100, fatal), (900, Action::Undo), (1000, harmless), (5000, fatal)]);
        let better = (Cell::new(1, 2), Cell::new(2, 2));
        assert_eq!((review.fatal, review.decided), (Some(Fatal { number: 2, frame: 4, better }), true));
        assert_eq!(review.pauses, [(4, Millis(4000)), (2, Millis(800)), (1, Millis(100))]);
    }

    #[test]
    fn a_mistake_that_was_undone_is_not_fatal_but_one_that_took_a_shuffle_is() {
        let fatal = (0, pair((1, 1), (1, 2)));
        assert_eq!(
            reviewed(TRAP, &[fatal, (0, Action::Undo)]),
            LinkReview { decided: true, ..LinkReview::default() }
        );
        assert_eq!(reviewed(TRAP, &[fatal, (0, Action::Shuffle)]).fatal.map(|fatal| fatal.number), Some(1));
    }

    #[test]
    fn a_script_voids_the_proof() {
        let review = reviewed(
            &format!("{TRAP}, can_match = function() return true end"),
            &[(0, pair((1, 1), (1, 2)))],
        );
        assert_eq!(review, LinkReview { voided: true, ..LinkReview::default() });
    }
}
