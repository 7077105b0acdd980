//! What random games show about a game, before anything is learned.

use std::sync::Arc;

use super::foresight::Foresight;
use super::senses::{Census, Senses};
use super::{Appraiser, Valuer};
use crate::model::Action;
use crate::problem::Problem;
use crate::rules::State;
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::judge::Reliance;
use crate::search::general::{LONGEST_GAME, Model};

const CENSUS_GAMES: usize = 3000;
const REGULARITY_GAMES: usize = 100;
/// Moves are taken to be regular once so many have done what they did before, and none has done anything else.
const REGULAR_FROM: usize = 200;

/// The senses that the game needs, and the mean length of a game.
pub(super) fn take_census(explorer: &mut Explorer) -> Result<(Senses, f32), Problem> {
    let (mut census, mut moves) = (Census::default(), 0);
    let games = watch(explorer, CENSUS_GAMES, |_, state, _, _| {
        census.add(state);
        moves += 1;
    })?;
    Ok((census.senses(), moves as f32 / games.max(1) as f32))
}

/// Whether each move always does the same to what `valuer` sees, with no luck and no secrets.
pub(super) fn has_regular_moves(explorer: &mut Explorer, valuer: &Valuer) -> Result<bool, Problem> {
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
