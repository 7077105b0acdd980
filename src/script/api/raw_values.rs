//! Reads values straight from Lua's stack, where speed matters.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

/// # Safety
/// There must be a value at `index`.
#[inline]
pub(super) unsafe fn integer_at(lua: *mut lua_State, index: c_int) -> Option<i64> {
    // SAFETY: both calls only read that value.
    unsafe {
        (ffi::lua_isinteger(lua, index) != 0).then(|| ffi::lua_tointegerx(lua, index, std::ptr::null_mut()))
    }
}

/// # Safety
/// There must be a value at `index`, and the result must not outlive its place on the stack.
#[inline]
pub(super) unsafe fn bytes_at<'a>(lua: *mut lua_State, index: c_int) -> Option<&'a [u8]> {
    // SAFETY: the value is a string, so Lua gives its own bytes and their length, and converts nothing.
    unsafe {
        if ffi::lua_type(lua, index) != ffi::LUA_TSTRING {
            return None;
        }
        let mut length = 0;
        let start = ffi::lua_tolstring(lua, index, &mut length);
        Some(std::slice::from_raw_parts(start.cast(), length))
    }
}

/// The row and column of a plain table that has them as integers, by name or as a pair.
///
/// # Safety
/// `index` must be the positive index of a table. The stack must have two free slots, and may be left
/// that much higher.
#[inline]
pub(super) unsafe fn coordinates_at(lua: *mut lua_State, index: c_int) -> Option<(i64, i64)> {
    // SAFETY: the table has no metatable, so reading it runs no script.
    unsafe {
        if ffi::lua_getmetatable(lua, index) != 0 {
            return None;
        }
        if ffi::lua_getfield(lua, index, c"row".as_ptr()) == ffi::LUA_TNIL {
            ffi::lua_pop(lua, 1);
            ffi::lua_rawgeti(lua, index, 1);
            ffi::lua_rawgeti(lua, index, 2);
        } else {
            ffi::lua_getfield(lua, index, c"col".as_ptr());
        }
        integer_at(lua, -2).zip(integer_at(lua, -1))
    }
}
