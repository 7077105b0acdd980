//! Copies a script's `game.vars` out of Lua after each hook, and back in before the next.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;

use fnv::FnvHashSet;
use mlua::{Lua, LuaString, Table, Value};

use super::values::describe;
use crate::games::scripted::{Datum, Entries, VarsLedger};

/// A string counts as one entry, and as one more for every 16 bytes.
const MAX_ENTRIES: usize = 20_000;
const BYTES_PER_ENTRY: usize = 16;
const MAX_DEPTH: usize = 16;
/// Instructions charged for copying one entry out and in again.
const ENTRY_COST: u64 = 20;

/// For all the copies of `game.vars` that are held at one time.
pub const MAX_KEPT_BYTES: usize = 256 << 20;

/// Something in `game.vars` that cannot be copied.
pub struct NotPlain {
    /// The keys that lead to it, the innermost first.
    keys: Vec<Datum>,
    /// Ends the sentence "`game.vars.x` …".
    cause: String,
}

impl NotPlain {
    fn new(cause: impl Into<String>) -> Self {
        Self { keys: Vec::new(), cause: cause.into() }
    }

    pub fn message(&self) -> String {
        format!("`{}` {}", path(self.keys.iter().rev()), self.cause)
    }

    /// The name of the field of `game.vars` that holds it.
    pub fn field(&self) -> Option<String> {
        name(self.keys.last()?)
    }
}

impl From<mlua::Error> for NotPlain {
    fn from(error: mlua::Error) -> Self {
        Self::new(format!("cannot be read: {error}"))
    }
}

pub fn name(key: &Datum) -> Option<String> {
    let Datum::String(bytes) = key else { return None };
    Some(String::from_utf8_lossy(bytes).chars().take(40).collect())
}

/// As a script would write it.
pub fn path<'a>(keys: impl IntoIterator<Item = &'a Datum>) -> String {
    let mut path = String::new();
    for key in keys {
        path += &match (key, name(key)) {
            (_, Some(name)) => format!(".{name}"),
            (Datum::Integer(index), _) => format!("[{index}]"),
            _ => "[…]".into(),
        };
    }
    format!("game.vars{path}")
}

/// A key whose value differs between two tables.
pub fn changed_key<'a>(before: Option<&'a Entries>, after: Option<&'a Entries>) -> Option<&'a Datum> {
    let [before, after] = [before, after].map(|entries| entries.map_or(&[][..], |entries| entries));
    if before == after {
        return None;
    }
    let only_in = |one: &'a [(Datum, Datum)], other: &[(Datum, Datum)]| {
        one.iter().find(|entry| other.binary_search(entry).is_err())
    };
    only_in(after, before).or_else(|| only_in(before, after)).map(|(key, _)| key)
}

/// The `game.vars` of one script.
pub struct ScriptVars {
    game: Table,
    key: LuaString,
    /// The table that `game.vars` is whenever a hook starts.
    pub table: Table,
    contents: RefCell<Contents>,
    /// The inner tables that were last made for it.
    made_tables: RefCell<Tables>,
    /// Whether the last copy met any other table, and whether one after a move ever has.
    holds_foreign_table: Cell<bool>,
    moves_store_tables: Cell<bool>,
}

type Tables = FnvHashSet<*const c_void>;

/// What the table is known to hold.
enum Contents {
    Exactly(Option<Entries>),
    Unknown,
}

impl ScriptVars {
    pub fn install(lua: &Lua, game: &Table) -> mlua::Result<Self> {
        let (key, table) = (lua.create_string("vars")?, lua.create_table()?);
        game.raw_set(&key, &table)?;
        Ok(Self {
            game: game.clone(),
            key,
            table,
            contents: RefCell::new(Contents::Exactly(None)),
            made_tables: RefCell::default(),
            holds_foreign_table: Cell::new(false),
            moves_store_tables: Cell::new(false),
        })
    }

    /// Makes `game.vars` hold `entries`.
    pub fn restore(&self, lua: &Lua, entries: Option<&Entries>) -> mlua::Result<()> {
        if let Contents::Exactly(held) = &*self.contents.borrow()
            && held.as_ref().map_or(entries.is_none(), |held| entries.is_some_and(|entries| entries.is(held)))
        {
            return Ok(());
        }
        self.table.clear()?;
        self.table.set_metatable(None)?;
        let made = &mut self.made_tables.borrow_mut();
        made.clear();
        fill(lua, &self.table, entries.map_or(&[], |entries| entries), made)?;
        self.game.raw_set(&self.key, &self.table)?;
        self.contents.replace(Contents::Exactly(entries.cloned()));
        Ok(())
    }

    /// Notes that a hook which may change the table is about to run.
    pub fn forget(&self) {
        self.contents.replace(Contents::Unknown);
    }

    /// Notes that the last copy was made after a move.
    pub fn note_move(&self) {
        self.moves_store_tables.set(self.moves_store_tables.get() || self.holds_foreign_table.get());
    }

    /// Whether a move has been seen to put a table into `game.vars`. That table may be one of the script's
    /// constants, which a later move must not change, so it has to be copied after every move.
    pub fn moves_store_tables(&self) -> bool {
        self.moves_store_tables.get()
    }

