//! What the general search needs from a game.

use std::sync::Arc;

use crate::model::Action;
use crate::problem::Problem;
use crate::rules::{Rng, State};

/// A game's rules, applied to copies of its state. Nothing here touches the live game.
pub trait Model {
    /// The legal moves, in a fixed order. There are none once the game is over.
    fn moves(&self, state: &State) -> Arc<[Action]>;

    /// Makes a legal move, with all its consequences.
    fn play(&mut self, state: &mut State, action: Action) -> Result<(), Problem>;

    /// Makes a legal move, but may leave the next moves unlisted. The result is only for
    /// [`Model::evaluate`], and a player who is stuck in it goes unnoticed.
    fn glance(&mut self, state: &mut State, action: Action) -> Result<(), Problem>;

    fn has_opponent(&self) -> bool;

    fn has_evaluation(&self) -> bool;

    /// How good the position is for the player to move. Without an evaluation it is the score.
    fn evaluate(&mut self, state: &State) -> Result<f64, Problem>;

    /// Whether the state holds something that the player cannot see.
    fn has_secrets(&self, state: &State) -> bool;

    /// A state that looks the same to the player, with its secrets and its luck made up afresh.
    /// Every search starts from one of these, so none can peek.
    fn imagine(&mut self, state: &State, rng: &mut Rng) -> Result<State, Problem>;

    /// The move that the game's own script recommends, if it has a view.
    fn suggest(&mut self, state: &State) -> Result<Option<Action>, Problem>;

    /// A hash of all that decides how the game can go on.
    fn key(&self, state: &State) -> u64;

    /// The script instructions that have run so far.
    fn instructions(&self) -> u64;
}
