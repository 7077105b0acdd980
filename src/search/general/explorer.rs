//! Makes moves on copies of a state, and charges a budget for them.

use std::sync::Arc;

use super::model::Model;
use crate::problem::Problem;
use crate::rules::{Action, Cell, Outcome, Rng, Side, State};
use crate::search::Budget;

/// The value of a won game. An evaluation is kept far below it.
pub(super) const WON: f64 = 1e12;
pub(super) const MAX_EVALUATION: f64 = 1e9;
/// A move costs this many nodes of the budget, and one more for each so many script instructions.
const MOVE_NODES: u64 = 8;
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
        self.charge()?;
        Ok(self.model.play(state, action)?)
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

    /// The worth of a position to `side`, without looking ahead.
    pub fn estimate(&mut self, state: &State, side: Side) -> Result<f64, Halt> {
        if let Some(result) = result_for(state, side) {
            return Ok(result * WON);
        }
        let value = self.model.evaluate(state)?.clamp(-MAX_EVALUATION, MAX_EVALUATION);
        Ok(if state.player() == side { value } else { -value })
    }

    /// The worth of a move to the player who makes it, without looking further.
    pub fn estimate_move(&mut self, state: &State, action: Action) -> Result<f64, Halt> {
        self.charge()?;
        let mut next = state.clone();
        self.model.glance(&mut next, action)?;
        self.estimate(&next, state.player())
    }

    /// The moves that are worth a search.
    pub fn candidates(&self, state: &State) -> Arc<[Action]> {
        let moves = self.model.moves(state);
        if moves.len() <= OPEN_BOARD_MOVES || !self.model.has_opponent() {
            return moves;
        }
        let board = &state.board;
        let index =
            |cell: Cell| usize::from(cell.row - 1) * usize::from(board.cols()) + usize::from(cell.col - 1);
        let mut centres: Vec<Cell> = board.tiles().map(|(cell, _)| cell).collect();
        let mut reach = NEAR;
        if centres.is_empty() {
            centres.push(Cell::new(board.rows().div_ceil(2), board.cols().div_ceil(2)));
            reach = 1;
        }
        let mut is_near = vec![false; usize::from(board.rows()) * usize::from(board.cols())];
        for centre in centres {
            for rows in -reach..=reach {
                for cols in -reach..=reach {
                    if let Some(cell) = centre.offset(rows, cols).filter(|&cell| board.get(cell).is_some()) {
                        is_near[index(cell)] = true;
                    }
                }
            }
        }
        let is_worthwhile = |action: &Action| match action {
            Action::Place(cell) => is_near[index(*cell)],
            _ => true,
        };
        let near: Arc<[Action]> = moves.iter().copied().filter(is_worthwhile).collect();
        if near.is_empty() { moves } else { near }
    }

    fn charge(&mut self) -> Result<(), Halt> {
        let extra_nodes = (self.model.instructions() - self.charged_instructions) / NODE_INSTRUCTIONS;
        self.charged_instructions += extra_nodes * NODE_INSTRUCTIONS;
        if self.budget.afford((MOVE_NODES + extra_nodes) as usize) { Ok(()) } else { Err(Halt::OutOfBudget) }
    }
}

/// 1, 0 or -1 for a game that `side` has won, drawn or lost.
pub(super) fn result_for(state: &State, side: Side) -> Option<f64> {
    Some(match state.outcome.as_ref()? {
        Outcome::Won(Some(winner), _) if *winner != side => -1.0,
        Outcome::Won(..) => 1.0,
        Outcome::Lost(_) => -1.0,
        Outcome::Drawn(_) => 0.0,
    })
}
