//! The `math` functions that would differ between systems or runs.

use std::rc::Rc;

use mlua::{Function, Lua, Table, Value};

use super::native::native;
use crate::script::runtime::Runtime;
use crate::script::values::whole_number;

/// The C library's results differ in the last digit between systems; `libm`'s do not.
pub fn functions(lua: &Lua, runtime: &Rc<Runtime>) -> mlua::Result<Table> {
    let unary = |function: fn(f64) -> f64| native(lua, runtime, move |_, _, x: f64| Ok(function(x)));
    let atan = |_: &Lua, _: &Runtime, (y, x): (f64, Option<f64>)| Ok(libm::atan2(y, x.unwrap_or(1.0)));
    let log = |_: &Lua, _: &Runtime, (x, base): (f64, Option<f64>)| {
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
        ("atan", native(lua, runtime, atan)?),
        ("log", native(lua, runtime, log)?),
        ("random", native(lua, runtime, random)?),
    ])
}

fn random(
    _: &Lua,
    runtime: &Runtime,
    (first, second): (Option<Value>, Option<Value>),
) -> mlua::Result<Value> {
    let fail = |cause: String| mlua::Error::runtime(format!("`math.random` {cause}"));
    let whole = |value: &Value| whole_number(value).ok_or_else(|| fail("takes whole numbers".into()));
    let mut access = runtime.access.borrow_mut();
    access.check_may_draw().map_err(fail)?;
    let (low, high) = match (first.as_ref().map(whole).transpose()?, second.as_ref().map(whole).transpose()?)
    {
        (None, _) => {
            const STEPS: i64 = 1 << 53;
            let step = access.draw(0..=STEPS - 1, |rng| (rng.next_u64() >> 11) as i64).map_err(fail)?;
            return Ok(Value::Number(step as f64 / STEPS as f64));
        }
        (Some(0), None) => (i64::MIN, i64::MAX),
        (Some(high), None) => (1, high),
        (Some(low), Some(high)) => (low, high),
    };
    if low > high {
        return Err(fail(format!("has nothing to pick from {low} to {high}")));
    }
    access.draw(low..=high, |rng| rng.between(low, high)).map(Value::Integer).map_err(fail)
}

/// API 2's `math.random`, which also takes numbers that are written as strings, as plain Lua does.
pub fn lenient_random(lua: &Lua, runtime: &Rc<Runtime>) -> mlua::Result<Function> {
    native(lua, runtime, |lua, runtime, (first, second): (Option<Value>, Option<Value>)| {
        let as_number = |value: Value| match value {
            Value::String(_) => {
                lua.coerce_integer(value.clone()).ok().flatten().map_or(value, Value::Integer)
            }
            other => other,
        };
        random(lua, runtime, (first.map(as_number), second.map(as_number)))
    })
}
