//! How fair and how hard a link level is, measured over many deals.

use std::sync::Arc;

use serde::Serialize;

use super::player::{Bot, Failed, Style, is_won, pace_within_limit, play};
use crate::content::Bundle;
use crate::experts::chooser::Chooser;
use crate::experts::limits::Effort;
use crate::experts::preference::MovePreference;
use crate::games::link::PAIR_POINTS;
use crate::model::Millis;
use crate::referee::Referee;
use crate::rules::State;

/// Brisk, but within a practised player's reach.
const PACE: Millis = Millis(1000);
const RANDOM_GAMES: u64 = 4;
/// The deals on which every preference is tried for a score that hints did not reach.
const SCORE_HUNTS: u64 = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Survey {
    pub seeds: u64,
    /// The deals on which the bot won, less those that are proved to need a shuffle.
    pub solvable: u64,
    /// Each deal was won by hints or proved lost, and no script bends the rules. Otherwise `solvable` is
    /// only what the bot managed.
    pub proved: bool,
    /// The first deal that is not counted as solvable.
    pub unsolved_seed: Option<u64>,
    /// The share of games that random play with no shuffle fails to win, from 0 to 1.
    pub difficulty: f64,
    /// The time limit over the matches that a win takes at the plain points.
    pub seconds_per_pair: Option<f64>,
    pub best_score: i64,
    /// `None` if the level has no target.
    pub target_reached: Option<bool>,
    /// Each threshold, and whether a win reached it.
    pub stars_reached: Vec<(i64, bool)>,
}

/// Plays the first `seeds` deals, or as many of those that the level lists.
pub fn survey(bundle: Arc<Bundle>, seeds: u64) -> Result<Survey, Failed> {
    let first = Referee::start(bundle.clone(), 0)?;
    let level = first.level();
    let count = if level.seeds.is_empty() { seeds } else { seeds.min(level.seeds.len() as u64) };
    let mut survey = Survey {
        seeds: count,
        proved: true,
        seconds_per_pair: seconds_per_pair(first.state()),
        target_reached: first.state().target_score.map(|_| false),
        stars_reached: level.stars.iter().map(|&threshold| (threshold, false)).collect(),
        ..Survey::default()
    };
    let pace = pace_within_limit(first.state(), PACE);
    let mut random_losses = 0;
    for index in 0..count {
        let seed = level.seeds.get(index as usize).copied().unwrap_or(index);
        let start = || Referee::start(bundle.clone(), seed);
        let best = play(bundle.clone(), seed, Style::Hints, pace)?;
        let mut won = survey.note(&best);
        let hopeless = is_hopeless(&start()?);
        survey.proved &= (won || hopeless) && !best.bends_rules();
        for game in 0..RANDOM_GAMES {
            let random_won = survey.note(&Bot::at_random(pace, index * RANDOM_GAMES + game).play(start()?)?);
            random_losses += u32::from(!random_won);
            won |= random_won;
        }
        for (luck, preference) in (0..).zip(MovePreference::ALL) {
            if index < SCORE_HUNTS && best.has_hooks() && survey.misses_a_score() {
                won |= survey.note(&Bot::by_preference(preference, pace, luck).play(start()?)?);
            }
        }
        won &= !hopeless;
        survey.solvable += u64::from(won);
        survey.unsolved_seed = survey.unsolved_seed.or((!won).then_some(seed));
    }
    survey.difficulty = f64::from(random_losses) / (count * RANDOM_GAMES).max(1) as f64;
    Ok(survey)
}

/// Whether search shows that the deal as it lies cannot be won, whatever a shuffle might do.
fn is_hopeless(opening: &Referee) -> bool {
    if opening.bends_rules() || opening.state().is_over() {
        return false;
    }
    Chooser::for_hints().choose(opening, Effort::Repeatable).is_ok_and(|advice| advice.action().is_none())
}

fn seconds_per_pair(state: &State) -> Option<f64> {
    let to_target = state.target_score.map(|target| (target as f64 / PAIR_POINTS as f64).ceil());
    let limits = [to_target, state.move_limit.map(f64::from)].into_iter().flatten();
    let pairs = limits.fold((state.board.tiles().count() / 2) as f64, f64::min);
    Some(state.time_limit?.as_seconds() / pairs.max(1.0))
}

impl Survey {
    /// Takes in a game's score, and tells whether it was won.
    fn note(&mut self, game: &Referee) -> bool {
        let (state, won) = (game.state(), is_won(game));
        self.best_score = self.best_score.max(state.score);
        if let Some(reached) = &mut self.target_reached {
            *reached |= state.target_score.is_some_and(|target| state.score >= target);
        }
        for (threshold, reached) in &mut self.stars_reached {
            *reached |= won && state.score >= *threshold;
        }
        won
    }

    fn misses_a_score(&self) -> bool {
        self.target_reached == Some(false) || self.stars_reached.iter().any(|&(_, reached)| !reached)
    }
}
