//! Which search suits a position.

use super::explorer::Explorer;
use super::model::Model;
use crate::model::Action;
use crate::rules::{Rng, State};
use crate::search::Budget;

/// A game is taken to have no chance if this many random moves draw no random number.
const PROBE_MOVES: usize = 24;
const PROBE_NODES: u64 = 20_000;
/// With secrets and more moves than this, trying every reply in every world would take too long.
const MANY_MOVES: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    AlphaBeta,
    Expectimax,
    Greedy,
    MonteCarlo,
}

impl Method {
    pub(super) fn for_position(model: &dyn Model, state: &State, is_certain: bool) -> Self {
        if !model.has_opponent() {
            Self::Expectimax
        } else if !model.has_evaluation() {
            Self::MonteCarlo
        } else if state.turn.players() > 2
            || model.has_secrets(state) && model.moves(state).len() > MANY_MOVES
        {
            Self::Greedy
        } else if is_certain {
            Self::AlphaBeta
        } else {
            Self::Expectimax
        }
    }

    /// The moves that it begins with.
    pub(super) fn moves(self, explorer: &Explorer, state: &State) -> Vec<Action> {
        match self {
            Self::AlphaBeta | Self::Expectimax => explorer.candidates(state).to_vec(),
            Self::Greedy | Self::MonteCarlo => explorer.model.moves(state).to_vec(),
        }
    }
}

pub(super) fn is_certain(model: &mut dyn Model, state: &State, rng: &mut Rng) -> bool {
    !model.has_secrets(state) && !shows_chance(model, state, rng)
}

/// Whether a few random moves draw a random number or make a secret.
fn shows_chance(model: &mut dyn Model, start: &State, rng: &mut Rng) -> bool {
    let budget = &mut Budget::nodes(PROBE_NODES);
    let (mut explorer, mut state) = (Explorer::new(model, budget, rng), start.clone());
    for _ in 0..PROBE_MOVES {
        let Some(action) = explorer.random_move(&state) else { break };
        if explorer.play(&mut state, action).is_err() {
            break;
        }
        if state.rng != start.rng || explorer.model.has_secrets(&state) {
            return true;
        }
    }
    false
}
