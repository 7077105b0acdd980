//! Makes the string library work as it does on a 64-bit Linux, whatever the size of C's types.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, Table};

use crate::script::raw;

/// Changes the state's own `string` table, from which every script's is copied.
pub fn install(lua: &Lua) -> mlua::Result<()> {
    let wrappers: [(&str, ffi::lua_CFunction); 8] = [
        ("sub", with_start_in_range::<2>),
        ("byte", with_start_in_range::<2>),
        ("find", with_start_in_range::<3>),
        ("match", with_start_in_range::<3>),
        ("gmatch", with_start_in_range::<3>),
        ("pack", with_wide_format),
        ("packsize", with_wide_format),
        ("unpack", unpack),
    ];
    let string: Table = lua.globals().raw_get("string")?;
    for (name, wrapper) in wrappers {
        string.raw_set(name, raw::closure(lua, wrapper, string.raw_get::<Function>(name)?)?)?;
    }
    Ok(())
}

unsafe extern "C-unwind" fn with_start_in_range<const ARGUMENT: c_int>(state: *mut lua_State) -> c_int {
    // SAFETY: `install` made this closure around one of Lua's own string functions.
    unsafe {
        clamp_start(state, ARGUMENT);
        raw::run_original(state)
    }
}

unsafe extern "C-unwind" fn with_wide_format(state: *mut lua_State) -> c_int {
    // SAFETY: `install` made this closure around one of Lua's own string functions.
    unsafe {
        widen_format(state);
        raw::run_original(state)
    }
}

unsafe extern "C-unwind" fn unpack(state: *mut lua_State) -> c_int {
    // SAFETY: `install` made this closure around one of Lua's own string functions.
    unsafe {
        clamp_start(state, 3);
        with_wide_format(state)
    }
}

/// Lua casts a starting position to `size_t`. With 32 bits that can give 0, and Lua then reads the
/// byte before the string. The position that is put in its place is past the end of any string too.
///
/// # Safety
/// `state` must be running a C function.
unsafe fn clamp_start(state: *mut lua_State, argument: c_int) {
    const FARTHEST: i64 = i32::MAX as i64;
    // SAFETY: a missing argument reads as 0, so only one that is there is replaced.
    unsafe {
        if ffi::lua_tointegerx(state, argument, std::ptr::null_mut()) > FARTHEST {
            ffi::lua_pushinteger(state, FARTHEST);
            ffi::lua_replace(state, argument);
        }
    }
}

/// Gives a size of 8 to each option of a `string.pack` format that would take its size from C.
///
/// # Safety
/// `state` must be running a C function.
unsafe fn widen_format(state: *mut lua_State) {
    // SAFETY: the format stays on the stack until it is replaced, and the buffer belongs to Lua.
    unsafe {
        if ffi::lua_type(state, 1) != ffi::LUA_TSTRING {
            return;
        }
        let mut length = 0;
        let format =
            std::slice::from_raw_parts(ffi::lua_tolstring(state, 1, &mut length).cast::<u8>(), length);
        let mut buffer = std::mem::MaybeUninit::<ffi::luaL_Buffer>::uninit();
        ffi::luaL_buffinit(state, buffer.as_mut_ptr());
        for (index, option) in format.iter().enumerate() {
            let has_size = format.get(index + 1).is_some_and(u8::is_ascii_digit);
            // The space keeps a stray digit from becoming part of the size.
            let wide: &[u8] = match option {
                b'l' => b"i8 ",
                b'L' | b'T' => b"I8 ",
                b's' if !has_size => b"s8",
                _ => std::slice::from_ref(option),
            };
            ffi::luaL_addlstring(buffer.as_mut_ptr(), wide.as_ptr().cast(), wide.len());
        }
        ffi::luaL_pushresult(buffer.as_mut_ptr());
        ffi::lua_replace(state, 1);
    }
}
