//! `game:try`, which lets a function change a copy of the game and then puts the real one back.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua};

use super::method::Impact::Reads;
use super::method::{Context, METHOD_COST, Method, Reply};
use crate::script::raw;
use crate::script::runtime::{Access, Held, Runtime};
use crate::script::values::describe;

pub(super) const TRY: &str = "try";
const MAX_DEPTH: usize = 16;

pub(super) const METHODS: &[Method] = &[Method::of_api_3(TRY, Reads, refuse)];

/// Says why a call could not be made. The calls that can are made by [`run`], since a script must not be
/// called while a method holds the game.
fn refuse(call: &mut Context) -> Reply {
    let given = call.arguments.any()?.unwrap_or(mlua::Nil);
    let cause = if !call.caller.shared.level.spec.is_whole_game() {
        "can be used only in a board game".into()
    } else if !given.is_function() {
        format!("needs a function, not {}", describe(&given))
    } else if call.runtime.set_aside.borrow().len() >= MAX_DEPTH {
        format!("is past the limit of {MAX_DEPTH} tries inside each other")
    } else {
        "cannot be used in a coroutine".into()
    };
    Err(cause.into())
}

/// `refusal` is the method's ordinary function.
pub(super) fn function(lua: &Lua, refusal: Function) -> mlua::Result<Function> {
    let guard = lua.create_table()?;
    guard.set_metatable(Some(lua.create_table_from([("__close", raw::closure(lua, finish, ())?)])?))?;
    raw::closure(lua, run, (guard, refusal))
}

/// Lends the scripts a copy of the game that they may change. Returns how many cells it has.
fn begin(runtime: &Runtime) -> Option<usize> {
    let copy = Held::copy_of(runtime.access.borrow().state()?);
    let (cells, mut set_aside) = (copy.board.topology().cell_count(), runtime.set_aside.borrow_mut());
    (set_aside.len() < MAX_DEPTH).then(|| {
        set_aside.push(runtime.access.replace(Access::Write(copy)));
        cells
    })
}

/// Its first upvalue is a value to be closed, which calls [`finish`] however the function ends. So an error
/// passes through here with its line and its stack. A coroutine that fails closes nothing, and is refused.
unsafe extern "C-unwind" fn run(lua: *mut lua_State) -> c_int {
    // SAFETY: at most one more value is on the stack, and nothing that needs dropping is alive during a call
    // into Lua. The guard is in its last place before it is marked.
    unsafe {
        let is_main_thread = ffi::lua_pushthread(lua) == 1;
        ffi::lua_pop(lua, 1);
        let is_usual =
            ffi::lua_type(lua, 1) == ffi::LUA_TTABLE && ffi::lua_type(lua, 2) == ffi::LUA_TFUNCTION;
        let Some(cells) = (is_main_thread && is_usual).then(|| begin(raw::runtime(lua))).flatten() else {
            return raw::call_second_upvalue(lua);
        };
        // From `game, function, ...` to `guard, function, game, ...`.
        ffi::lua_pushvalue(lua, 1);
        ffi::lua_insert(lua, 3);
        ffi::lua_copy(lua, ffi::lua_upvalueindex(1), 1);
        ffi::lua_toclose(lua, 1);
        raw::charge(lua, 2 * METHOD_COST + cells as u64);
        ffi::lua_call(lua, ffi::lua_gettop(lua) - 2, ffi::LUA_MULTRET);
        ffi::lua_gettop(lua) - 1
    }
}

unsafe extern "C-unwind" fn finish(lua: *mut lua_State) -> c_int {
    // SAFETY: only a sandbox has this function.
    let runtime = unsafe { raw::runtime(lua) };
    if let Some(before) = runtime.set_aside.borrow_mut().pop() {
        runtime.access.replace(before);
    }
    0
}
