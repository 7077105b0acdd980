//! How the rules call scripts, without knowing that they are Lua.

use std::sync::Arc;

use super::{Action, ButtonId, Cell, DealLog, Side, State};
use crate::problem::Problem;
use crate::text::Text;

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
    fn has(&self, hook: &str) -> bool;

    /// Whether no script defines any hook, so that the [`State`] is the whole game.
    fn is_empty(&self) -> bool;

    /// Whether a hook may edit the board or forbid a move, which voids what search proves.
    fn bends_rules(&self) -> bool;

    /// The instructions that scripts have run so far, loading included.
    fn spent(&self) -> u64;

    /// Calls a hook that may change the game.
    fn notify(&mut self, call: &Call, state: &mut State) -> Result<(), Problem>;

    /// As [`Hooks::notify`], for one script only. Scripts are numbered from 0, the level first.
    fn notify_script(&mut self, script: usize, call: &Call, state: &mut State) -> Result<(), Problem>;

    /// Whether a script of API 1 has this hook.
    fn has_in_api_1(&self, hook: &str) -> bool;

    /// An error that points at the line where `hook` is defined.
    fn blame(&self, hook: &str, message: String) -> Problem;

    /// From now on, what the dealer does for scripts is looked up and noted in `log`.
    fn keep_deals_in(&mut self, log: DealLog);

    /// Asks `hook` about each of several moves. Returns each that a script forbids, with its sentence
    /// if it gave one. There can be thousands, so `call_about` makes each call only when it is due.
    fn forbid(
        &mut self,
        hook: &'static str,
        actions: &[Action],
        call_about: &dyn Fn(Action) -> Option<Call>,
        state: &State,
    ) -> Result<Vec<(Action, Option<Text>)>, Problem>;

    /// Asks a whole game's `moves` for the legal moves.
    fn list_moves(&mut self, state: &State) -> Result<Arc<[Action]>, Problem>;

    /// Asks a whole game's `evaluate`, if it has one.
    fn evaluate(&mut self, state: &State) -> Result<Option<f64>, Problem>;

    /// Asks a whole game's `suggest` for one of the legal moves, if it has one.
    fn suggest(&mut self, state: &State) -> Result<Option<Action>, Problem>;

    /// A warning for each variable outside `game.vars` that has changed since this was last asked.
    fn stray_state(&mut self) -> Vec<Problem>;

    /// From now on only a search calls the scripts, so what nobody will see or rely on may be skipped.
    fn begin_search(&mut self);

    /// Asks what a move is worth. Each script sees the answer so far as the field `points`.
    fn score(&mut self, call: &Call, points: i64, state: &State) -> Result<i64, Problem>;
}
