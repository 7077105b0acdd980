//! Counts a Lua state's instructions.
//!
//! This is a bare C hook. When one of mlua's own hooks fails, it clears the script's frame first,
//! which runs `__close` handlers while Lua is not counting: a loop in one would never end.

use std::ffi::c_int;
use std::rc::Rc;

use mlua::{Lua, ffi};

use super::sandbox::Host;

/// Instructions between two looks at the budget. It is short because comparing two huge strings is
/// one instruction, and can take a quarter of a second.
const STRIDE: c_int = 8;

pub fn install(lua: &Lua, host: &Rc<Host>) -> mlua::Result<()> {
    lua.set_app_data(Rc::clone(host));
    // SAFETY: the extra space holds one pointer and mlua leaves it alone. No coroutine exists yet,
    // and each will inherit both the pointer and the hook. The state now owns what it points to.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_getextraspace(state).cast::<*const Host>().write(Rc::as_ptr(host));
            ffi::lua_sethook(state, Some(count), ffi::LUA_MASKCOUNT, STRIDE);
        })
    }
}

unsafe extern "C-unwind" fn count(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: `install` stored the pointer. Lua leaves a hook room on the stack, and nothing here is
    // waiting to be dropped when `lua_error` jumps out.
    unsafe {
        let host = &*ffi::lua_getextraspace(state).cast::<*const Host>().read();
        if !host.meter.allows(STRIDE as u64) {
            // From here on every instruction fails, or `__close` handlers could go on making more.
            ffi::lua_sethook(state, Some(count), ffi::LUA_MASKCOUNT, 1);
            ffi::lua_pushnil(state);
            ffi::lua_error(state);
        }
    }
}
