//! Forms a hunch from random games, and keeps count of how well it foretells the next ones.

use super::Hunch;
use super::amounts::Reading;
use super::fit::Fit;
use crate::model::{Action, Player};
use crate::rules::State;
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::monte_carlo::OFTEN;
use crate::search::general::worths::Worths;

/// A game that is still going after this many moves counts as a draw.
const MAX_MOVES: usize = 300;
/// The weights are worked out anew after this many games.
const BATCH: u32 = 8;
/// A hunch is not trusted before this many games, and not given up before that many.
const FEWEST_GAMES: u32 = 2 * BATCH;
const ENOUGH_GAMES: u32 = 6 * BATCH;
/// How much of what was seen is carried from one search into the next.
const KEPT_SHARE: f32 = 0.85;
/// The hunch is tested this far through each game.
const TESTED_AT: f32 = 0.9;
/// The test comes at least this many moves before the end. Closer to it, even a poor guide foretells the result.
const LAST_MOVES: usize = 8;
/// It is trusted once it foretells this much of the result there, and until that falls to the second share.
const TRUSTED_FROM: f32 = 0.38;
const TRUSTED_DOWN_TO: f32 = 0.25;
/// Longer playouts say little about their first move, so less is asked of the hunch.
const LONG_GAME: f32 = 100.0;
/// Where most turns are one placing on any of this many cells, playouts say much and a search without them stays shallow.
const MANY_PLACES: usize = 16;

/// The most that one search spends on watching.
struct Attention {
    games: u32,
    share_of_budget: f32,
}

const AT_FIRST: Attention = Attention { games: 200, share_of_budget: 0.3 };
const IF_PROMISING: Attention = Attention { games: 200, share_of_budget: 0.12 };
const OTHERWISE: Attention = Attention { games: 4, share_of_budget: 0.02 };

/// Sums over the games so far, in which the latest count most.
#[derive(Default)]
struct Evidence {
    games: f32,
    moves: f32,
    /// The moves that were one placing among many, and those after which the same player moved again.
    free_placings: f32,
    repeats: f32,
    /// The squared errors of the hunch where the games began, and where it was tested.
    first_errors: f32,
    later_errors: f32,
}

#[derive(Default)]
pub(in crate::search::general) struct Observer {
    hunch: Hunch,
    fit: Fit,
    games: u32,
    evidence: Evidence,
    is_trusted: bool,
}

impl Observer {
    /// Watches some games from `state` on. Returns the hunch if it has proved good.
    pub fn observe(&mut self, explorer: &mut Explorer, state: &State) -> Result<Option<&mut Hunch>, Halt> {
        // Amounts do not show what a hand of cards is worth.
        if explorer.model.has_secrets(state) {
            return Ok(None);
        }
        if self.evidence.is_mostly_placing() && explorer.model.moves(state).len() >= MANY_PLACES {
            return Ok(None);
        }
        let attention = match self.games {
            ..FEWEST_GAMES => AT_FIRST,
            _ if self.evidence.merit() > TRUSTED_DOWN_TO => IF_PROMISING,
            _ => OTHERWISE,
        };
        self.fit.fade(KEPT_SHARE.into());
        self.evidence.fade(KEPT_SHARE);
        let until = explorer.budget.used() + attention.share_of_budget;
        for _ in 0..attention.games {
            self.watch_one_game(explorer, state)?;
            self.games += 1;
            if self.games.is_multiple_of(BATCH) {
                self.hunch.weights = self.fit.solve();
            }
            let is_hopeless = self.games >= ENOUGH_GAMES && self.evidence.merit() < TRUSTED_DOWN_TO / 2.0;
            if is_hopeless || self.evidence.is_mostly_placing() || explorer.budget.used() > until {
                break;
            }
        }
        let needed = if self.is_trusted { TRUSTED_DOWN_TO } else { TRUSTED_FROM };
        self.is_trusted = self.games >= FEWEST_GAMES && self.evidence.merit() > needed;
        Ok(self.is_trusted.then_some(&mut self.hunch))
    }

    fn watch_one_game(&mut self, explorer: &mut Explorer, start: &State) -> Result<(), Halt> {
        let (Hunch { amounts, weights }, evidence) = (&mut self.hunch, &mut self.evidence);
        let (mut state, mut readings, known) = (explorer.imagine(start)?, Vec::new(), amounts.len());
        while readings.len() < MAX_MOVES
            && let Some(action) = explorer.random_move(&state)
        {
            amounts.discover(&state);
            readings.push(amounts.read(&state));
            let (mover, choices) = (state.player(), explorer.model.moves(&state).len());
            explorer.play(&mut state, action)?;
            let is_placing = matches!(action.without_choice(), Action::Place(_));
            evidence.free_placings += f32::from(is_placing && choices >= MANY_PLACES);
            evidence.repeats += f32::from(state.player() == mover && !state.is_over());
            evidence.moves += 1.0;
        }
        evidence.games += 1.0;
        // Amounts that were discovered on the way are missing from the readings before them.
        if readings.is_empty() || amounts.len() > known + 2 {
            return Ok(());
        }
        let result = Worths::of_playout(&state);
        if self.games >= BATCH {
            let error_at = |reading: &Reading| {
                let foretold = weights.sums(reading);
                let miss = |player| foretold.to(player).clamp(0.0, 1.0) - result.to(player);
                Player::all(state.turn.players()).map(miss).map(|miss| miss * miss).sum::<f32>()
            };
            evidence.first_errors += error_at(&readings[0]);
            evidence.later_errors += error_at(&readings[evidence.tested_move(readings.len())]);
        }
        self.fit.add(&readings, amounts.len(), result);
        Ok(())
    }
}

impl Evidence {
    fn fade(&mut self, kept_share: f32) {
        let Self { games, moves, free_placings, repeats, first_errors, later_errors } = self;
        [games, moves, free_placings, repeats, first_errors, later_errors]
            .into_iter()
            .for_each(|sum| *sum *= kept_share);
    }

    /// Playouts mislead where players often move again, so there less is asked of the hunch.
    fn has_long_turns(&self) -> bool {
        self.repeats > OFTEN * self.moves
    }

    fn tested_move(&self, moves: usize) -> usize {
        let late = (moves as f32 * TESTED_AT) as usize;
        if self.has_long_turns() { late } else { late.min(moves.saturating_sub(LAST_MOVES)) }
    }

    fn is_mostly_placing(&self) -> bool {
        self.free_placings > self.moves / 2.0 && !self.has_long_turns()
    }

    /// The share of the result that the hunch foretells, with allowance for long games.
    fn merit(&self) -> f32 {
        if self.is_mostly_placing() || self.first_errors == 0.0 {
            return 0.0;
        }
        (1.0 - self.later_errors / self.first_errors) * (self.moves / self.games / LONG_GAME).max(1.0)
    }
}
