//! What a method of `game` is, and what it works with while it runs.

use mlua::{IntoLua, IntoLuaMulti, Lua, Value};

use super::answer::Answer;
use super::arguments::{Arguments, needs_mlua};
use super::caller::Caller;
use crate::level;
use crate::level::Api;
use crate::model::{Cell, Mark};
use crate::rules::State;
use crate::script::runtime::Runtime;
use crate::script::{api1, table};

/// What a method costs before any work of its own, in instructions.
pub(super) const METHOD_COST: u64 = 40;

/// What a method does to the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Impact {
    Reads,
    /// It only shows something, which no script can read back. In a search it does nothing.
    Shows,
    Writes,
    /// It changes which moves can be made, so a solver's proof no longer holds.
    Bends,
}

pub struct Method {
    pub name: &'static str,
    pub(super) impact: Impact,
    /// The version of the API that it came with.
    pub(super) since: Api,
    /// See [`Method::direct`].
    pub(super) is_direct: bool,
    pub(super) run: fn(&mut Context) -> Reply,
}

impl Method {
    pub(super) const fn new(name: &'static str, impact: Impact, run: fn(&mut Context) -> Reply) -> Self {
        Self { name, impact, since: Api::V1, is_direct: false, run }
    }

    pub(super) const fn of_api_2(name: &'static str, impact: Impact, run: fn(&mut Context) -> Reply) -> Self {
        Self { name, impact, since: Api::V2, is_direct: false, run }
    }

    pub(super) const fn of_api_3(name: &'static str, impact: Impact, run: fn(&mut Context) -> Reply) -> Self {
        Self { name, impact, since: Api::V3, is_direct: false, run }
    }

    /// Has calls tried straight on Lua's stack first, as `binding.rs` describes. The method is run again
    /// if that fails, so it must read all its arguments before it charges for anything or changes anything.
    /// It must not use [`Context::reply`].
    pub(super) const fn direct(self) -> Self {
        Self { is_direct: true, ..self }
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

pub(super) type Reply = Result<Answer, Fault>;

/// One call of a method.
pub(super) struct Context<'a> {
    /// `None` in a direct call.
    pub(super) lua: Option<&'a Lua>,
    pub(super) runtime: &'a Runtime,
    pub(super) caller: &'a Caller,
    pub(super) state: &'a mut State,
    pub(super) arguments: Arguments<'a>,
}

impl Context<'_> {
    pub(super) fn lua(&self) -> Result<&Lua, String> {
        self.lua.ok_or_else(needs_mlua)
    }

    /// For what [`Answer`] has no other form for.
    pub(super) fn reply(&self, values: impl IntoLuaMulti) -> Reply {
        Ok(Answer::Values(values.into_lua_multi(self.lua()?)?))
    }

    #[inline]
    pub(super) fn charge(&self, count: usize, each: u64) -> mlua::Result<()> {
        self.runtime.meter.charge(count as u64 * each)
    }

    /// Takes the next argument as plain data; `None` for nil.
    pub(super) fn data(&mut self) -> Result<Option<level::Value>, Fault> {
        let Some(value) = self.arguments.any()? else { return Ok(None) };
        let (copy, work) = table::copy_argument(&value).map_err(failed)?;
        self.runtime.meter.charge(work)?;
        Ok(Some(copy))
    }

    /// Takes the next argument as a mark; `None` for nil.
    pub(super) fn mark(&mut self) -> Result<Option<Mark>, Fault> {
        if self.caller.api == Api::V1 {
            return Ok(self.arguments.any()?.as_ref().map(api1::mark).transpose()?);
        }
        let value = match self.arguments.if_direct_word() {
            Some(word) => {
                self.charge(word.len(), 1)?;
                Some(level::Value::String(word.to_owned()))
            }
            None => self.data()?,
        };
        value.map(|value| Mark::read(&value, &self.caller.media).map_err(failed)).transpose()
    }

    /// For reading all the board's own lines and overlaps that many times. Most boards have none.
    #[inline]
    pub(super) fn charge_links(&self, times: usize) -> mlua::Result<()> {
        self.charge(times, self.state.board.topology().link_count() as u64 / 8)
    }

    #[inline]
    pub(super) fn charge_each_cell(&self, each: u64) -> mlua::Result<()> {
        self.charge(self.state.board.topology().cell_count(), each)
    }
}

pub(super) fn done() -> Reply {
    Ok(Answer::Nothing)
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
