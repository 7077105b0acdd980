//! The `game` that hooks are given. `scripts/lianlian.d.lua` and `docs/lua.md` describe each method.

mod arguments;
mod board;
mod caller;
mod dealing;
mod effects;
mod geometry;
mod input;
pub mod moves;
mod progress;
mod turns;

use std::rc::Rc;

use mlua::{IntoLua, IntoLuaMulti, Lua, LuaString, MultiValue, Table, Value};

use self::arguments::Arguments;
pub use self::arguments::{check_text, text};
pub use self::caller::{Caller, Shared};
use super::runtime::{Access, Runtime};
use super::table;
use crate::content::Script;
use crate::content::lexer::{self, Token};
use crate::problem::did_you_mean;
use crate::rules::{self, Api, Cell, Mark, State};

/// What a method costs before any work of its own, in instructions.
const METHOD_COST: u64 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Reads,
    Writes,
    /// It changes which moves can be made, so a solver's proof no longer holds.
    Bends,
}

pub struct Method {
    pub name: &'static str,
    effect: Effect,
    /// The version of the API that it came with.
    since: Api,
    run: fn(&mut Context) -> Reply,
}

impl Method {
    const fn new(name: &'static str, effect: Effect, run: fn(&mut Context) -> Reply) -> Self {
        Self { name, effect, since: Api::V1, run }
    }

    const fn of_api_2(name: &'static str, effect: Effect, run: fn(&mut Context) -> Reply) -> Self {
        Self { name, effect, since: Api::V2, run }
    }
}

enum Fault {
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

type Reply = Result<MultiValue, Fault>;

/// One call of a method.
struct Context<'a> {
    lua: &'a Lua,
    runtime: &'a Runtime,
    caller: &'a Caller,
    state: &'a mut State,
    arguments: Arguments,
}

impl Context<'_> {
    fn reply(&self, values: impl IntoLuaMulti) -> Reply {
        Ok(values.into_lua_multi(self.lua)?)
    }

    fn charge(&self, count: usize, each: u64) -> mlua::Result<()> {
        self.runtime.meter.charge(count as u64 * each)
    }

    /// Takes the next argument as plain data; `None` for nil.
    fn data(&mut self) -> Result<Option<rules::Value>, Fault> {
        let Some(value) = self.arguments.any() else { return Ok(None) };
        let (copy, work) = table::copy_argument(&value).map_err(failed)?;
        self.runtime.meter.charge(work)?;
        Ok(Some(copy))
    }

    /// Takes the next argument as a mark; `None` for nil.
    fn mark(&mut self) -> Result<Option<Mark>, Fault> {
        if self.caller.api == Api::V1 {
            return Ok(self.arguments.optional(Arguments::mark)?.map(Mark::Named));
        }
        self.data()?.map(|value| Mark::read(&value, &self.caller.media).map_err(failed)).transpose()
    }

    fn charge_each_cell(&self, each: u64) -> mlua::Result<()> {
        self.charge(usize::from(self.state.board.rows()) * usize::from(self.state.board.cols()), each)
    }
}

fn done() -> Reply {
    Ok(MultiValue::new())
}

/// Turns a whole sentence into the end of "`game:method` …".
fn failed(cause: String) -> Fault {
    Fault::Misuse(format!("failed: {cause}"))
}

/// A cell as scripts see it.
pub struct Place(pub Cell);

impl IntoLua for Place {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        lua.create_table_from([("row", self.0.row), ("col", self.0.col)]).map(Value::Table)
    }
}

pub fn methods() -> impl Iterator<Item = &'static Method> {
    [
        board::METHODS,
        progress::METHODS,
        dealing::METHODS,
        effects::METHODS,
        input::METHODS,
        turns::METHODS,
        geometry::METHODS,
    ]
    .into_iter()
    .flatten()
}

/// Advice for a script that called `game:name`, and found no such method.
pub fn help_with_missing(name: &str) -> Option<String> {
    if methods().any(|method| method.name == name && method.since > Api::V1) {
        return Some(format!("`game:{name}` needs `api = 2`; {}", Api::UPGRADE_HELP));
    }
    did_you_mean(name, methods().map(|method| method.name))
}

fn method_named(name: &[u8], api: Api) -> Option<&'static Method> {
    methods().find(|method| method.name.as_bytes() == name && method.since <= api)
}

/// The methods that a script or its modules name.
pub fn methods_named_in(script: &Script, api: Api) -> Vec<&'static Method> {
    let mut named = Vec::new();
    for source in std::iter::once(&script.source).chain(script.modules.values()) {
        for window in lexer::tokens(source).windows(3) {
            match [window[0].1, window[1].1, window[2].1] {
                [Token::Name("table"), Token::Symbol("."), _] => {}
                [_, Token::Symbol(":" | "."), Token::Name(name)] | [_, _, Token::String(name)] => {
                    named.extend(method_named(name.as_bytes(), api));
                }
                _ => {}
            }
        }
    }
    named
}

/// Whether a script or its modules name a method that edits the board, locks or gravity.
pub fn may_bend_rules(script: &Script, api: Api) -> bool {
    methods_named_in(script, api).iter().any(|method| method.effect == Effect::Bends)
}

/// A `game` table. Each method is made when it is first used, which keeps loading quick.
pub fn game(lua: &Lua, runtime: &Rc<Runtime>, caller: Caller) -> mlua::Result<Table> {
    let (runtime, caller) = (Rc::clone(runtime), Rc::new(caller));
    let look_up = lua.create_function(move |lua, (game, key): (Table, Value)| {
        let name = key.as_string().map(LuaString::as_bytes);
        let Some(method) = name.and_then(|name| method_named(&name, caller.api)) else {
            return Ok(None);
        };
        let (runtime, caller) = (Rc::clone(&runtime), Rc::clone(&caller));
        let function = lua.create_function(move |lua, (receiver, a, b, c, d): (Value, _, _, _, _)| {
            let reply =
                invoke(method, lua, &runtime, &caller, &receiver, Arguments::new([a, b, c, d], caller.api));
            reply.map_err(|fault| match fault {
                Fault::Misuse(cause) => mlua::Error::runtime(format!("`game:{}` {cause}", method.name)),
                Fault::Lua(error) => error,
            })
        })?;
        game.raw_set(key.clone(), &function)?;
        Ok(Some(function))
    })?;
    let metatable = lua.create_table_from([("__index", look_up)])?;
    metatable.raw_set("__metatable", false)?;
    let game = lua.create_table()?;
    game.set_metatable(Some(metatable))?;
    Ok(game)
}

fn invoke(
    method: &Method,
    lua: &Lua,
    runtime: &Runtime,
    caller: &Caller,
    receiver: &Value,
    arguments: Arguments,
) -> Reply {
    runtime.meter.charge(METHOD_COST)?;
    if !receiver.as_table().is_some_and(Table::has_metatable) {
        return Err("must be called with a colon, not a dot".to_owned().into());
    }
    let mut access = runtime.access.borrow_mut();
    let state = match &mut *access {
        Access::Read(_, hook) if method.effect != Effect::Reads => {
            return Err(format!("cannot be used in `{hook}`, which only answers a question").into());
        }
        Access::Read(state, _) | Access::Write(state) => state,
        Access::Loading(_) | Access::Closed => {
            return Err("can be used only inside a hook".to_owned().into());
        }
    };
    runtime.bends_rules.update(|bends| bends || method.effect == Effect::Bends);
    (method.run)(&mut Context { lua, runtime, caller, state, arguments })
}
