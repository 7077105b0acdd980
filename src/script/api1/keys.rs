//! The sorted keys that API 1's `pairs` and `next` go through.

use mlua::{Lua, Table, Value};

use crate::script::library::{Key, UNORDERED_KEYS};
use crate::script::runtime::Runtime;

/// Instructions charged for each key that is looked at, and for each comparison in sorting them.
const KEY_COST: u64 = 20;
const COMPARISON_COST: u64 = 5;

/// The keys of `table` in order. Those past `after`, or all if that is nil.
pub fn keys_after(lua: &Lua, runtime: &Runtime, (table, after): (Table, Value)) -> mlua::Result<Table> {
    let mut keys = Vec::new();
    table.for_each(|key: Value, _: Value| key_of(&key).map(|key| keys.push(key)))?;
    let count = keys.len() as u64 + 2;
    runtime.meter.charge(count * (KEY_COST + COMPARISON_COST * u64::from(count.ilog2())))?;
    if !after.is_nil() {
        let after = key_of(&after)?;
        keys.retain(|key| key.compare(&after).is_gt());
    }
    keys.sort_unstable_by(Key::compare);
    let list = lua.create_table_with_capacity(keys.len(), 0)?;
    for (place, key) in (1..).zip(keys) {
        match key {
            Key::Integer(whole) => list.raw_seti(place, whole)?,
            Key::Number(number) => list.raw_seti(place, number)?,
            Key::String(bytes) => list.raw_seti(place, lua.create_string(bytes)?)?,
            Key::Boolean(flag) => list.raw_seti(place, flag)?,
        }
    }
    Ok(list)
}

fn key_of(value: &Value) -> mlua::Result<Key<Vec<u8>>> {
    match value {
        Value::Integer(whole) => Ok(Key::Integer(*whole)),
        Value::Number(number) => Ok(Key::Number(*number)),
        Value::String(text) => Ok(Key::String(text.as_bytes().to_vec())),
        Value::Boolean(flag) => Ok(Key::Boolean(*flag)),
        _ => Err(mlua::Error::runtime(UNORDERED_KEYS)),
    }
}
