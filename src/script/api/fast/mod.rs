//! Fast paths for the methods that a whole game calls most. A search calls them millions of times.
//!
//! Each takes only the usual arguments, and works on Lua's stack directly. Given anything else, or a
//! call that is an error, it changes nothing and leaves the call to the ordinary method.

mod call;
mod methods;

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua};

use self::call::call;
use crate::script::raw;

/// These only show something, which no script can read back. In a search they do nothing.
const ONLY_SHOWN: [&str; 10] = [
    "set_goal",
    "set_counter",
    "set_meter",
    "message",
    "float",
    "callout",
    "burst",
    "shake",
    "sound",
    "show",
];

/// A function that does what `ordinary`, the method `name`, does.
pub(super) fn speed_up(
    lua: &Lua,
    name: &str,
    ordinary: Function,
    is_searching: bool,
) -> mlua::Result<Function> {
    macro_rules! reads {
        ($method:expr) => {{
            unsafe extern "C-unwind" fn body(lua: *mut lua_State) -> c_int {
                unsafe { call(lua, false, $method) }
            }
            body
        }};
    }
    macro_rules! writes {
        ($method:expr) => {{
            unsafe extern "C-unwind" fn body(lua: *mut lua_State) -> c_int {
                unsafe { call(lua, true, $method) }
            }
            body
        }};
    }
    let body: ffi::lua_CFunction = match name {
        "player" => reads!(methods::player),
        "opponent" => reads!(methods::opponent),
        "get" => reads!(methods::get),
        "count" => reads!(methods::count),
        "tiles" => reads!(methods::tiles),
        "empty_cells" => reads!(methods::empty_cells),
        "step" => reads!(methods::step),
        "around" => reads!(methods::around),
        "longest_line" => reads!(methods::longest_line),
        "flanked" => reads!(methods::flanked),
        "flanking_cells" => reads!(methods::flanking_cells),
        "set" => writes!(methods::set),
        "set_kind" => writes!(methods::set_kind),
        "remove" => writes!(methods::remove),
        "move" => writes!(methods::move_to),
        _ if is_searching && ONLY_SHOWN.contains(&name) => do_nothing,
        _ => return Ok(ordinary),
    };
    raw::closure(lua, body, (mlua::Nil, ordinary))
}

unsafe extern "C-unwind" fn do_nothing(_: *mut lua_State) -> c_int {
    0
}
