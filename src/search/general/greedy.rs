//! Judges each move by playing on from it, with every player taking the move that the evaluation likes
//! best for them. This serves where a full search could not see even one round ahead: with three or
//! more players, or with secrets and many moves.

use super::explorer::{Explorer, Halt};
use super::ranking::{Prospect, Ranking};
use crate::model::Action;
use crate::rules::State;

/// With chance or secrets, each pass tries the moves in this many worlds.
const WORLDS: usize = 24;
const MAX_PLIES: u32 = 24;
/// Each pass drops the worse half of the moves, down to this many.
const FEWEST_KEPT: usize = 4;

/// Each pass looks twice as far as the last. A move's value is the sum of all its passes, so a gain that
/// comes sooner counts for more. `max_depth` is in the moves of a game for two.
pub(super) fn rank(
    explorer: &mut Explorer,
    state: &State,
    max_depth: u32,
    is_certain: bool,
    ranking: &mut Ranking,
) -> Result<(), Halt> {
    let max_plies = (1 + (max_depth - 1).saturating_mul(state.turn.players().into()) / 2).min(MAX_PLIES);
    let mut kept: Vec<(Action, f64)> = ranking.moves.iter().map(|&action| (action, 0.0)).collect();
    let (mut plies, mut samples) = (1, 0.0);
    loop {
        for _ in 0..if is_certain { 1 } else { WORLDS } {
            // Every move meets the same worlds, so that luck does not decide between them.
            let world = explorer.imagine(state)?;
            for (action, total) in &mut kept {
                *total += value_of(explorer, &world, *action, plies)?;
            }
            samples += 1.0;
            kept.sort_by(|one, other| other.1.total_cmp(&one.1));
            for (place, &(action, _)) in ranking.moves.iter_mut().zip(&kept) {
                *place = action;
            }
            ranking.prospect = Prospect::Open(kept[0].1 / samples);
        }
        if plies == max_plies {
            return Ok(());
        }
        plies = (2 * plies).min(max_plies);
        kept.truncate((kept.len() / 2).max(FEWEST_KEPT));
    }
}

/// What the position `plies` moves on is worth to the player who begins with `action`.
fn value_of(explorer: &mut Explorer, start: &State, action: Action, plies: u32) -> Result<f64, Halt> {
    let (mut state, mut action) = (start.clone(), action);
    for _ in 1..plies {
        explorer.play(&mut state, action)?;
        let Some(next) = favourite(explorer, &state)? else {
            return explorer.estimate(&state, start.player());
        };
        action = next;
    }
    explorer.glance(&mut state, action)?;
    explorer.estimate(&state, start.player())
}

fn favourite(explorer: &mut Explorer, state: &State) -> Result<Option<Action>, Halt> {
    let moves = explorer.model.moves(state);
    if moves.len() <= 1 {
        return Ok(moves.first().copied());
    }
    let (mut best, mut best_value) = (None, f64::NEG_INFINITY);
    for &action in moves.iter() {
        let mut next = state.clone();
        explorer.glance(&mut next, action)?;
        let value = explorer.own_estimate(&next, state.player())?;
        if value > best_value {
            (best, best_value) = (Some(action), value);
        }
    }
    Ok(best)
}
