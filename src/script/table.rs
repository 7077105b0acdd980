//! Copies a script's table out of Lua, within bounds and without running any of its code.

use std::collections::BTreeMap;

use mlua::{Lua, Table};

use crate::level::Value;

/// A level's deepest value is the name of a choice of an option. One more shows what was wrong with it.
const MAX_DEPTH: usize = 7;
pub const MAX_KEYS: usize = 200;
pub const MAX_ENTRIES: usize = 100_000;
pub const MAX_BYTES: usize = 2 << 20;

/// What is left of the bounds.
struct Copier {
    entries: usize,
    bytes: usize,
}

/// A script's table, by key.
pub type Values = BTreeMap<String, Value>;

pub fn copy(table: &Table) -> Result<Values, String> {
    let mut copier = Copier { entries: MAX_ENTRIES, bytes: MAX_BYTES };
    match copier.table(table, 1)? {
        Value::Record(values) if values.len() <= MAX_KEYS => Ok(values),
        Value::Record(_) => Err(format!("the script's table is past the limit of {MAX_KEYS} keys")),
        Value::List(items) if items.is_empty() => Ok(BTreeMap::new()),
        _ => Err("every entry of the script's table needs a name, as in `rows = 5`".into()),
    }
}

/// Copies the argument of a method. Also returns how much work that was, in instructions.
pub fn copy_argument(value: &mlua::Value) -> Result<(Value, u64), String> {
    let mut copier = Copier { entries: MAX_ENTRIES, bytes: MAX_BYTES };
    let copy = copier.value(value, 1)?;
    Ok((copy, (20 * (MAX_ENTRIES - copier.entries) + MAX_BYTES - copier.bytes) as u64))
}

/// The other way: a value that holds no function, for a script.
pub fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<mlua::Value> {
    Ok(match value {
        Value::Boolean(flag) => mlua::Value::Boolean(*flag),
        Value::Integer(whole) => mlua::Value::Integer(*whole),
        Value::Number(number) => mlua::Value::Number(*number),
        Value::String(text) => mlua::Value::String(lua.create_string(text)?),
        Value::List(_) | Value::Sparse(_) => {
            let table = lua.create_table()?;
            for (number, item) in value.numbered().unwrap_or_default() {
                table.raw_set(number, to_lua(lua, item)?)?;
            }
            mlua::Value::Table(table)
        }
        Value::Record(fields) => {
            let table = lua.create_table()?;
            for (name, field) in fields {
                table.raw_set(name.as_str(), to_lua(lua, field)?)?;
            }
            mlua::Value::Table(table)
        }
        Value::Function | Value::Other(_) => mlua::Value::Nil,
    })
}

impl Copier {
    fn table(&mut self, table: &Table, depth: usize) -> Result<Value, String> {
        let (mut named, mut numbered, mut odd_keys) = (BTreeMap::new(), BTreeMap::new(), false);
        for entry in table.pairs::<mlua::Value, mlua::Value>() {
            let (key, value) = entry.map_err(|error| error.to_string())?;
            self.entries = self.entries.checked_sub(1).ok_or_else(too_big)?;
            let value = self.value(&value, depth)?;
            match self.value(&key, MAX_DEPTH)? {
                Value::String(name) => drop(named.insert(name, value)),
                Value::Integer(place) => drop(numbered.insert(place, value)),
                _ => odd_keys = true,
            }
        }
        Ok(if odd_keys || !named.is_empty() && !numbered.is_empty() {
            Value::Other("a table with both names and positions")
        } else if !named.is_empty() {
            Value::Record(named)
        } else if numbered.keys().copied().eq(1..=numbered.len() as i64) {
            Value::List(numbered.into_values().collect())
        } else {
            Value::Sparse(numbered)
        })
    }

    fn value(&mut self, value: &mlua::Value, depth: usize) -> Result<Value, String> {
        Ok(match value {
            mlua::Value::Boolean(flag) => Value::Boolean(*flag),
            mlua::Value::Integer(whole) => Value::Integer(*whole),
            mlua::Value::Number(number) if number.is_nan() => Value::Other("nan"),
            mlua::Value::Number(number) => Value::Number(*number),
            mlua::Value::String(text) => {
                self.bytes = self.bytes.checked_sub(text.as_bytes().len()).ok_or_else(too_big)?;
                Value::String(text.to_string_lossy())
            }
            mlua::Value::Table(table) if depth < MAX_DEPTH => self.table(table, depth + 1)?,
            mlua::Value::Table(_) => Value::Other("a table"),
            mlua::Value::Function(_) => Value::Function,
            _ => Value::Other("a coroutine"),
        })
    }
}

fn too_big() -> String {
    format!(
        "the script's table is past the limit of {MAX_ENTRIES} entries or {} MiB of text",
        MAX_BYTES >> 20
    )
}
