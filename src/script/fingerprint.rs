//! A hash of all that some functions can reach. It has no addresses in it, so it can be compared
//! between two Lua states.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use mlua::{Function, Lua, Value};

use super::sources::Sources;
use super::strays::{shallow, upvalue};

pub fn of(lua: &Lua, sources: &Sources, functions: impl Iterator<Item = Function>) -> mlua::Result<u64> {
    let mut waiting: VecDeque<_> = functions.map(Value::Function).collect();
    // Tables and functions are numbered in the order in which they are met.
    let (mut numbers, mut hash) = (HashMap::new(), DefaultHasher::new());
    while let Some(value) = waiting.pop_front() {
        if !has_address(&value) {
            shallow(&value).hash(&mut hash);
            continue;
        }
        let next_number = numbers.len();
        let number = *numbers.entry(value.to_pointer()).or_insert(next_number);
        number.hash(&mut hash);
        match value {
            _ if number != next_number => {}
            Value::Table(table) => {
                let mut entries = table.pairs::<Value, Value>().collect::<mlua::Result<Vec<_>>>()?;
                entries.sort_by_cached_key(|(key, _)| (!has_address(key)).then(|| shallow(key)));
                entries.len().hash(&mut hash);
                waiting.extend(entries.into_iter().flat_map(<[Value; 2]>::from));
                waiting.push_back(table.metatable().map_or(Value::Nil, Value::Table));
            }
            Value::Function(function) => {
                // A function with no place belongs to the library.
                let Some(place) = sources.place_of(&function) else { continue };
                place.hash(&mut hash);
                for index in 1.. {
                    let Some((_, _, held)) = upvalue(lua, &function, index)? else { break };
                    waiting.push_back(held);
                }
            }
            // A coroutine cannot be looked into, so its address makes it differ from any other.
            other => shallow(&other).hash(&mut hash),
        }
    }
    Ok(hash.finish())
}

fn has_address(value: &Value) -> bool {
    matches!(value, Value::Table(_) | Value::Function(_) | Value::Thread(_))
}
