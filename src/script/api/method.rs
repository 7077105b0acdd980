//! What a method of `game` is, and what it works with while it runs.

use mlua::{IntoLua, IntoLuaMulti, Lua, MultiValue, Value};

use super::arguments::Arguments;
use super::caller::Caller;
use crate::rules::{self, Api, Cell, Mark, State};
use crate::script::runtime::Runtime;
use crate::script::table;

/// What a method costs before any work of its own, in instructions.
pub(super) const METHOD_COST: u64 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Reads,
    Writes,
    /// It changes which moves can be made, so a solver's proof no longer holds.
    Bends,
}

pub struct Method {
    pub name: &'static str,
    pub(super) effect: Effect,
    /// The version of the API that it came with.
    pub(super) since: Api,
    pub(super) run: fn(&mut Context) -> Reply,
}

impl Method {
    pub(super) const fn new(name: &'static str, effect: Effect, run: fn(&mut Context) -> Reply) -> Self {
        Self { name, effect, since: Api::V1, run }
    }

    pub(super) const fn of_api_2(name: &'static str, effect: Effect, run: fn(&mut Context) -> Reply) -> Self {
        Self { name, effect, since: Api::V2, run }
    }
}

pub(super) enum Fault {
    /// Ends the sentence "`game:method` …".
    Misuse(String),
    Lua(mlua::Error),
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self::Misuse(cause)
    }
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        Self::Lua(error)
    }
}

pub(super) type Reply = Result<MultiValue, Fault>;

/// One call of a method.
pub(super) struct Context<'a> {
    pub(super) lua: &'a Lua,
    pub(super) runtime: &'a Runtime,
    pub(super) caller: &'a Caller,
    pub(super) state: &'a mut State,
    pub(super) arguments: Arguments,
}

impl Context<'_> {
    pub(super) fn reply(&self, values: impl IntoLuaMulti) -> Reply {
        Ok(values.into_lua_multi(self.lua)?)
    }

    pub(super) fn charge(&self, count: usize, each: u64) -> mlua::Result<()> {
        self.runtime.meter.charge(count as u64 * each)
    }

    /// Takes the next argument as plain data; `None` for nil.
    pub(super) fn data(&mut self) -> Result<Option<rules::Value>, Fault> {
        let Some(value) = self.arguments.any() else { return Ok(None) };
        let (copy, work) = table::copy_argument(&value).map_err(failed)?;
        self.runtime.meter.charge(work)?;
        Ok(Some(copy))
    }

    /// Takes the next argument as a mark; `None` for nil.
    pub(super) fn mark(&mut self) -> Result<Option<Mark>, Fault> {
        if self.caller.api == Api::V1 {
            return Ok(self.arguments.optional(Arguments::mark)?.map(Mark::Named));
        }
        self.data()?.map(|value| Mark::read(&value, &self.caller.media).map_err(failed)).transpose()
    }

    pub(super) fn charge_each_cell(&self, each: u64) -> mlua::Result<()> {
        self.charge(usize::from(self.state.board.rows()) * usize::from(self.state.board.cols()), each)
    }
}

pub(super) fn done() -> Reply {
    Ok(MultiValue::new())
}

/// Turns a whole sentence into the end of "`game:method` …".
pub(super) fn failed(cause: String) -> Fault {
    Fault::Misuse(format!("failed: {cause}"))
}

/// A cell as scripts see it.
pub struct LuaCell(pub Cell);

impl IntoLua for LuaCell {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        lua.create_table_from([("row", self.0.row), ("col", self.0.col)]).map(Value::Table)
    }
}
