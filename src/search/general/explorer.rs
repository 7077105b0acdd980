//! Makes moves on copies of a state, and charges a budget for them.

use std::sync::Arc;

use super::model::Model;
use crate::model::{Action, Cell, Finish, Player};
use crate::problem::Problem;
use crate::rules::{Rng, State};
use crate::search::Budget;

/// The value of a won game. An evaluation is kept far below it.
pub(super) const WON: f64 = 1e12;
pub(super) const MAX_EVALUATION: f64 = 1e9;
/// A move costs this many nodes of the budget, and one more for each so many script instructions.
const MOVE_NODES: u64 = 8;
/// The same for half of that work: making a move, or listing the next ones.
const STEP_NODES: u64 = 3;
const NODE_INSTRUCTIONS: u64 = 100;
/// With more moves than this, a game for two is searched only near the pieces on the board.
const OPEN_BOARD_MOVES: usize = 64;
const NEAR: i32 = 2;

/// Why a search ended early.
#[derive(Debug)]
pub(super) enum Halt {
    OutOfBudget,
    Fault(Problem),
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Fault(problem)
    }
}

/// Where a move of a puzzle leads.
#[expect(clippy::large_enum_variant, reason = "nearly every step is a sure one, and none is stored")]
pub(super) enum Step {
    Sure(State),
    /// A button that draws a random number or makes a secret, such as a shuffle. A win may do without it.
    Gamble,
    /// Any other move that does so, which makes this a game of chance.
    Uncertain,
}

pub(super) struct Explorer<'a, 'b> {
    pub model: &'a mut dyn Model,
    pub budget: &'a mut Budget<'b>,
    pub rng: &'a mut Rng,
    charged_instructions: u64,
}

impl<'a, 'b> Explorer<'a, 'b> {
    pub fn new(model: &'a mut dyn Model, budget: &'a mut Budget<'b>, rng: &'a mut Rng) -> Self {
        Self { charged_instructions: model.instructions(), model, budget, rng }
    }

    pub fn play(&mut self, state: &mut State, action: Action) -> Result<(), Halt> {
        self.charge(MOVE_NODES)?;
        Ok(self.model.play(state, action)?)
    }

    /// See [`Model::glance`].
    pub fn glance(&mut self, state: &mut State, action: Action) -> Result<(), Halt> {
        self.spend_step()?;
        Ok(self.model.glance(state, action)?)
    }

    /// See [`Model::list`].
    pub fn list(&mut self, state: &mut State) -> Result<bool, Halt> {
        self.spend_step()?;
        Ok(self.model.list(state)?)
    }

    pub fn spend_step(&mut self) -> Result<(), Halt> {
        self.charge(STEP_NODES)
    }

    pub fn after(&mut self, state: &State, action: Action) -> Result<State, Halt> {
        let mut next = state.clone();
        self.play(&mut next, action)?;
        Ok(next)
    }

    pub fn imagine(&mut self, state: &State) -> Result<State, Halt> {
        Ok(self.model.imagine(state, self.rng)?)
    }

    pub fn random_move(&mut self, state: &State) -> Option<Action> {
        let moves = self.model.moves(state);
        moves.get(self.rng.below(moves.len())).copied()
    }

    /// The worth of a position to `player` against the others, without looking ahead.
    pub fn estimate(&mut self, state: &State, player: Player) -> Result<f64, Halt> {
        let own = self.own_estimate(state, player)?;
        if !self.model.evaluates_each_player() || result_for(state, player).is_some() {
            return Ok(own);
        }
        let (mut total, mut rivals) = (0.0, 0_u8);
        for rival in Player::all(state.turn.players()) {
            if rival != player && !state.turn.is_out(rival) {
                total += self.own_estimate(state, rival)?;
                rivals += 1;
            }
        }
        Ok(own - total / f64::from(rivals.max(1)))
    }

    /// As [`Explorer::estimate`], but with one call of the evaluation.
    pub fn own_estimate(&mut self, state: &State, player: Player) -> Result<f64, Halt> {
        if let Some(result) = result_for(state, player) {
            return Ok(result * WON);
        }
        let value = if state.player() == player {
            self.model.evaluate(state)?
        } else if self.model.evaluates_each_player() {
            let mut turned = state.clone();
            turned.turn.to_move = player;
            self.model.evaluate(&turned)?
        } else {
            -self.model.evaluate(state)?
        };
        Ok(value.clamp(-MAX_EVALUATION, MAX_EVALUATION))
    }

    /// The worth of a move to the player who makes it, without looking further.
    pub fn estimate_move(&mut self, state: &State, action: Action) -> Result<f64, Halt> {
        let mut next = state.clone();
        self.glance(&mut next, action)?;
        self.estimate(&next, state.player())
    }

    /// Makes a move of a puzzle.
    pub fn step(&mut self, state: &State, action: Action) -> Result<Step, Halt> {
        let next = self.after(state, action)?;
        Ok(if next.rng == state.rng && !self.model.has_secrets(&next) {
            Step::Sure(next)
        } else if matches!(action, Action::Press(..)) {
            Step::Gamble
        } else {
            Step::Uncertain
        })
    }

    /// The moves that are worth a full search: on an open board, those near a piece.
    pub fn candidates(&self, state: &State) -> Arc<[Action]> {
        let moves = self.model.moves(state);
        if moves.len() <= OPEN_BOARD_MOVES || !self.model.has_opponent() {
            return moves;
        }
        let (board, topology) = (&state.board, state.board.topology());
        let mut centres: Vec<Cell> = board.tiles().map(|(cell, _)| cell).collect();
        let mut reach = NEAR;
        if centres.is_empty() {
            centres.push(topology.middle());
            reach = 1;
        }
        let mut is_near = vec![false; topology.cell_count()];
        for centre in centres {
            for rows in -reach..=reach {
                for cols in -reach..=reach {
                    if let Some(index) = centre.offset(rows, cols).and_then(|cell| topology.index(cell)) {
                        is_near[index] = true;
                    }
                }
            }
        }
        let is_worthwhile = |action: &Action| match action.without_choice() {
            Action::Place(cell) => topology.index(cell).is_some_and(|index| is_near[index]),
            _ => true,
        };
        let near: Arc<[Action]> = moves.iter().copied().filter(is_worthwhile).collect();
        if near.is_empty() { moves } else { near }
    }

    pub fn charge(&mut self, nodes: u64) -> Result<(), Halt> {
        let extra_nodes = (self.model.instructions() - self.charged_instructions) / NODE_INSTRUCTIONS;
        self.charged_instructions += extra_nodes * NODE_INSTRUCTIONS;
        if self.budget.afford((nodes + extra_nodes) as usize) { Ok(()) } else { Err(Halt::OutOfBudget) }
    }
}

/// 1, 0 or -1 for a game that `player` has won, drawn or lost. Whoever is out has lost.
pub(super) fn result_for(state: &State, player: Player) -> Option<f64> {
    let Some(outcome) = &state.outcome else { return state.turn.is_out(player).then_some(-1.0) };
    Some(match outcome.finish_of(player) {
        Finish::Won => 1.0,
        Finish::Drawn => 0.0,
        Finish::Lost => -1.0,
    })
}
