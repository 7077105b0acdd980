//! How the rules call scripts, without knowing that they are Lua.

use super::{Cell, Side, State};
use crate::problem::Problem;
use crate::text::Text;

pub const ON_START: &str = "on_start";
pub const ON_SECOND: &str = "on_second";
/// Called once as the game is won, for a closing bonus.
pub const ON_WIN: &str = "on_win";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Integer(i64),
    Cell(Cell),
    Cells(Vec<Cell>),
    Side(Side),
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
}

/// The hooks of a level and then of each modifier, in order. Calling one that no script defines
/// does nothing.
pub trait Hooks {
    fn has(&self, hook: &str) -> bool;

    /// Whether no script defines any hook, so that the [`State`] is the whole game.
    fn is_empty(&self) -> bool;

    /// Whether a hook may edit the board or forbid a move, which voids what search proves.
    fn bends_rules(&self) -> bool;

    /// The instructions that scripts have run so far, loading included.
    fn spent(&self) -> u64;

    /// Calls a hook that may change the game.
    fn notify(&mut self, call: &Call, state: &mut State) -> Result<(), Problem>;

    /// Asks one question about each of several moves. Returns the index of each that a script
    /// forbids, with its sentence if it gave one.
    fn forbid(&mut self, calls: &[Call], state: &State) -> Result<Vec<(usize, Option<Text>)>, Problem>;

    /// Asks what a move is worth. Each script sees the answer so far as the field `points`.
    fn score(&mut self, call: &Call, points: i64, state: &State) -> Result<i64, Problem>;
}
