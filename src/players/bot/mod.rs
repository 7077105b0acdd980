//! Plays whole games through the referee, and so under a level's real scripts.

mod survey;
mod taste;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use survey::{Survey, survey};

use self::taste::Taste;
use super::hints::Adviser;
use crate::content::Bundle;
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::rules::link::LinkGame;
use crate::rules::{Action, Millis, Rng, State, Status};

/// Turns beyond one for each cell, for levels that put tiles back.
const SPARE_TURNS: usize = 1000;
/// Turns in a row without a match, after which shuffling or waiting is given up.
const PATIENCE: usize = 30;
/// Search for each move. A bot has many to make, and a guess costs it no more than a shuffle.
const NODES: u64 = 40_000;
const SOLUTION_PACE: Millis = Millis(700);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Follows hints and shuffles when stuck. Where that loses, it tries other ways.
    Hints,
    /// Takes any legal move, and never shuffles.
    Random,
}

/// Plays a move every `pace` until the game ends or nothing more can be done. With several tries,
/// gives the first that won, or else the one that scored most. A script's failure is an error.
pub fn play(bundle: Arc<Bundle>, seed: u64, style: Style, pace: Millis) -> Result<Referee, Vec<Problem>> {
    let start = || Referee::start(bundle.clone(), seed);
    let first = start()?;
    if style == Style::Random || first.level().rules::<LinkGame>().is_none() {
        return play_out(first, None, pace, seed);
    }
    let mut best = play_out(first, Some(Taste::Plain), pace, seed)?;
    for (attempt, taste) in (1..).zip(Taste::OTHERS) {
        // With no script in the way, hints do all that can be done.
        if is_won(&best) || !best.has_hooks() {
            break;
        }
        let other = play_out(start()?, Some(taste), pace, seed.wrapping_add(attempt))?;
        if is_won(&other) || other.state().score > best.state().score {
            best = other;
        }
    }
    Ok(best)
}

/// One game by hints where there are any, won or not.
pub fn play_once(bundle: Arc<Bundle>, seed: u64, pace: Millis) -> Result<Referee, Vec<Problem>> {
    let referee = Referee::start(bundle, seed)?;
    let taste = referee.level().rules::<LinkGame>().map(|_| Taste::Plain);
    play_out(referee, taste, pace, seed)
}

/// A game that wins this deal, at a pace fit to watch.
pub fn solution(bundle: Arc<Bundle>, seed: u64) -> Option<Referee> {
    let pace = pace_within_limit(Referee::start(bundle.clone(), seed).ok()?.state(), SOLUTION_PACE);
    // Scripts may run clocks of their own, which only more speed can beat.
    let won_at = |pace| play(bundle.clone(), seed, Style::Hints, pace).ok().filter(is_won);
    won_at(pace).or_else(|| won_at(Millis(pace.0 / 4)))
}

fn is_won(referee: &Referee) -> bool {
    referee.state().status() == Status::Won
}

/// `wanted`, or faster if that is needed to clear the board with time for a few shuffles.
fn pace_within_limit(state: &State, wanted: Millis) -> Millis {
    let moves = state.board.tiles().count() as u32 / 2 + 4;
    state.time_limit.map_or(wanted, |limit| wanted.min(Millis(limit.0 / moves)))
}

/// With no taste, plays at random.
fn play_out(
    mut referee: Referee,
    taste: Option<Taste>,
    pace: Millis,
    luck: u64,
) -> Result<Referee, Vec<Problem>> {
    let (mut adviser, mut rng) = (Adviser::new(), Rng::for_search(luck));
    let mut idle_turns = 0;
    for _ in 0..referee.state().board.cells().count() + SPARE_TURNS {
        // The clock runs first, since a tick may change what can be played.
        let now = referee.state().now + pace;
        if !accepted(referee.advance(now).map(drop))? || referee.state().is_over() || idle_turns > PATIENCE {
            break;
        }
        let advised = taste.map(|taste| {
            taste.pick(&referee, &mut rng).or_else(|| adviser.advise_within(&referee, NODES).action())
        });
        let advised = advised.flatten();
        let shuffled = taste.is_some() && advised.is_none() && accepted(referee.apply(now, Action::Shuffle))?;
        let action =
            if shuffled { None } else { advised.or_else(|| any_of(&referee.legal_actions(), &mut rng)) };
        idle_turns += 1;
        if let Some(action) = action {
            accepted(referee.apply(now, action))?;
            idle_turns = 0;
        } else if !shuffled && !referee.ticks() {
            break;
        }
    }
    Ok(referee)
}

fn any_of(actions: &[Action], rng: &mut Rng) -> Option<Action> {
    actions.get(rng.below(actions.len())).copied()
}

fn accepted<T>(result: Result<T, Stop>) -> Result<bool, Vec<Problem>> {
    match result {
        Ok(_) => Ok(true),
        Err(Stop::Refused(_)) => Ok(false),
        Err(Stop::Fault(problem)) => Err(vec![problem]),
    }
}
