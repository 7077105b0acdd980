//! The `game` that hooks are given. `scripts/lianlian.d.lua` and `docs/making/lua.md` describe each method.

mod answer;
mod arguments;
mod attacks;
mod binding;
mod board;
mod caller;
mod dealing;
mod effects;
mod geometry;
mod input;
mod links;
pub mod listing;
mod method;
pub mod moves;
mod players;
mod progress;
mod shapes;
mod tactics;
mod trial;
mod turns;
mod zones;

use std::collections::BTreeSet;
use std::rc::Rc;

use mlua::{Lua, LuaString, Table, Value};

pub use self::arguments::{check_text, text, wording};
pub use self::caller::{Caller, Shared};
use self::method::{Impact, Method};
use super::runtime::Runtime;
use super::sources::sources_of;
use crate::content::Script;
use crate::content::lexer::{self, Token};
use crate::level::Api;
use crate::problem::did_you_mean;

pub fn methods() -> impl Iterator<Item = &'static Method> {
    [
        board::METHODS,
        progress::METHODS,
        dealing::METHODS,
        effects::METHODS,
        input::METHODS,
        links::METHODS,
        attacks::METHODS,
        tactics::METHODS,
        trial::METHODS,
        turns::METHODS,
        players::METHODS,
        geometry::METHODS,
        shapes::METHODS,
        zones::METHODS,
    ]
    .into_iter()
    .flatten()
}

/// Advice for a script that called `game:name`, and found no such method.
pub fn help_with_missing(name: &str) -> Option<String> {
    if let Some(Method { since, .. }) = methods().find(|method| method.name == name && method.since > Api::V1)
    {
        return Some(format!("`game:{name}` needs `api = {}`; {}", since.number(), since.upgrade_help()));
    }
    did_you_mean(name, methods().map(|method| method.name))
}

fn method_named(name: &[u8], api: Api) -> Option<&'static Method> {
    methods().find(|method| method.name.as_bytes() == name && method.since <= api)
}

/// The methods that a script or its modules name.
pub fn methods_named_in(script: &Script, api: Api) -> Vec<&'static Method> {
    let mut named = Vec::new();
    for source in sources_of(script) {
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

/// Whether a script or its modules read a field `id` of anything.
pub fn names_an_id(script: &Script) -> bool {
    let names_it = |pair: &[(u32, Token)]| {
        matches!((pair[0].1, pair[1].1), (Token::Symbol("."), Token::Name("id")) | (_, Token::String("id")))
    };
    sources_of(script).any(|source| source.contains("id") && lexer::tokens(source).windows(2).any(names_it))
}

/// Whether scripts that name these methods may tell tiles apart by their ids.
pub fn reads_tile_ids(methods: &BTreeSet<&str>, names_an_id: bool) -> bool {
    const GIVE_TILES: [&str; 8] = ["tile", "tiles", "neighbours", "set", "zone", "pile", "top", "free_tiles"];
    methods.contains("find") || names_an_id && GIVE_TILES.iter().any(|method| methods.contains(method))
}

/// Whether a script or its modules name a method that edits the board, locks or gravity.
pub fn may_bend_rules(script: &Script, api: Api) -> bool {
    methods_named_in(script, api).iter().any(|method| method.impact == Impact::Bends)
}

/// A `game` table. Each method is made when it is first used, which keeps loading quick.
pub fn game(lua: &Lua, runtime: &Rc<Runtime>, caller: Caller) -> mlua::Result<Table> {
    let (runtime, caller) = (Rc::clone(runtime), Rc::new(caller));
    let look_up = lua.create_function(move |lua, (game, key): (Table, Value)| {
        let name = key.as_string().map(LuaString::as_bytes);
        let Some(method) = name.and_then(|name| method_named(&name, caller.api)) else {
            return Ok(None);
        };
        let function = binding::function(lua, method, &runtime, &caller)?;
        game.raw_set(key.clone(), &function)?;
        Ok(Some(function))
    })?;
    let metatable = lua.create_table_from([("__index", look_up)])?;
    metatable.raw_set("__metatable", false)?;
    let game = lua.create_table()?;
    game.set_metatable(Some(metatable))?;
    Ok(game)
}
