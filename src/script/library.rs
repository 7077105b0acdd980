//! The parts of the scripts' standard library that are written in Rust. `prelude.lua` has the rest.

use std::rc::Rc;
use std::sync::OnceLock;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaString, Table, Value};

use super::budget::Overrun;
use super::patterns::{self, Search};
use super::sandbox::Host;
use super::{api, diagnose, order};

/// What a call into Rust costs, in instructions.
const CALL_COST: u64 = 20;
/// Lua's own words when an allocation fails.
pub const OUT_OF_MEMORY: &str = "not enough memory";

/// Returns the metatable of strings, and a function that makes one script's globals.
pub fn install(lua: &Lua, host: &Rc<Host>) -> mlua::Result<(Table, Function)> {
    // Compiled once, because every undo and every replay starts a new Lua state. It is stripped so
    // that errors point at the script's line and not at ours.
    static PRELUDE: OnceLock<Result<Vec<u8>, String>> = OnceLock::new();
    let compile = || lua.load(include_str!("prelude.lua")).into_function().map(|prelude| prelude.dump(true));
    let bytecode = PRELUDE
        .get_or_init(|| compile().map_err(|error| error.to_string()))
        .as_ref()
        .map_err(mlua::Error::runtime)?;
    lua.load(bytecode.as_slice()).set_mode(ChunkMode::Binary).call(natives(lua, host)?)
}

fn native<A: mlua::FromLuaMulti, R: mlua::IntoLuaMulti>(
    lua: &Lua,
    host: &Rc<Host>,
    body: impl Fn(&Lua, &Host, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function> {
    let host = Rc::clone(host);
    lua.create_function(move |lua, arguments| {
        host.meter.charge(CALL_COST)?;
        body(lua, &host, arguments)
    })
}

fn natives(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let keys_after = |lua: &Lua, host: &Host, (table, after): (Table, Value)| {
        order::keys_after(lua, &host.meter, &table, &after)
    };
    let metafield = |_: &Lua, _: &Host, (table, name): (Table, LuaString)| {
        table.metatable().map_or(Ok(Value::Nil), |meta| meta.raw_get(name))
    };
    let print = |lua: &Lua, host: &Host, text: LuaString| {
        host.log.print(|| host.sources.borrow().running_line(lua), &text.as_bytes());
        Ok(())
    };
    let natives = lua.create_table_from([
        ("charge", native(lua, host, |_, host, count: u64| host.meter.charge(count))?),
        ("keys_after", native(lua, host, keys_after)?),
        ("metafield", native(lua, host, metafield)?),
        ("caught", native(lua, host, caught)?),
        ("search", native(lua, host, search)?),
        ("print", native(lua, host, print)?),
        (
            "module_path",
            native(lua, host, |_, _, name: LuaString| {
                Ok(crate::content::module_path(&name.to_string_lossy()))
            })?,
        ),
    ])?;
    natives.raw_set("math", math(lua, host)?)?;
    Ok(natives)
}

/// What `pcall` hands to a script for an error, unless no script may catch it.
fn caught(lua: &Lua, host: &Host, error: Value) -> mlua::Result<Value> {
    // Making an error walks the stack.
    host.meter.charge(600)?;
    let error = match error {
        Value::Error(error) => Value::String(lua.create_string(diagnose::cause(&error))?),
        other => other,
    };
    match &error {
        Value::String(text) if *text == OUT_OF_MEMORY => Err(host.meter.stop(Overrun::Memory)),
        _ => Ok(error),
    }
}

/// Charges for a search before Lua makes it. Faulty arguments are left for Lua to report.
fn search(lua: &Lua, host: &Host, arguments: (LuaString, Value, Value, Value)) -> mlua::Result<()> {
    let (function, subject, pattern, start) = arguments;
    let Some((subject, pattern)) = lua.coerce_string(subject)?.zip(lua.coerce_string(pattern)?) else {
        return Ok(());
    };
    let (subject, pattern, limit) = (subject.as_bytes(), pattern.as_bytes(), host.meter.left());
    let start = match lua.coerce_integer(start)?.unwrap_or(1) {
        from_end @ ..0 => (subject.len() as i64).saturating_add(from_end).max(0),
        from_start => (from_start - 1).max(0),
    };
    let start = usize::try_from(start).unwrap_or(usize::MAX);
    let cost = |search| patterns::cost(&subject, &pattern, start, search, limit);
    host.meter.charge(match &*function.as_bytes() {
        b"find" if !patterns::is_plain(&pattern) => cost(Search::First),
        b"match" => cost(Search::First),
        b"gsub" => cost(Search::Every),
        b"gmatch" => cost(Search::EveryUnanchored),
        _ => patterns::plain_cost(&subject, &pattern, start, limit),
    })
}

/// The C library's results differ in the last digit between systems; `libm`'s do not.
fn math(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let unary = |function: fn(f64) -> f64| native(lua, host, move |_, _, x: f64| Ok(function(x)));
    let atan = |_: &Lua, _: &Host, (y, x): (f64, Option<f64>)| Ok(libm::atan2(y, x.unwrap_or(1.0)));
    let log = |_: &Lua, _: &Host, (x, base): (f64, Option<f64>)| {
        Ok(match base {
            None => libm::log(x),
            Some(2.0) => libm::log2(x),
            Some(10.0) => libm::log10(x),
            Some(base) => libm::log(x) / libm::log(base),
        })
    };
    lua.create_table_from([
        ("sin", unary(libm::sin)?),
        ("cos", unary(libm::cos)?),
        ("tan", unary(libm::tan)?),
        ("asin", unary(libm::asin)?),
        ("acos", unary(libm::acos)?),
        ("exp", unary(libm::exp)?),
        ("atan", native(lua, host, atan)?),
        ("log", native(lua, host, log)?),
        ("random", native(lua, host, random)?),
    ])
}

fn random(_: &Lua, host: &Host, (first, second): (Option<Value>, Option<Value>)) -> mlua::Result<Value> {
    let fail = |cause: String| mlua::Error::runtime(format!("`math.random` {cause}"));
    let whole = |value: &Value| api::whole_number(value).ok_or_else(|| fail("takes whole numbers".into()));
    let mut access = host.access.borrow_mut();
    let rng = access.rng().map_err(fail)?;
    let (low, high) = match (first.as_ref().map(whole).transpose()?, second.as_ref().map(whole).transpose()?)
    {
        (None, _) => return Ok(Value::Number((rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64)),
        (Some(0), None) => (i64::MIN, i64::MAX),
        (Some(high), None) => (1, high),
        (Some(low), Some(high)) => (low, high),
    };
    if low > high {
        return Err(fail(format!("has nothing to pick from {low} to {high}")));
    }
    Ok(Value::Integer(rng.between(low, high)))
}
