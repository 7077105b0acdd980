//! Ways to win a level: the solver's verdict, and a whole game to watch.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::advice::Advice;
use super::bot::{Bot, is_won, pace_within_limit};
use super::chooser::Chooser;
use super::limits::Effort;
use super::registry::expert_for;
use crate::content::Bundle;
use crate::model::{Action, Millis, Seat};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::rules::Level;
use crate::script::quietly;
use crate::search::{Budget, Verdict};

/// Quick enough to watch, and slow enough to follow.
const PACE: Millis = Millis(700);
const PUZZLE_PACE: Millis = Millis(1200);

/// Searches the game as it stands. `None` if it has no solver.
pub fn solve(referee: &Referee, time: Duration) -> Result<Option<Verdict<Action>>, Problem> {
    let Some(mut expert) = expert_for(referee.level()) else { return Ok(None) };
    quietly(|| expert.solve(referee, &mut Budget::time(time)))
}

/// Whether it is worth looking for a [`solution`] of this level.
pub fn can_solve(level: &Level) -> bool {
    level.is_puzzle() || expert_for(level).is_some_and(|expert| expert.can_solve())
}

/// A game that wins this deal or this puzzle, at a pace fit to watch.
pub fn solution(bundle: Arc<Bundle>, seed: u64, stop: &AtomicBool) -> Option<Referee> {
    let start = || Referee::start(bundle.clone(), seed).ok();
    let opening = start()?;
    if !opening.level().traits.is_solo() {
        return puzzle_solution(opening, stop);
    }
    let won_with = |effort, pace| Bot::by_hints(effort, pace).play_until(start()?, stop).ok().filter(is_won);
    let pace = pace_within_limit(opening.state(), PACE);
    // Scripts may run clocks of their own, which only more speed can beat.
    won_with(Effort::Quick, pace)
        .or_else(|| won_with(Effort::Quick, Millis(pace.0 / 4)))
        .or_else(|| is_proved(&opening, pace, stop).then(|| won_with(Effort::Repeatable, pace))?)
}

/// A full search at every move takes long, so it is worth it only if the first finds a win.
fn is_proved(opening: &Referee, pace: Millis, stop: &AtomicBool) -> bool {
    let advice = Chooser::for_hints().with_pace(pace).choose_until(opening, Effort::Repeatable, stop);
    matches!(advice, Ok(Advice::Wins(_)))
}

/// Both sides follow hints, so the defence holds out for as long as it can.
fn puzzle_solution(mut referee: Referee, stop: &AtomicBool) -> Option<Referee> {
    if !referee.level().is_puzzle() {
        return None;
    }
    while !referee.state().is_over() && !stop.load(Ordering::Relaxed) {
        let advice = Chooser::for_hints().choose_until(&referee, Effort::Repeatable, stop).ok()?;
        referee.apply(referee.state().now + PUZZLE_PACE, advice.action()?).ok()?;
    }
    (referee.state().winning_seat() == Some(Seat::FIRST)).then_some(referee)
}
