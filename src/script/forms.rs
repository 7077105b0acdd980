//! The forms in which cells, tiles and moves pass between Rust and one Lua state.

use std::ffi::{CStr, c_int};

use lianlian_lua::plain::{Names, Shape};
use mlua::ffi::{self, lua_State};

use crate::model::{Action, Board, Cell};

pub struct Forms {
    pub names: Names,
    cell: Shape<2>,
    tile: Shape<4>,
    placing: Shape<1>,
    moving: Shape<2>,
}

/// Each of these allocates, so the rule in `raw.rs` applies.
impl Forms {
    /// # Safety
    /// The call must be protected. The result serves only `state` and its coroutines.
    pub unsafe fn new(state: *mut lua_State) -> Self {
        // SAFETY: the fields of each shape differ.
        unsafe {
            Self {
                names: Names::new(state),
                cell: Shape::new(state, [c"row", c"col"]),
                tile: Shape::new(state, [c"row", c"col", c"kind", c"id"]),
                placing: Shape::new(state, [c"to"]),
                moving: Shape::new(state, [c"from", c"to"]),
            }
        }
    }

    /// # Safety
    /// The call must be protected, and the stack must have a free slot.
    #[inline]
    pub unsafe fn push_cell(&self, state: *mut lua_State, cell: Cell) {
        // SAFETY: this needs the same.
        unsafe { self.cell.push(state, [cell.row.into(), cell.col.into()]) }
    }

    /// Pushes a copy of the tile on `cell`, or nil.
    ///
    /// # Safety
    /// The call must be protected, and the stack must have two free slots.
    #[inline]
    pub unsafe fn push_tile(&self, state: *mut lua_State, cell: Cell, board: &Board) {
        // SAFETY: the new table is on top while its marks are set.
        unsafe {
            let Some(tile) = board.tile(cell) else { return ffi::lua_pushnil(state) };
            self.tile.push(state, [cell.row.into(), cell.col.into(), tile.kind.into(), tile.id.into()]);
            let marks = tile.marks();
            for (name, mark) in [(c"lock", &marks.lock), (c"cover", &marks.cover), (c"badge", &marks.badge)] {
                if let Some(mark) = mark.as_deref() {
                    set_text(state, name, mark);
                }
            }
        }
    }

    /// Pushes a move of a whole game, as `play` is told it.
    ///
    /// # Safety
    /// The call must be protected, and the stack must have three free slots.
    #[inline]
    pub unsafe fn push_move(&self, state: *mut lua_State, action: Action) {
        // SAFETY: each arm leaves one new table, which is on top while its fields are set.
        unsafe {
            match action.without_choice() {
                Action::Place(to) => {
                    self.push_cell(state, to);
                    self.placing.pack(state);
                }
                Action::Move(from, to) => {
                    self.push_cell(state, from);
                    self.push_cell(state, to);
                    self.moving.pack(state);
                }
                Action::Go(direction) => {
                    ffi::lua_createtable(state, 0, 1);
                    set_text(state, c"direction", direction.name());
                }
                Action::Press(id, target) => {
                    ffi::lua_createtable(state, 0, 1 + c_int::from(target.is_some()));
                    set_text(state, c"button", id.as_str());
                    if let Some(to) = target {
                        self.push_cell(state, to);
                        ffi::lua_setfield(state, -2, c"to".as_ptr());
                    }
                }
                _ => ffi::lua_createtable(state, 0, 0),
            }
            if let Some(choice) = action.choice() {
                match choice.as_number() {
                    Some(number) => set_integer(state, c"choice", number),
                    None => set_text(state, c"choice", choice.as_str()),
                }
            }
        }
    }
}

/// # Safety
/// The call must be protected. A table with no metatable must be on top of the stack, with a free slot above it.
#[inline]
pub unsafe fn set_integer(state: *mut lua_State, name: &CStr, whole: i64) {
    // SAFETY: the table lies just under the number.
    unsafe {
        ffi::lua_pushinteger(state, whole);
        ffi::lua_setfield(state, -2, name.as_ptr());
    }
}

/// # Safety
/// As for [`set_integer`].
unsafe fn set_text(state: *mut lua_State, name: &CStr, text: &str) {
    // SAFETY: the table lies just under the text, which Lua copies.
    unsafe {
        ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len());
        ffi::lua_setfield(state, -2, name.as_ptr());
    }
}
