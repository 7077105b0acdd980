//! Builds the table that a hook gets as its second argument. `can_match` gets millions of them in
//! one game, so this works straight on Lua's stack.

use mlua::ffi::{self, lua_State};

use super::raw;
use crate::rules::{Call, Field};

/// Pushes nil for a call with no fields. Otherwise it pushes a new table, so that one script cannot
/// change what the next is told.
///
/// # Safety
/// The call must be protected, and the stack must have room for six values.
pub unsafe fn push(state: *mut lua_State, call: &Call, points: Option<i64>) {
    // SAFETY: the stack holds at most the table, a key, a list, a cell and a number, and all here is
    // borrowed.
    unsafe {
        if call.fields.is_empty() {
            return ffi::lua_pushnil(state);
        }
        ffi::lua_createtable(state, 0, call.fields.len() as i32 + 1);
        for (name, field) in &call.fields {
            push_text(state, name);
            push_field(state, field);
            ffi::lua_rawset(state, -3);
        }
        if let Some(points) = points {
            ffi::lua_pushinteger(state, points);
            ffi::lua_setfield(state, -2, c"points".as_ptr());
        }
    }
}

/// # Safety
/// The call must be protected, and the stack must have room for three values.
unsafe fn push_field(state: *mut lua_State, field: &Field) {
    // SAFETY: each arm leaves one value, and a list lies just under each of its items.
    unsafe {
        match field {
            Field::Integer(whole) => ffi::lua_pushinteger(state, *whole),
            Field::Cell(cell) => raw::runtime(state).forms.push_cell(state, *cell),
            Field::Cells(cells) => {
                ffi::lua_createtable(state, cells.len() as i32, 0);
                for (place, cell) in (1..).zip(cells) {
                    raw::runtime(state).forms.push_cell(state, *cell);
                    ffi::lua_rawseti(state, -2, place);
                }
            }
            Field::String(text) => push_text(state, text),
            Field::Side(side) => push_text(state, side.name()),
        }
    }
}

/// # Safety
/// The call must be protected, and the stack must have a free slot.
unsafe fn push_text(state: *mut lua_State, text: &str) {
    // SAFETY: the pointer and the length are those of one string, which Lua copies.
    unsafe { ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len()) };
}
