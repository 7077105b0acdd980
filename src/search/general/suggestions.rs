//! Follows a puzzle's own suggestions, to see whether they win.

use super::explorer::{Explorer, Halt};
use super::model::Model;
use crate::model::{Action, Status};
use crate::rules::{Rng, State};
use crate::search::Budget;

/// A longer line is taken to go round in circles.
const MAX_MOVES: usize = 1000;

pub enum Suggested {
    Win(Vec<Action>),
    /// The budget ran out before the suggestions that begin with this move had gone wrong.
    Untested(Action),
}

/// `None` if there are no suggestions, if they stop or lose, or if luck or a secret has a say.
pub fn follow_suggestions(model: &mut dyn Model, state: &State, budget: &mut Budget) -> Option<Suggested> {
    if model.has_secrets(state) {
        return None;
    }
    let rng = &mut Rng::for_search(0);
    let mut explorer = Explorer::new(model, budget, rng);
    let (mut state, mut line) = (explorer.imagine(state).ok()?, Vec::new());
    let luck = state.rng.clone();
    while !state.is_over() && line.len() < MAX_MOVES {
        let action = explorer.model.suggest(&state).ok()??;
        line.push(action);
        match explorer.play(&mut state, action) {
            Ok(()) if state.rng == luck && !explorer.model.has_secrets(&state) => {}
            Err(Halt::OutOfBudget) => return Some(Suggested::Untested(line[0])),
            Ok(()) | Err(Halt::Fault(_)) => return None,
        }
    }
    (state.status() == Status::Won).then_some(Suggested::Win(line))
}
