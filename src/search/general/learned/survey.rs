//! What random games show about a game, before anything is learned.

use std::sync::Arc;

use super::foresight::Foresight;
use super::network::Network;
use super::senses::{Census, Senses};
use super::symmetry::Symmetry;
use super::{Appraiser, Valuer};
use crate::model::Action;
use crate::problem::Problem;
use crate::rules::{Rng, State};
use crate::search::Budget;
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::judge::Reliance;
use crate::search::general::{LONGEST_GAME, Model};

/// The shares of the time for random games that show what there is to see, and whether moves can be foreseen. The
/// rest is for finding symmetries.
const CENSUS_SHARE: f32 = 0.4;
const REGULARITY_SHARE: f32 = 0.15;
const CENSUS_GAMES: usize = 3000;
const REGULARITY_GAMES: usize = 100;
/// Moves are taken to be regular once so many have done what they did before, and none has done anything else.
const REGULAR_FROM: usize = 200;

impl Valuer {
    /// One that knows nothing yet. It watches random games for as long as `budget` lasts, and comes with their mean
    /// length.
    pub fn blank(
        model: &mut dyn Model,
        players: u8,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Result<(Self, f32), Problem> {
        let left = budget.left();
        let (senses, game_length) =
            budget.lend(CENSUS_SHARE * left, |part| take_census(&mut Explorer::new(model, part, rng)))?;
        let network = Network::random(senses.len(), players.into(), rng);
        let blank = Self { senses, network, has_foresight: false, symmetries: Vec::new() };
        let has_foresight = budget.lend(REGULARITY_SHARE * left, |part| {
            has_regular_moves(&mut Explorer::new(model, part, rng), &blank)
        })?;
        let symmetries = Symmetry::all(&mut Explorer::new(model, budget, rng))?;
        Ok((Self { has_foresight, symmetries, ..blank }, game_length))
    }
}

/// The senses that the game needs, and the mean length of a game.
fn take_census(explorer: &mut Explorer) -> Result<(Senses, f32), Problem> {
    let (mut census, mut moves) = (Census::default(), 0);
    let games = watch(explorer, CENSUS_GAMES, |_, state, _, _| {
        census.add(state);
        moves += 1;
    })?;
    Ok((census.senses(), moves as f32 / games.max(1) as f32))
}

/// Whether each move always does the same to what `valuer` sees, with no luck and no secrets.
fn has_regular_moves(explorer: &mut Explorer, valuer: &Valuer) -> Result<bool, Problem> {
    let (mut appraiser, mut foresight) =
        (Appraiser::new(Arc::new(valuer.clone()), Reliance::Alone), Foresight::default());
    let (mut regular, mut irregular) = (0, 0);
    watch(explorer, REGULARITY_GAMES, |model, state, action, next| {
        irregular += usize::from(next.rng != state.rng || model.has_secrets(state));
        if next.is_over() {
            return;
        }
        let shift = appraiser.shift_between(state, next);
        match foresight.shift(state, action) {
            Some(known) if known.is_like(&shift) => regular += 1,
            Some(_) => irregular += 1,
            None => foresight.note(state, action, shift),
        }
    })?;
    Ok(regular >= REGULAR_FROM && irregular == 0)
}

/// Shows `see` each move of some random games, between its two positions. Returns how many games the budget allowed.
fn watch(
    explorer: &mut Explorer,
    max_games: usize,
    mut see: impl FnMut(&dyn Model, &State, Action, &State),
) -> Result<usize, Problem> {
    let mut watch_one_game = || {
        explorer.spend_step()?;
        let mut state = explorer.model.any_opening(explorer.rng)?;
        for _ in 0..LONGEST_GAME {
            let Some(action) = explorer.random_move(&state) else { break };
            let mut next = state.clone();
            explorer.glance(&mut next, action)?;
            see(explorer.model, &state, action, &next);
            if next.is_over() {
                break;
            }
            explorer.list(&mut next)?;
            state = next;
        }
        Ok(())
    };
    for games in 0..max_games {
        match watch_one_game() {
            Ok(()) => {}
            Err(Halt::OutOfBudget) => return Ok(games),
            Err(Halt::Fault(problem)) => return Err(problem),
        }
    }
    Ok(max_games)
}
