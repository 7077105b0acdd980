//! Lua 5.4 for `mlua` to link to, with the few things that Lianlian's sandbox cannot do through
//! Lua's API. `lianlian.h` is the C side.

mod floats;
pub mod plain;

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_void};

use mlua_sys::{LUA_MASKCOUNT, lua_Hook, lua_State, lua_getextraspace, lua_sethook, lua_topointer};

/// A bit of the hook mask that Lua does not use. It is `USES_FUEL` in `lianlian.h`.
const MASK_FUEL: c_int = 1 << 7;

thread_local! {
    static PORTABLE_MATH: Cell<bool> = const { Cell::new(false) };
}

unsafe extern "C" {
    fn lianlian_take_new_keys(table: *const c_void) -> c_int;
}

/// Takes one from `fuel` before each instruction, and calls `on_empty` if that leaves none. Later
/// coroutines share the same fuel. The pointer is kept in the state's extra space.
///
/// # Safety
/// `state` must be a main thread, and `fuel` must stay valid for as long as it runs Lua code.
pub unsafe fn count_instructions(state: *mut lua_State, fuel: *const Cell<i64>, on_empty: lua_Hook) {
    // SAFETY: the extra space is as large and as aligned as a pointer, and the hook's fuel is in place
    // before it is set.
    unsafe {
        lua_getextraspace(state).cast::<*const Cell<i64>>().write(fuel);
        lua_sethook(state, Some(on_empty), LUA_MASKCOUNT | MASK_FUEL, 1);
    }
}

/// The pointer that [`count_instructions`] was given.
///
/// # Safety
/// `state` must be a thread of a state that it was called for.
#[inline]
pub unsafe fn fuel(state: *mut lua_State) -> *const Cell<i64> {
    // SAFETY: `count_instructions` wrote it there, and Lua copies the extra space into each new thread.
    unsafe { lua_getextraspace(state).cast::<*const Cell<i64>>().read() }
}

/// Whether a table has gained a key since the last time that this was asked. It is true the first time.
///
/// # Safety
/// There must be a table at `index`.
#[inline]
pub unsafe fn take_new_keys(state: *mut lua_State, index: c_int) -> bool {
    // SAFETY: for a table, `lua_topointer` gives Lua's own `Table`, which is what the C side takes.
    unsafe { lianlian_take_new_keys(lua_topointer(state, index)) != 0 }
}

/// Chooses, for Lua code on this thread, between the system's own `^` and spelling of NaN, and
/// ones that are the same everywhere.
#[inline]
pub fn set_portable_math(portable: bool) {
    PORTABLE_MATH.set(portable);
}

#[unsafe(no_mangle)]
extern "C" fn lianlian_pow(base: f64, exponent: f64) -> f64 {
    if PORTABLE_MATH.get() { libm::pow(base, exponent) } else { base.powf(exponent) }
}

/// The sign of a NaN depends on the processor, and C would print it.
#[unsafe(no_mangle)]
extern "C" fn lianlian_number_to_show(number: f64) -> f64 {
    if number.is_nan() && PORTABLE_MATH.get() { number.abs() } else { number }
}

/// As `snprintf`, for the floats that `floats.rs` writes. Returns the length of what it wrote.
///
/// # Safety
/// `format` must be a C string, and `text` must have room for `size` bytes, of which there is at least one.
#[unsafe(no_mangle)]
unsafe extern "C" fn lianlian_write_float(
    text: *mut c_char,
    size: usize,
    format: *const c_char,
    number: f64,
) -> c_int {
    // SAFETY: what is copied is cut to leave room for the closing zero.
    unsafe {
        let written = floats::write(&CStr::from_ptr(format).to_string_lossy(), number);
        let length = written.len().min(size - 1);
        text.copy_from_nonoverlapping(written.as_ptr().cast(), length);
        text.add(length).write(0);
        length as c_int
    }
}
