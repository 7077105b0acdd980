//! The `game` that hooks are given. `scripts/lianlian.d.lua` and `docs/lua.md` describe each method.

mod arguments;
mod board;
mod progress;

use std::rc::Rc;
use std::sync::Arc;

use mlua::{IntoLua, IntoLuaMulti, Lua, LuaString, MultiValue, Table, Value};

use self::arguments::Arguments;
pub use self::arguments::{check_text, rounded_down, text, whole_number};
use super::sandbox::Host;
use crate::content::Script;
use crate::content::lexer::{self, Token};
use crate::rules::{Cell, Game, Level, Rng, State};

/// What a method costs before any work of its own, in instructions.
const METHOD_COST: u64 = 40;

/// What scripts may do to the game at this moment.
pub enum Access {
    Loading(Rng),
    /// Inside the question hook of this name.
    Read(State, &'static str),
    Write(State),
    Closed,
}

impl Access {
    pub fn rng(&mut self) -> Result<&mut Rng, String> {
        match self {
            Self::Loading(rng) | Self::Write(State { rng, .. }) => Ok(rng),
            Self::Read(_, hook) => Err(format!("cannot be used in `{hook}`, which only answers a question")),
            Self::Closed => Err("can be used only inside a hook".into()),
        }
    }
}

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
    run: fn(&mut Context) -> Reply,
}

impl Method {
    const fn new(name: &'static str, effect: Effect, run: fn(&mut Context) -> Reply) -> Self {
        Self { name, effect, run }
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
    host: &'a Host,
    rules: &'a Rules,
    state: &'a mut State,
    arguments: Arguments,
}

impl Context<'_> {
    fn reply(&self, values: impl IntoLuaMulti) -> Reply {
        Ok(values.into_lua_multi(self.lua)?)
    }

    fn charge(&self, count: usize, each: u64) -> mlua::Result<()> {
        self.host.meter.charge(count as u64 * each)
    }

    fn charge_each_cell(&self, each: u64) -> mlua::Result<()> {
        self.charge(usize::from(self.state.board.rows()) * usize::from(self.state.board.cols()), each)
    }
}

fn done() -> Reply {
    Ok(MultiValue::new())
}

#[derive(Clone)]
struct Rules {
    game: Arc<dyn Game>,
    max_kind: u8,
}

/// A cell as scripts see it.
pub struct Place(pub Cell);

impl IntoLua for Place {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        lua.create_table_from([("row", self.0.row), ("col", self.0.col)]).map(Value::Table)
    }
}

pub fn methods() -> impl Iterator<Item = &'static Method> {
    board::METHODS.iter().chain(progress::METHODS)
}

/// Whether a script or its modules name a method that edits the board, locks or gravity.
pub fn may_bend_rules(script: &Script) -> bool {
    let bends = |name: &str| methods().any(|method| method.name == name && method.effect == Effect::Bends);
    std::iter::once(&script.source).chain(script.modules.values()).any(|source| {
        lexer::tokens(source).windows(3).any(|window| match [window[0].1, window[1].1, window[2].1] {
            [Token::Name("table"), Token::Symbol("."), _] => false,
            [_, Token::Symbol(":" | "."), Token::Name(name)] | [_, _, Token::String(name)] => bends(name),
            _ => false,
        })
    })
}

/// A `game` table. Each method is made when it is first used, which keeps loading quick.
pub fn game(lua: &Lua, host: &Rc<Host>, level: &Level) -> mlua::Result<Table> {
    let (host, rules) =
        (Rc::clone(host), Rules { game: Arc::clone(&level.game), max_kind: level.spec.max_kind });
    let look_up = lua.create_function(move |lua, (game, key): (Table, Value)| {
        let name = key.as_string().map(LuaString::as_bytes);
        let Some(method) = methods().find(|method| name.as_deref() == Some(method.name.as_bytes())) else {
            return Ok(None);
        };
        let (host, rules) = (Rc::clone(&host), rules.clone());
        let function = lua.create_function(move |lua, (receiver, a, b, c, d): (Value, _, _, _, _)| {
            let reply = invoke(method, lua, &host, &rules, &receiver, Arguments::new([a, b, c, d]));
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
    host: &Host,
    rules: &Rules,
    receiver: &Value,
    arguments: Arguments,
) -> Reply {
    host.meter.charge(METHOD_COST)?;
    if !receiver.as_table().is_some_and(Table::has_metatable) {
        return Err("must be called with a colon, not a dot".to_owned().into());
    }
    let mut access = host.access.borrow_mut();
    let state = match &mut *access {
        Access::Read(_, hook) if method.effect != Effect::Reads => {
            return Err(format!("cannot be used in `{hook}`, which only answers a question").into());
        }
        Access::Read(state, _) | Access::Write(state) => state,
        Access::Loading(_) | Access::Closed => {
            return Err("can be used only inside a hook".to_owned().into());
        }
    };
    host.bends_rules.update(|bends| bends || method.effect == Effect::Bends);
    (method.run)(&mut Context { lua, host, rules, state, arguments })
}
