//! The order of `pairs` and `next`: numbers rising, then strings by their bytes, then false and true.

use std::cmp::Ordering;

use mlua::{IntoLua, Lua, Table, Value};

use crate::script::budget::Meter;

pub const UNORDERED_KEYS: &str =
    "`pairs` and `next` cannot order keys that are tables or functions; use a list, or ids as keys";

/// Instructions charged for each key that is looked at, and for each comparison in sorting them.
const KEY_COST: u64 = 20;
const COMPARISON_COST: u64 = 5;

/// A table's key, outside Lua. `Bytes` holds or borrows those of a string.
pub enum Key<Bytes> {
    Integer(i64),
    Number(f64),
    String(Bytes),
    Boolean(bool),
}

impl Key<Vec<u8>> {
    fn of(value: &Value) -> mlua::Result<Self> {
        match value {
            Value::Integer(whole) => Ok(Self::Integer(*whole)),
            Value::Number(number) => Ok(Self::Number(*number)),
            Value::String(text) => Ok(Self::String(text.as_bytes().to_vec())),
            Value::Boolean(flag) => Ok(Self::Boolean(*flag)),
            _ => Err(mlua::Error::runtime(UNORDERED_KEYS)),
        }
    }
}

impl<Bytes: Ord> Key<Bytes> {
    pub fn compare(&self, other: &Self) -> Ordering {
        // Large integers round to the same float, so they break the tie themselves.
        let rank = |key: &Self| match *key {
            Self::Integer(whole) => (0, whole as f64, i128::from(whole)),
            Self::Number(number) => (0, number, number as i128),
            Self::String(_) => (1, 0.0, 0),
            Self::Boolean(flag) => (2, 0.0, flag.into()),
        };
        match (self, other) {
            (Self::Integer(one), Self::Integer(other)) => one.cmp(other),
            (Self::String(one), Self::String(other)) => one.cmp(other),
            _ => {
                let (one, other) = (rank(self), rank(other));
                one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)).then(one.2.cmp(&other.2))
            }
        }
    }
}

impl IntoLua for Key<Vec<u8>> {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        Ok(match self {
            Self::Integer(whole) => Value::Integer(whole),
            Self::Number(number) => Value::Number(number),
            Self::String(bytes) => Value::String(lua.create_string(bytes)?),
            Self::Boolean(flag) => Value::Boolean(flag),
        })
    }
}

/// For API 1: the keys of `table` in order. Those past `after`, or all if that is nil.
pub fn keys_after(lua: &Lua, meter: &Meter, table: &Table, after: &Value) -> mlua::Result<Table> {
    let mut keys = Vec::new();
    table.for_each(|key: Value, _: Value| Key::of(&key).map(|key| keys.push(key)))?;
    let count = keys.len() as u64 + 2;
    meter.charge(count * (KEY_COST + COMPARISON_COST * u64::from(count.ilog2())))?;
    if !after.is_nil() {
        let after = Key::of(after)?;
        keys.retain(|key| key.compare(&after).is_gt());
    }
    keys.sort_unstable_by(Key::compare);
    lua.create_sequence_from(keys)
}
