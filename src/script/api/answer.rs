//! What a method gives back, and how a script gets it.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::{Lua, MultiValue};

use crate::model::{Board, Cell};
use crate::script::forms::set_integer;
use crate::script::raw;

pub(super) enum Answer {
    Nothing,
    Nil,
    Boolean(bool),
    Integer(i64),
    /// Two results, of which the second may be nil.
    Integers(i64, Option<i64>),
    Cell(Cell),
    Cells(Vec<Cell>),
    /// Two results: some cells, and the one that comes after them or nil.
    CellsUpTo(Vec<Cell>, Option<Cell>),
    /// A copy of the tile that is on this cell when the method returns, or nil.
    Tile(Cell),
    Tiles(Vec<Cell>),
    /// A list of tiles that is also a place: the first cell of their zone or place.
    Pile(Cell, Vec<Cell>),
    /// Anything else. Only a call that came through mlua can make these.
    Values(MultiValue),
}

impl Answer {
    pub(super) fn integer_or_nil(whole: Option<impl Into<i64>>) -> Self {
        whole.map_or(Self::Nil, |whole| Self::Integer(whole.into()))
    }

    pub(super) fn into_values(self, lua: &Lua, board: &Board) -> mlua::Result<MultiValue> {
        match self {
            Self::Values(values) => Ok(values),
            Self::Nothing => Ok(MultiValue::new()),
            Self::Integer(whole) => Ok(MultiValue::from_iter([mlua::Value::Integer(whole)])),
            // SAFETY: the call is protected, its stack is empty, and the closure only borrows.
            ref plain => unsafe { lua.exec_raw((), |state| _ = plain.push(state, board)) },
        }
    }

    /// Returns how many values it pushed. `Values` pushes none.
    ///
    /// # Safety
    /// `state` must be running a C function, with three free slots on its stack. This allocates, so
    /// the rule in `raw.rs` applies.
    #[inline]
    pub(super) unsafe fn push(&self, state: *mut lua_State, board: &Board) -> c_int {
        // SAFETY: the stack holds at most a list, one of its items and a field of that.
        unsafe {
            let forms = &raw::runtime(state).forms;
            match self {
                Self::Nothing | Self::Values(_) => return 0,
                Self::Nil => ffi::lua_pushnil(state),
                Self::Boolean(flag) => ffi::lua_pushboolean(state, (*flag).into()),
                Self::Integer(whole) => ffi::lua_pushinteger(state, *whole),
                Self::Integers(first, second) => {
                    ffi::lua_pushinteger(state, *first);
                    second.map_or_else(
                        || ffi::lua_pushnil(state),
                        |second| ffi::lua_pushinteger(state, second),
                    );
                    return 2;
                }
                Self::Cell(cell) => forms.push_cell(state, *cell),
                Self::Tile(cell) => forms.push_tile(state, *cell, board),
                Self::Cells(cells) => push_list(state, cells, |cell| forms.push_cell(state, cell)),
                Self::CellsUpTo(cells, end) => {
                    push_list(state, cells, |cell| forms.push_cell(state, cell));
                    end.map_or_else(|| ffi::lua_pushnil(state), |end| forms.push_cell(state, end));
                    return 2;
                }
                Self::Tiles(cells) => push_list(state, cells, |cell| forms.push_tile(state, cell, board)),
                Self::Pile(first, cells) => {
                    push_list(state, cells, |cell| forms.push_tile(state, cell, board));
                    set_integer(state, c"row", first.row.into());
                    set_integer(state, c"col", first.col.into());
                    set_integer(state, c"count", cells.len() as i64);
                }
            }
        }
        1
    }
}

/// # Safety
/// As for [`Answer::push`]. `push_item` must push one value.
#[inline]
unsafe fn push_list(state: *mut lua_State, cells: &[Cell], push_item: impl Fn(Cell)) {
    // SAFETY: the new table lies just under each item.
    unsafe {
        ffi::lua_createtable(state, cells.len() as c_int, 0);
        for (place, &cell) in (1..).zip(cells) {
            push_item(cell);
            ffi::lua_rawseti(state, -2, place);
        }
    }
}
