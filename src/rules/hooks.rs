//! How the rules call scripts, without knowing that they are Lua.

use std::sync::Arc;

use super::State;
use crate::model::{Action, Attack, ButtonId, Cell, Side};
use crate::problem::Problem;

pub const ON_START: &str = "on_start";
pub const ON_SECOND: &str = "on_second";
/// Called once as the game is won, for a closing bonus.
pub const ON_WIN: &str = "on_win";
/// Not a hook: it is asked only while the level loads.
pub const ALIKE: &str = "alike";
pub const ON_BUTTON: &str = "on_button";
pub const CAN_PRESS: &str = "can_press";
pub const ON_ANSWER: &str = "on_answer";
/// Called before the win is judged, so that a script can deal again.
pub const ON_CLEAR: &str = "on_clear";
/// Called before the deadlock is judged, so that a script can offer a way out.
pub const ON_STUCK: &str = "on_stuck";
pub const ON_ATTACK: &str = "on_attack";
pub const ON_SHUFFLE: &str = "on_shuffle";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Integer(i64),
    Cell(Cell),
    Cells(Vec<Cell>),
    Side(Side),
    String(String),
}

/// A hook by name, and the fields of its second argument. With no fields it has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub hook: &'static str,
    pub fields: Vec<(&'static str, Field)>,
}

impl Call {
    pub fn bare(hook: &'static str) -> Self {
        Self { hook, fields: Vec::new() }
    }

    pub fn about_attack(Attack { id, amount, from }: Attack) -> Self {
        let (amount, from) = (Field::Integer(amount.into()), Field::Integer(from.number().into()));
        Self {
            hook: ON_ATTACK,
            fields: vec![("id", Field::String(id.into())), ("amount", amount), ("from", from)],
        }
    }

    /// For `on_button` and `can_press`.
    pub fn about_press(hook: &'static str, id: ButtonId, target: Option<Cell>) -> Self {
        let mut fields = vec![("id", Field::String(id.into()))];
        if let Some(Cell { row, col }) = target {
            fields.extend([("row", Field::Integer(row.into())), ("col", Field::Integer(col.into()))]);
        }
        Self { hook, fields }
    }
}

/// The hooks of a level and then of each modifier, in order. Calling one that no script defines
/// does nothing.
pub trait Hooks {
    /// Calls a hook that may change the game.
    fn notify(&mut self, call: &Call, state: &mut State) -> Result<(), Problem>;

    /// Calls a hook that may change the game, and that is told a move.
    fn notify_of_move(&mut self, hook: &str, action: Action, state: &mut State) -> Result<(), Problem>;

    /// Asks a hook for a number. Each script sees the answer so far as the field `points`.
    fn ask_for_points(&mut self, call: &Call, points: i64, state: &State) -> Result<i64, Problem>;

    /// Asks a hook for a list of moves. It does not change the state.
    fn ask_for_moves(&mut self, hook: &str, state: &mut State) -> Result<Arc<[Action]>, Problem>;

    /// An error that points at the line where `hook` is defined.
    fn blame(&self, hook: &str, message: String) -> Problem;
}
