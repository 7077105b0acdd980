//! Finds the variables in which a whole game keeps state outside `game.vars`, for `check`.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, c_int, c_void};
use std::hash::{DefaultHasher, Hash, Hasher};

use mlua::{Function, Lua, Table, Value, ffi};

use super::sources::{SourceLine, Sources};
use crate::problem::Problem;

/// What lies deeper in a variable, or beyond this many entries in all, is not looked at.
const MAX_DEPTH: usize = 12;
const MAX_ENTRIES: usize = 200_000;

/// A local that a function keeps, a global, or a field of `game`.
pub struct Variable {
    /// Differs whenever the variable or anything in it does.
    fingerprint: u64,
    /// A function that uses it.
    used_at: Option<SourceLine>,
}

/// By name, and by the address of whatever holds it.
pub type Variables = BTreeMap<(String, usize), Variable>;

/// The variables that `functions` can reach, and the fields of `games`.
pub fn find<'a>(
    lua: &Lua,
    sources: &Sources,
    functions: impl Iterator<Item = &'a Function>,
    games: &[&Table],
) -> mlua::Result<Variables> {
    let mut finder = Finder::new(lua, sources);
    for game in games {
        finder.skipped.insert(game.to_pointer());
        finder.skipped.insert(game.raw_get::<Value>("vars")?.to_pointer());
    }
    finder.waiting.extend(functions.cloned());
    let first_place = finder.waiting.first().and_then(|function| sources.place_of(function));
    for game in games {
        for (name, value) in named_fields(game)?.into_iter().filter(|(_, value)| !value.is_function()) {
            finder.note(format!("game.{name}"), game.to_pointer(), &value, first_place)?;
        }
    }
    while let Some(function) = finder.waiting.pop() {
        finder.visit(&function)?;
    }
    Ok(finder.found)
}

/// A warning for each variable that is new or has changed.
pub fn warn_of_changes(before: &Variables, now: &Variables, sources: &Sources) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for (key @ (name, _), variable) in now {
        if before.get(key).is_some_and(|earlier| earlier.fingerprint == variable.fingerprint) {
            continue;
        }
        let words: Vec<_> = match name.split_once('.') {
            Some((table, field)) => vec![table, ".", field],
            None => vec![name],
        };
        let first_mention = variable.used_at.and_then(|place| sources.mention(place.top_of_file(), &words));
        let warning = Problem::warning(format!("`{name}` keeps state outside `game.vars`")).with_help(
            "undo and the computer do not copy it, so keep it in `game.vars` unless it is only a cache"
                .to_owned(),
        );
        warnings.push(sources.locate(warning, first_mention.or(variable.used_at), 0));
    }
    warnings
}

struct Finder<'a> {
    lua: &'a Lua,
    sources: &'a Sources,
    found: Variables,
    waiting: Vec<Function>,
    /// Functions that have been visited, and tables that are not the script's own state.
    skipped: BTreeSet<*const c_void>,
    entries: usize,
}

impl<'a> Finder<'a> {
    fn new(lua: &'a Lua, sources: &'a Sources) -> Self {
        Self {
            lua,
            sources,
            found: Variables::new(),
            waiting: Vec::new(),
            skipped: BTreeSet::new(),
            entries: 0,
        }
    }

    fn visit(&mut self, function: &Function) -> mlua::Result<()> {
        // A function with no place belongs to the library.
        let Some(place) = self.sources.place_of(function) else { return Ok(()) };
        if !self.skipped.insert(function.to_pointer()) {
            return Ok(());
        }
        for number in 1.. {
            let Some((name, holder, value)) = upvalue(self.lua, function, number)? else { break };
            match value {
                Value::Table(globals) if name == "_ENV" => {
                    if self.skipped.insert(globals.to_pointer()) {
                        for (name, value) in named_fields(&globals)? {
                            self.note(name, globals.to_pointer(), &value, Some(place))?;
                        }
                    }
                }
                _ => self.note(name, holder, &value, Some(place))?,
            }
        }
        Ok(())
    }

    fn note(
        &mut self,
        name: String,
        holder: *const c_void,
        value: &Value,
        used_at: Option<SourceLine>,
    ) -> mlua::Result<()> {
        let key = (name, holder.addr());
        let is_ours = value.is_table() && self.skipped.contains(&value.to_pointer());
        if !is_ours && !self.found.contains_key(&key) {
            let fingerprint = hash_of((shallow(value), self.contents(value, 0, &mut BTreeSet::new())?));
            self.found.insert(key, Variable { fingerprint, used_at });
        }
        Ok(())
    }

    /// A sum over every entry of every table in `value`, so that their order does not matter.
    fn contents(
        &mut self,
        value: &Value,
        depth: usize,
        seen: &mut BTreeSet<*const c_void>,
    ) -> mlua::Result<u64> {
        let address = value.to_pointer();
        if self.skipped.contains(&address) || depth == MAX_DEPTH || !seen.insert(address) {
            return Ok(0);
        }
        let mut sum = 0_u64;
        match value {
            Value::Function(function) => self.waiting.push(function.clone()),
            Value::Table(table) => {
                for entry in table.pairs::<Value, Value>() {
                    let (key, inner) = entry?;
                    self.entries += 1;
                    if self.entries > MAX_ENTRIES {
                        break;
                    }
                    sum = sum.wrapping_add(hash_of((address, shallow(&key), shallow(&inner))));
                    sum = sum.wrapping_add(self.contents(&inner, depth + 1, seen)?);
                }
            }
            _ => {}
        }
        Ok(sum)
    }
}

fn named_fields(table: &Table) -> mlua::Result<Vec<(String, Value)>> {
    let mut fields = Vec::new();
    for entry in table.pairs::<Value, Value>().take(MAX_ENTRIES / 100) {
        if let (Value::String(name), value) = entry? {
            fields.push((name.to_string_lossy(), value));
        }
    }
    fields.sort_by(|one, other| one.0.cmp(&other.0));
    Ok(fields)
}

pub fn shallow(value: &Value) -> u64 {
    match value {
        Value::Boolean(flag) => hash_of(flag),
        Value::Integer(whole) => hash_of(whole),
        Value::Number(number) => hash_of(number.to_bits()),
        Value::String(text) => hash_of(&*text.as_bytes()),
        other => hash_of((other.type_name(), other.to_pointer())),
    }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The name, the address and the value of a function's upvalue. They are numbered from 1.
pub fn upvalue(
    lua: &Lua,
    function: &Function,
    number: c_int,
) -> mlua::Result<Option<(String, *const c_void, Value)>> {
    let (mut name, mut holder) = (std::ptr::null(), std::ptr::null_mut());
    // SAFETY: the stack holds only the function, which keeps the name alive.
    unsafe {
        let (_, value): (Value, Value) = lua.exec_raw(function, |lua| {
            name = ffi::lua_getupvalue(lua, 1, number);
            holder = ffi::lua_upvalueid(lua, 1, number);
        })?;
        Ok((!name.is_null())
            .then(|| (CStr::from_ptr(name).to_string_lossy().into_owned(), holder.cast_const(), value)))
    }
}
