//! Copies a script's table out of Lua, within bounds and without running any of its code.

use std::collections::BTreeMap;

use mlua::Table;

use crate::rules::Value;

/// A level's deepest value is a list inside its table. One more shows what was wrong with it.
const MAX_DEPTH: usize = 3;
pub const MAX_KEYS: usize = 200;
pub const MAX_ENTRIES: usize = 100_000;
pub const MAX_BYTES: usize = 2 << 20;

/// What is left of the bounds.
struct Copier {
    entries: usize,
    bytes: usize,
}

pub fn copy(table: &Table) -> Result<BTreeMap<String, Value>, String> {
    let mut copier = Copier { entries: MAX_ENTRIES, bytes: MAX_BYTES };
    match copier.table(table, 1)? {
        Value::Record(values) if values.len() <= MAX_KEYS => Ok(values),
        Value::Record(_) => Err(format!("the script's table is past the limit of {MAX_KEYS} keys")),
        Value::List(items) if items.is_empty() => Ok(BTreeMap::new()),
        _ => Err("every entry of the script's table needs a name, as in `rows = 5`".into()),
    }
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
            Value::Other("a list with gaps")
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
