//! What a game must supply. Clocks, undo, hints, replays and Lua are built on this alone.

use std::any::Any;

use super::{Call, Dealer, Hooks, State};
use crate::level::{RuleNote, Traits};
use crate::model::{Action, Board, Event, Guide, Outcome, Refusal};
use crate::problem::Problem;

/// The fixed rules of one level. Everything that changes is in the [`State`].
pub trait Game: Any + Send + Sync {
    fn traits(&self) -> Traits;

    /// Where these rules differ from the game's usual ones.
    fn notes(&self) -> Vec<RuleNote> {
        Vec::new()
    }

    /// `None` if each game begins on the board that its level draws.
    fn dealer(&self) -> Option<&dyn Dealer> {
        None
    }

    /// A board like those that the level begins with, made at once and only to be looked at.
    fn sketch(&self, state: &State) -> Board {
        state.board.clone()
    }

    /// What the players are told about the next move.
    fn guide(&self, _state: &State) -> Guide {
        Guide::default()
    }

    /// Every move that [`Game::check`] allows, normalised and in a fixed order.
    fn moves(&self, state: &State) -> Vec<Action>;

    /// Judges a move by the game's own rules. The referee adds the scripts' answers.
    fn check(&self, state: &State, action: Action) -> Result<(), Refusal>;

    /// The call of the question hook for one of [`Game::moves`], if scripts have a say in it.
    fn question(&self, _state: &State, _action: Action) -> Option<Call> {
        None
    }

    /// Makes a move that was checked.
    fn play(&self, state: &mut State, action: Action, hooks: &mut dyn Hooks) -> Result<Vec<Event>, Problem>;

    /// Brings up to date whatever [`Game::check`] reads, after any change. It is given the scripts only
    /// if their earlier answers may no longer hold.
    fn survey(&self, _state: &mut State, _hooks: Option<&mut dyn Hooks>) -> Result<(), Problem> {
        Ok(())
    }

    /// If play cannot go on from this board, the hook that may change that before [`Game::judge`] is
    /// asked: `on_clear` or `on_stuck`.
    fn impasse(&self, _state: &State) -> Option<&'static str> {
        None
    }

    /// Follows up an `on_button` or an `on_attack` that has moved or removed tiles.
    fn after_press(&self, _state: &mut State) {}

    /// Decides how the game stands after any change. `before` is the board before that change.
    fn judge(&self, state: &mut State, before: &Board);

    /// Whether undo may take back this ending. Running out of time is final whatever it says.
    fn reopens(&self, outcome: &Outcome) -> bool;
}
