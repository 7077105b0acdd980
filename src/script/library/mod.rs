//! The standard library as scripts see it. `all_versions.lua` builds it from Lua's own and from the Rust
//! functions here, and `current.lua` completes it.
//!
//! Stored replays depend on everything that it does, down to the wording of its errors.

mod lists;
mod math;
mod native;
mod order;
mod patterns;
mod traversal;
mod word_size;

use std::ffi::c_int;
use std::rc::Rc;
use std::sync::OnceLock;

use mlua::chunk::ChunkMode;
use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, LuaString, Table, Value};

pub use self::native::native;
pub use self::order::{Key, UNORDERED_KEYS};
use self::patterns::Search;
use super::budget::Overrun;
use super::raw;
use super::runtime::Runtime;
use super::values::error_cause;
use crate::level::Api;

pub struct Library {
    pub runtime: Rc<Runtime>,
    /// The Rust functions that the library's Lua is given.
    pub natives: Table,
    /// The parts of `all_versions.lua` that a version may build on.
    pub common: Table,
    /// Lua's own metatable of strings, which each script gets a copy of.
    strings: Table,
    make_globals: Function,
}

impl Library {
    pub fn install(lua: &Lua, runtime: &Rc<Runtime>) -> mlua::Result<Self> {
        static BYTECODE: Bytecode = OnceLock::new();
        word_size::install(lua)?;
        let natives = natives(lua, runtime)?;
        let (strings, make_globals, common) =
            load(lua, &BYTECODE, include_str!("all_versions.lua"))?.call(&natives)?;
        Ok(Self { runtime: Rc::clone(runtime), natives, common, strings, make_globals })
    }

    /// New globals for one script, with the `additions` of its version. Its `require` calls
    /// `compile_module` with a path and those globals.
    pub fn globals(&self, additions: &Table, compile_module: Function) -> mlua::Result<Table> {
        self.make_globals.call((additions, compile_module))
    }

    /// The metatable of strings for the script with these globals. API 1 hides it from scripts.
    pub fn string_metatable(&self, lua: &Lua, api: Api, globals: &Table) -> mlua::Result<Table> {
        let metatable = lua.create_table_with_capacity(0, 16)?;
        self.strings.for_each(|key: Value, value: Value| metatable.raw_set(key, value))?;
        metatable.raw_set("__index", globals.raw_get::<Value>("string")?)?;
        if api >= Api::V2 {
            metatable.raw_set("__metatable", mlua::Nil)?;
        }
        Ok(metatable)
    }

    /// What the API since version 2 adds to the library that all versions have.
    pub fn current_additions(&self, lua: &Lua) -> mlua::Result<Table> {
        static BYTECODE: Bytecode = OnceLock::new();
        let key_cache = lua.create_table()?;
        key_cache.set_metatable(Some(lua.create_table_from([("__mode", "k")])?))?;
        let original_setmetatable: Function = lua.globals().raw_get("setmetatable")?;
        for (name, function) in [
            ("adapt", lua.create_function(adapt)?),
            ("pairs", raw::closure(lua, traversal::pairs, &key_cache)?),
            ("next", raw::closure(lua, traversal::next, &key_cache)?),
            ("random", math::lenient_random(lua, &self.runtime)?),
            ("setmetatable", raw::closure(lua, setmetatable, original_setmetatable)?),
        ] {
            self.natives.raw_set(name, function)?;
        }
        self.natives.raw_set("table", lists::functions(lua, &self.common.raw_get("table")?)?)?;
        let loaded: Table = lua.named_registry_value("_LOADED")?;
        load(lua, &BYTECODE, include_str!("current.lua"))?.call((&self.natives, &self.common, loaded))
    }
}

pub type Bytecode = OnceLock<Result<Vec<u8>, String>>;

/// Compiles `source` only once, because every undo and every replay starts a new Lua state. It is
/// stripped, so that errors point at the script's line and not at the library's.
pub fn load(lua: &Lua, bytecode: &Bytecode, source: &str) -> mlua::Result<Function> {
    let compile = || lua.load(source).into_function().map(|function| function.dump(true));
    let bytecode = bytecode.get_or_init(|| compile().map_err(|error| error.to_string()));
    let bytecode = bytecode.as_deref().map_err(mlua::Error::runtime)?;
    lua.load(bytecode).set_mode(ChunkMode::Binary).into_function()
}

