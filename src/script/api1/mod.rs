//! What only scripts of API 1 use. Stored replays carry such scripts, so none of it may change, and
//! nothing newer is built on it.

mod keys;

use std::sync::OnceLock;

use mlua::{Lua, Table, Value};

use super::api::wording;
use super::library::{Bytecode, Library, load, native};
use super::values::describe;
use crate::level::MAX_MARK_CHARS;
use crate::model::Mark;

/// What API 1 adds to the library that all versions have.
pub fn additions(lua: &Lua, library: &Library) -> mlua::Result<Table> {
    static BYTECODE: Bytecode = OnceLock::new();
    let keys_after = native(lua, &library.runtime, keys::keys_after)?;
    load(lua, &BYTECODE, include_str!("additions.lua"))?.call((&library.natives, &library.common, keys_after))
}

/// A mark is only ever a name. The error ends the sentence "`game:method` …".
pub fn mark(value: &Value) -> Result<Mark, String> {
    let name = wording(value).ok_or_else(|| {
        format!("needs a mark: a name such as \"ice\", a short text or a number, not {}", describe(value))
    })?;
    if name.chars().count() > MAX_MARK_CHARS {
        return Err(format!("was given a mark past the limit of {MAX_MARK_CHARS} characters"));
    }
    Ok(Mark::Named(name))
}
