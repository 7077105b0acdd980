//! What a game must supply. Clocks, undo, hints, replays and Lua are built on this alone.

use std::any::Any;
use std::sync::Arc;

use super::notes::RuleNote;
use super::{Action, Board, Call, Cell, Event, Hooks, Keys, Outcome, Refusal, Rng, State, Traits};
use crate::problem::Problem;

/// Reads a game's own level keys, and returns its rules with the state before the deal.
/// Faults are noted in the keys.
type Setup = fn(&mut Keys) -> (Arc<dyn Game>, State);

pub struct GameSpec {
    /// The value of a level's `game` key.
    pub name: &'static str,
    /// Its hooks besides `on_start`, `on_second`, `on_win` and `question`.
    pub hooks: &'static [&'static str],
    /// Its hooks that came with API 2, besides those for buttons and answers.
    pub api_2_hooks: &'static [&'static str],
    /// Functions that make up the rules, which only the level may have.
    pub level_functions: &'static [&'static str],
    /// The hook that may forbid a move, if there is one.
    pub question: Option<&'static str>,
    /// The highest kind that its boards may hold.
    pub max_kind: u8,
    /// Changes whenever a seed would give another deal or shuffle.
    pub dealer_version: u32,
    pub setup: Setup,
}

#[derive(Clone)]
pub struct Dealt {
    pub board: Board,
    /// Pairs that clear it, in order; empty if none are known.
    pub plan: Vec<(Cell, Cell)>,
}

pub struct Shuffled {
    /// As [`Board::permuted`] takes it.
    pub order: Vec<u16>,
    pub plan: Vec<(Cell, Cell)>,
}

/// The fixed rules of one level. Everything that changes is in the [`State`].
pub trait Game: Any + Send + Sync {
    fn traits(&self) -> Traits;

    /// Where these rules differ from the game's usual ones.
    fn notes(&self) -> Vec<RuleNote> {
        Vec::new()
    }

    /// The kinds that the level's board can be dealt with, sorted.
    fn kinds(&self, _start: &State) -> Vec<u8> {
        Vec::new()
    }

    /// The level's board with a tile of kind 1 on each cell that is dealt into. Replays file a script's
    /// deals under this, so it must never change.
    fn outline(&self, start: &State) -> Board {
        start.board.clone()
    }

    /// Fills the level's board, or says why that cannot be done.
    fn deal(&self, state: &State, _rng: &mut Rng) -> Result<Dealt, String> {
        Ok(Dealt { board: state.board.clone(), plan: Vec::new() })
    }

    /// A board like those that [`Game::deal`] gives, made at once and only to be looked at.
    fn sketch(&self, state: &State) -> Board {
        state.board.clone()
    }

    /// Whether `dealt` is a board that some version of the dealer could have made.
    fn could_deal(&self, state: &State, dealt: &Board) -> bool {
        state.board.codes() == dealt.codes()
    }

    fn shuffle(&self, _state: &State, _rng: &mut Rng) -> Result<Shuffled, Refusal> {
        Err(Refusal::NotInThisGame)
    }

    /// What a match scores unless a script says otherwise.
    fn pair_points(&self) -> i64 {
        0
    }

    /// The strength, from 1 to 5, at which the level wants the computer in the second seat.
    fn opponent(&self) -> Option<u8> {
        None
    }

    /// Every move that [`Game::check`] allows, normalised and in a fixed order.
    fn moves(&self, state: &State) -> Vec<Action>;

    /// Judges a move by the game's own rules. The referee adds the scripts' answers.
    fn check(&self, state: &State, action: Action) -> Result<(), Refusal>;

    /// The call of the question hook for one of [`Game::moves`], if scripts have a say in it.
    fn question(&self, _state: &State, _action: Action) -> Option<Call> {
        None
    }

    /// Whether scripts keep all their state in `game.vars`, so that a [`State`] is the whole game.
    fn copies_all_state(&self) -> bool {
        false
    }

    /// Makes a move that was checked.
    fn play(&self, state: &mut State, action: Action, hooks: &mut dyn Hooks) -> Result<Vec<Event>, Problem>;

    /// Brings up to date whatever [`Game::check`] reads, after any change and before scripts are asked.
    fn prepare(&self, _state: &mut State) {}

    /// As [`Game::prepare`], and after it, for a game that needs its scripts to know its moves.
    fn survey(&self, _state: &mut State, _hooks: &mut dyn Hooks) -> Result<(), Problem> {
        Ok(())
    }

    /// If play cannot go on from this board, the hook that may change that before [`Game::judge`] is
    /// asked: `on_clear` or `on_stuck`.
    fn impasse(&self, _state: &State) -> Option<&'static str> {
        None
    }

    /// Whether a press of a button is one of [`Game::moves`]. If not, the referee judges presses and
    /// calls `on_button`.
    fn lists_presses(&self) -> bool {
        false
    }

    /// Follows up a press whose `on_button` has moved or removed tiles.
    fn after_press(&self, _state: &mut State) {}

    /// Decides how the game stands after any change. `before` is the board before that change.
    fn judge(&self, state: &mut State, before: &Board);

    /// Whether undo may take back this ending. Running out of time is final whatever it says.
    fn reopens(&self, outcome: &Outcome) -> bool;
}
