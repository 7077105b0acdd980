//! Work on Lua's stack without mlua in between: the instruction count, and helpers for the functions
//! that scripts call most.
//!
//! A Lua error jumps over Rust's frames. So nothing that needs dropping may be alive during a call
//! that can raise one, and that includes every call that allocates.

use std::ffi::c_int;
use std::mem::offset_of;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, IntoLuaMulti, Lua, Value};

use super::runtime::Runtime;

const FUEL_OFFSET: usize = offset_of!(Runtime, meter.fuel);

/// Has the state count its instructions on the meter of `runtime`.
pub fn start_counting(lua: &Lua, runtime: &Rc<Runtime>) -> mlua::Result<()> {
    lua.set_app_data(Rc::clone(runtime));
    // SAFETY: the state now owns what the pointer points to, and no coroutine exists yet.
    unsafe {
        let fuel = Rc::as_ptr(runtime).byte_add(FUEL_OFFSET).cast();
        lua.exec_raw((), |state| lianlian_lua::count_instructions(state, fuel, on_fuel_spent))
    }
}

/// This is a bare hook. When one of mlua's own hooks fails, it clears the script's frame first,
/// which runs `__close` handlers while Lua is not counting: a loop in one would never end.
unsafe extern "C-unwind" fn on_fuel_spent(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: Lua leaves a hook room on the stack.
    unsafe { charge(state, 0) }
}

/// # Safety
/// `state` must be a thread of a sandbox, and the result must not outlive it.
#[inline]
pub unsafe fn runtime<'a>(state: *mut lua_State) -> &'a Runtime {
    // SAFETY: this undoes the step that `start_counting` took.
    unsafe { &*lianlian_lua::fuel(state).byte_sub(FUEL_OFFSET).cast() }
}

/// Raises an error if the charge goes past a limit. The meter knows which, so the error is only nil.
///
/// # Safety
/// `state` must be a running thread of a sandbox, with a free slot on its stack.
#[inline]
pub unsafe fn charge(state: *mut lua_State, instructions: u64) {
    // SAFETY: the sandbox owns its runtime, the slot takes the error, and `Overrun` needs no dropping.
    unsafe {
        if runtime(state).meter.try_charge(instructions).is_err() {
            ffi::lua_pushnil(state);
            ffi::lua_error(state);
        }
    }
}

/// Raises `message` at the line of the calling script.
///
/// # Safety
/// `state` must be running a C function.
pub unsafe fn raise(state: *mut lua_State, message: &str) -> ! {
    // SAFETY: Lua copies the message, and the two strings that are joined were just pushed.
    unsafe {
        ffi::luaL_where(state, 1);
        ffi::lua_pushlstring(state, message.as_ptr().cast(), message.len());
        ffi::lua_concat(state, 2);
        ffi::lua_error(state)
    }
}

/// Makes a Lua function of `body`, with these upvalues.
pub fn closure(lua: &Lua, body: ffi::lua_CFunction, upvalues: impl IntoLuaMulti) -> mlua::Result<Function> {
    // SAFETY: the stack holds only the upvalues.
    unsafe { lua.exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, body, ffi::lua_gettop(state))) }
}

/// Runs the function in the first upvalue as if the script had called it, so that its errors have
/// the usual name and line.
///
/// # Safety
/// That upvalue must be one of Lua's own C functions, and one that has no upvalues itself.
#[inline]
pub unsafe fn run_original(state: *mut lua_State) -> c_int {
    // SAFETY: the original reads no upvalue, so it can run in this call, on the same arguments.
    unsafe {
        match ffi::lua_tocfunction(state, ffi::lua_upvalueindex(1)) {
            Some(original) => original(state),
            None => 0,
        }
    }
}

/// Calls the function in the second upvalue with the arguments, and leaves its results in their place.
///
/// # Safety
/// `state` must be running a C function.
pub unsafe fn call_second_upvalue(state: *mut lua_State) -> c_int {
    // SAFETY: the function is put just under its arguments, and this frame holds nothing to drop.
    unsafe {
        let arguments = ffi::lua_gettop(state);
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(2));
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, arguments, ffi::LUA_MULTRET);
        ffi::luaL_checkstack(state, ffi::LUA_MINSTACK, std::ptr::null());
        ffi::lua_gettop(state)
    }
}

/// Whether `error` is what Lua raises when an allocation fails.
pub fn is_out_of_memory(lua: &Lua, error: &Value) -> bool {
    unsafe extern "C-unwind" fn raise_argument(state: *mut lua_State) -> c_int {
        // SAFETY: it is called with one argument, which is the error, and holds nothing to drop.
        unsafe { ffi::lua_error(state) }
    }
    match error {
        Value::Error(error) => {
            let mut root = &**error;
            while let mlua::Error::CallbackError { cause, .. } = root {
                root = cause;
            }
            matches!(root, mlua::Error::MemoryError(_))
        }
        // `pcall` hides the kind of an error, but Lua tells it again when the value is raised anew.
        Value::String(_) => {
            let mut status = ffi::LUA_OK;
            // SAFETY: the stack holds only the error, and the call is protected.
            let asked = unsafe {
                lua.exec_raw::<()>(error, |state| {
                    ffi::lua_pushcfunction(state, raise_argument);
                    ffi::lua_insert(state, 1);
                    status = ffi::lua_pcall(state, 1, 0, 0);
                })
            };
            asked.is_ok() && status == ffi::LUA_ERRMEM
        }
        _ => false,
    }
}
