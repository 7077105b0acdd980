//! Makes a Lua function of a Rust one.

use std::rc::Rc;

use mlua::{Function, Lua};

use crate::script::runtime::Runtime;

/// What a call into Rust costs, in instructions.
const CALL_COST: u64 = 20;

pub fn native<A: mlua::FromLuaMulti, R: mlua::IntoLuaMulti>(
    lua: &Lua,
    runtime: &Rc<Runtime>,
    body: impl Fn(&Lua, &Runtime, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function> {
    let runtime = Rc::clone(runtime);
    lua.create_function(move |lua, arguments| {
        runtime.meter.charge(CALL_COST)?;
        body(lua, &runtime, arguments)
    })
}