/// A function that runs the C function `original` on what `prepare` makes of the arguments, as if the
/// script had called it. `original` may have one upvalue, as the wrappers in `word_size.rs` do.
fn adapt(lua: &Lua, (original, prepare): (Function, Function)) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn run(state: *mut lua_State) -> c_int {
        // SAFETY: `adapt` made this closure: its second upvalue is `prepare`, and its first is the one that
        // the C function in its third expects.
        unsafe {
            raw::call_second_upvalue(state);
            ffi::lua_tocfunction(state, ffi::lua_upvalueindex(3)).map_or(0, |original| original(state))
        }
    }
    // SAFETY: the stack holds `prepare` and `original`. The upvalue that `original` expects goes first.
    unsafe {
        lua.exec_raw((prepare, original), |state| {
            if ffi::lua_getupvalue(state, 2, 1).is_null() {
                ffi::lua_pushnil(state);
            }
            ffi::lua_insert(state, 1);
            ffi::lua_pushcclosure(state, run, 3);
        })
    }
}

unsafe extern "C-unwind" fn setmetatable(state: *mut lua_State) -> c_int {
    const REFUSAL: &str =
        "`__gc` and `__mode` depend on when memory is collected, which differs from run to run";
    // SAFETY: the metatable is checked to be a table before it is read. The first upvalue is Lua's own
    // `setmetatable`, and nothing here needs dropping.
    unsafe {
        if ffi::lua_istable(state, 2) != 0 {
            for name in [c"__gc", c"__mode"] {
                ffi::lua_pushstring(state, name.as_ptr());
                if ffi::lua_rawget(state, 2) != ffi::LUA_TNIL {
                    raw::raise(state, REFUSAL);
                }
                ffi::lua_pop(state, 1);
            }
        }
        raw::run_original(state)
    }
}

/// The functions that `all_versions.lua` and each version are given.
fn natives(lua: &Lua, runtime: &Rc<Runtime>) -> mlua::Result<Table> {
    let metafield = |_: &Lua, _: &Runtime, (table, name): (Table, LuaString)| {
        table.metatable().map_or(Ok(Value::Nil), |meta| meta.raw_get(name))
    };
    let print = |lua: &Lua, runtime: &Runtime, text: LuaString| {
        runtime.log.print(|| runtime.sources.borrow().running_line(lua), &text.as_bytes());
        Ok(())
    };
    let natives = lua.create_table_from([
        ("charge", native(lua, runtime, |_, runtime, count: u64| runtime.meter.charge(count))?),
        ("metafield", native(lua, runtime, metafield)?),
        ("caught", native(lua, runtime, caught)?),
        ("search", native(lua, runtime, search)?),
        ("print", native(lua, runtime, print)?),
        (
            "module_path",
            native(lua, runtime, |_, _, name: LuaString| {
                Ok(crate::content::module_path(&name.to_string_lossy()))
            })?,
        ),
    ])?;
    natives.raw_set("math", math::functions(lua, runtime)?)?;
    Ok(natives)
}

/// What `pcall` hands to a script for an error, unless no script may catch it.
fn caught(lua: &Lua, runtime: &Runtime, error: Value) -> mlua::Result<Value> {
    // Making an error walks the stack.
    runtime.meter.charge(600)?;
    if raw::is_out_of_memory(lua, &error) {
        return Err(mlua::Error::runtime(runtime.meter.stop(Overrun::Memory)));
    }
    match error {
        Value::Error(error) => lua.create_string(error_cause(&error)).map(Value::String),
        other => Ok(other),
    }
}

/// Charges for a search before Lua makes it. Faulty arguments are left for Lua to report.
fn search(lua: &Lua, runtime: &Runtime, arguments: (LuaString, Value, Value, Value)) -> mlua::Result<()> {
    let (function, subject, pattern, start) = arguments;
    let Some((subject, pattern)) = lua.coerce_string(subject)?.zip(lua.coerce_string(pattern)?) else {
        return Ok(());
    };
    let (subject, pattern, limit) = (subject.as_bytes(), pattern.as_bytes(), runtime.meter.left());
    let start = match lua.coerce_integer(start)?.unwrap_or(1) {
        from_end @ ..0 => (subject.len() as i64).saturating_add(from_end).max(0),
        from_start => (from_start - 1).max(0),
    };
    let start = usize::try_from(start).unwrap_or(usize::MAX);
    let cost = |search| patterns::cost(&subject, &pattern, start, search, limit);
    runtime.meter.charge(match &*function.as_bytes() {
        b"find" if !patterns::is_plain(&pattern) => cost(Search::First),
        b"match" => cost(Search::First),
        b"gsub" => cost(Search::Every),
        b"gmatch" => cost(Search::EveryUnanchored),
        _ => patterns::plain_cost(&subject, &pattern, start, limit),
    })
}
