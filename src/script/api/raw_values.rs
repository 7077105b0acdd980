//! Reads values straight from Lua's stack, for the fast paths.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

pub(super) unsafe fn has_metatable(lua: *mut lua_State, index: c_int) -> bool {
    unsafe {
        let has_one = ffi::lua_getmetatable(lua, index) != 0;
        if has_one {
            ffi::lua_pop(lua, 1);
        }
        has_one
    }
}

pub(super) unsafe fn integer_at(lua: *mut lua_State, index: c_int) -> Option<i64> {
    unsafe {
        (ffi::lua_isinteger(lua, index) != 0).then(|| ffi::lua_tointegerx(lua, index, std::ptr::null_mut()))
    }
}

/// # Safety
/// The result must not outlive the string's place on the stack.
pub(super) unsafe fn bytes_at<'a>(lua: *mut lua_State, index: c_int) -> Option<&'a [u8]> {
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
/// `index` must be the positive index of a table, and the stack must have two free slots.
#[inline]
pub(super) unsafe fn coordinates_at(lua: *mut lua_State, index: c_int) -> Option<(i64, i64)> {
    unsafe {
        if has_metatable(lua, index) {
            return None;
        }
        if ffi::lua_getfield(lua, index, c"row".as_ptr()) == ffi::LUA_TNIL {
            ffi::lua_pop(lua, 1);
            ffi::lua_rawgeti(lua, index, 1);
            ffi::lua_rawgeti(lua, index, 2);
        } else {
            ffi::lua_getfield(lua, index, c"col".as_ptr());
        }
        let found = integer_at(lua, -2).zip(integer_at(lua, -1));
        ffi::lua_pop(lua, 2);
        found
    }
}
