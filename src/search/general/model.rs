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

    /// Makes a legal move, but may leave the next moves unlisted. A player who is stuck after it then
    /// goes unnoticed.
    fn glance(&mut self, state: &mut State, action: Action) -> Result<(), Problem>;

    /// Lists the moves after a glance. Returns whether that has changed the position, as when a player must pass.
    fn list(&mut self, state: &mut State) -> Result<bool, Problem>;

    /// Lets the scripts run again after they have failed on a position that no game need reach.
    fn recover(&mut self);

    /// While this is on, each move is made on the state that the last one left, and that state is not
    /// copied, hashed or evaluated. So the model may leave part of it out of date.
    fn play_in_place(&mut self, is_on: bool);

    fn has_opponent(&self) -> bool;

    fn has_evaluation(&self) -> bool;

    /// Whether the evaluation is written for any number of players. Then one player's gain need not
    /// show as another's loss.
    fn evaluates_each_player(&self) -> bool;

    /// How good the position is for the player to move. Without an evaluation it is the score.
    fn evaluate(&mut self, state: &State) -> Result<f64, Problem>;

    /// Whether the state holds something that some player cannot see.
    fn has_secrets(&self, state: &State) -> bool;

    /// A state that looks the same to the player to move, with its secrets and its luck made up afresh.
    /// Every search starts from one of these, so none can peek.
    fn imagine(&mut self, state: &State, rng: &mut Rng) -> Result<State, Problem>;

    /// How a game might begin, with its luck made up and all its secrets in it.
    fn any_opening(&mut self, rng: &mut Rng) -> Result<State, Problem>;

    /// The move that the game's own script recommends, if it has a view.
    fn suggest(&mut self, state: &State) -> Result<Option<Action>, Problem>;

    /// Whether even a weak computer always makes the move that the script recommends.
    fn binds_to_suggestions(&self) -> bool;

    /// A hash of all that decides how the game can go on.
    fn key(&self, state: &State) -> u64;

    /// As [`Model::key`], of what the player to move can see.
    fn key_in_sight(&self, state: &State) -> u64;

    /// The script instructions that have run so far.
    fn instructions(&self) -> u64;
}