    /// A copy of `game.vars`, and the work that it took. Each table that is the same as in `earlier` is
    /// shared with it, and the others are counted in `ledger`.
    pub fn copy(
        &self,
        earlier: Option<&Entries>,
        ledger: &VarsLedger,
    ) -> Result<(Option<Entries>, u64), NotPlain> {
        let table = match self.game.raw_get(&self.key)? {
            Value::Table(table) => table,
            other => return Err(NotPlain::new(format!("must stay a table, and is {}", describe(&other)))),
        };
        let (made_tables, met_foreign_table) = (&mut self.made_tables.borrow_mut(), table != self.table);
        let mut copier =
            Copier { entries: 0, open_tables: Vec::new(), ledger, made_tables, met_foreign_table };
        let entries = copier.table(&table, earlier)?;
        self.holds_foreign_table.set(copier.met_foreign_table);
        let entries = (!entries.is_empty()).then(|| copier.share(entries, earlier));
        // An inner table may be shared with the rest of the script. It is always rebuilt, so that a
        // game behaves the same whether or not it has just been copied.
        let has_inner_tables = entries
            .iter()
            .flat_map(|entries| entries.iter())
            .any(|(_, value)| matches!(value, Datum::Table(_)));
        if table == self.table && !has_inner_tables {
            self.contents.replace(Contents::Exactly(entries.clone()));
        }
        Ok((entries, copier.entries as u64 * ENTRY_COST))
    }
}

fn fill(lua: &Lua, table: &Table, entries: &[(Datum, Datum)], made: &mut Tables) -> mlua::Result<()> {
    for (key, value) in entries {
        table.raw_set(to_lua(lua, key, made)?, to_lua(lua, value, made)?)?;
    }
    Ok(())
}

fn to_lua(lua: &Lua, datum: &Datum, made: &mut Tables) -> mlua::Result<Value> {
    Ok(match datum {
        Datum::Integer(whole) => Value::Integer(*whole),
        Datum::Number(bits) => Value::Number(f64::from_bits(*bits)),
        Datum::String(bytes) => Value::String(lua.create_string(&**bytes)?),
        Datum::Boolean(flag) => Value::Boolean(*flag),
        Datum::Table(entries) => {
            let listed = entries
                .iter()
                .zip(1..)
                .take_while(|((key, _), index)| *key == Datum::Integer(*index))
                .count();
            let table = lua.create_table_with_capacity(listed, entries.len() - listed)?;
            made.insert(table.to_pointer());
            fill(lua, &table, entries, made)?;
            Value::Table(table)
        }
    })
}

struct Copier<'a> {
    ledger: &'a VarsLedger,
    entries: usize,
    /// The tables that are being copied, outermost first.
    open_tables: Vec<*const c_void>,
    /// Each is struck off when it is met, so that meeting it twice counts as meeting another.
    made_tables: &'a mut Tables,
    met_foreign_table: bool,
}

impl Copier<'_> {
    fn share(&self, entries: Vec<(Datum, Datum)>, earlier: Option<&Entries>) -> Entries {
        earlier
            .filter(|earlier| ***earlier == *entries)
            .cloned()
            .unwrap_or_else(|| self.ledger.store(entries))
    }

    /// `earlier` is the table that was in its place before the hook.
    fn table(&mut self, table: &Table, earlier: Option<&Entries>) -> Result<Vec<(Datum, Datum)>, NotPlain> {
        if table.has_metatable() {
            return Err(NotPlain::new("has a metatable, so it is not plain data"));
        }
        let mut entries = Vec::new();
        if table.is_empty() {
            return Ok(entries);
        }
        if self.open_tables.contains(&table.to_pointer()) {
            return Err(NotPlain::new("contains itself, so it is not plain data"));
        }
        if self.open_tables.len() == MAX_DEPTH {
            return Err(NotPlain::new(format!("is past the limit of {MAX_DEPTH} tables inside each other")));
        }
        self.open_tables.push(table.to_pointer());
        for entry in table.pairs::<Value, Value>() {
            let (key, value) = entry?;
            if !matches!(key, Value::Integer(_) | Value::Number(_) | Value::String(_) | Value::Boolean(_)) {
                return Err(NotPlain::new(format!(
                    "has {} as a key, so it is not plain data",
                    describe(&key)
                )));
            }
            let key = self.datum(&key, None)?;
            let earlier = earlier.filter(|_| value.is_table()).and_then(|earlier| earlier.table_at(&key));
            match self.entry(&value, earlier) {
                Ok(value) => entries.push((key, value)),
                Err(mut fault) => {
                    fault.keys.push(key);
                    return Err(fault);
                }
            }
        }
        self.open_tables.pop();
        entries.sort_unstable();
        Ok(entries)
    }

    fn entry(&mut self, value: &Value, earlier: Option<&Entries>) -> Result<Datum, NotPlain> {
        let datum = self.datum(value, earlier)?;
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            return Err(NotPlain::new(format!("takes `game.vars` past the limit of {MAX_ENTRIES} entries")));
        }
        Ok(datum)
    }

    fn datum(&mut self, value: &Value, earlier: Option<&Entries>) -> Result<Datum, NotPlain> {
        Ok(match value {
            Value::Integer(whole) => Datum::Integer(*whole),
            // Machines differ in the bits of a NaN.
            Value::Number(number) => {
                Datum::Number(if number.is_nan() { 0x7ff8 << 48 } else { number.to_bits() })
            }
            Value::Boolean(flag) => Datum::Boolean(*flag),
            Value::String(text) => {
                self.entries += text.as_bytes().len() / BYTES_PER_ENTRY;
                Datum::String(text.as_bytes().to_vec().into())
            }
            Value::Table(table) => {
                self.met_foreign_table |= !self.made_tables.remove(&table.to_pointer());
                let entries = self.table(table, earlier)?;
                Datum::Table(self.share(entries, earlier))
            }
            other => return Err(NotPlain::new(format!("is {}, which is not plain data", describe(other)))),
        })
    }
}
