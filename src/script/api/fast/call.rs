//! Takes a fast method's arguments off Lua's stack, and puts its answer there.

use std::cell::RefCell;
use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use crate::rules::scripted::geometry::Way;
use crate::rules::{Cell, MAX_KINDS, State};
use crate::script::api::board::TABLE_COST;
use crate::script::api::geometry::WAYS;
use crate::script::api::method::METHOD_COST;
use crate::script::api::raw_values::{bytes_at, coordinates_at, has_metatable, integer_at};
use crate::script::raw;
use crate::script::runtime::Access;

thread_local! {
    /// The items of a list while it is handed to Lua. A Lua error would leak a list on Rust's stack.
    static ITEMS: RefCell<Vec<Item>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Copy)]
pub(super) enum Argument {
    Nil,
    Integer(i64),
    Place(i64, i64),
    Way(Way),
}

/// One call of a method. Its readers return `None` for whatever is not the usual thing.
pub(super) struct Call<'a> {
    pub state: &'a mut State,
    pub arguments: std::slice::Iter<'a, Argument>,
    pub items: &'a mut Vec<Item>,
    /// The instructions to charge, as the ordinary method would.
    pub cost: u64,
}

/// A cell, with the kind and id of its tile if it stands for that.
#[derive(Clone, Copy)]
pub(super) struct Item(pub Cell, pub Option<(u8, u32)>);

pub(super) enum Answer {
    Nothing,
    Nil,
    Integer(i64),
    Item(Item),
    /// What is in [`ITEMS`].
    List(usize),
}

impl Call<'_> {
    pub(super) fn coordinates(&mut self) -> Option<(i64, i64)> {
        match *self.arguments.next()? {
            Argument::Place(row, col) => Some((row, col)),
            Argument::Integer(row) => Some((row, self.integer()?)),
            Argument::Nil | Argument::Way(_) => None,
        }
    }

    pub(super) fn place(&mut self) -> Option<Cell> {
        let (row, col) = self.coordinates()?;
        // Whatever is too far out to be named is off the board, like row 0.
        Some(Cell::new(u8::try_from(row).unwrap_or(0), u8::try_from(col).unwrap_or(0)))
    }

    pub(super) fn cell(&mut self) -> Option<Cell> {
        self.place().filter(|&cell| self.state.board.get(cell).is_some())
    }

    pub(super) fn integer(&mut self) -> Option<i64> {
        if let Argument::Integer(whole) = *self.arguments.next()? { Some(whole) } else { None }
    }

    pub(super) fn kind(&mut self) -> Option<u8> {
        u8::try_from(self.integer()?).ok().filter(|kind| (1..=MAX_KINDS).contains(kind))
    }

    /// A kind or a length that may be left out.
    pub(super) fn optional_up_to(&mut self, limit: u8) -> Option<Option<u8>> {
        match self.arguments.next() {
            None | Some(Argument::Nil) => Some(None),
            Some(&Argument::Integer(whole)) if (1..=limit.into()).contains(&whole) => Some(Some(whole as u8)),
            Some(_) => None,
        }
    }

    pub(super) fn charge_each_cell(&mut self, each: u64) {
        self.cost += each * u64::from(self.state.board.rows()) * u64::from(self.state.board.cols());
    }

    pub(super) fn cells(&mut self, cells: Vec<Cell>) -> Option<Answer> {
        self.items.extend(cells.into_iter().map(|cell| Item(cell, None)));
        self.list()
    }

    pub(super) fn list(&mut self) -> Option<Answer> {
        self.cost += self.items.len() as u64 * TABLE_COST;
        Some(Answer::List(self.items.len()))
    }
}

/// # Safety
/// `lua` must be running a closure that `speed_up` made.
#[inline(always)]
pub(super) unsafe fn call(
    lua: *mut lua_State,
    writes: bool,
    method: fn(&mut Call) -> Option<Answer>,
) -> c_int {
    const MAX_ARGUMENTS: usize = 4;
    // SAFETY: Lua is used only before and after the state is borrowed, so an error leaves nothing to drop.
    unsafe {
        let count = (ffi::lua_gettop(lua) as usize).wrapping_sub(1);
        let is_method_call =
            count <= MAX_ARGUMENTS && ffi::lua_type(lua, 1) == ffi::LUA_TTABLE && has_metatable(lua, 1);
        if !is_method_call {
            return raw::call_second_upvalue(lua);
        }
        let mut arguments = [Argument::Nil; MAX_ARGUMENTS];
        for (index, slot) in (2..).zip(&mut arguments[..count]) {
            let Some(found) = argument(lua, index) else { return raw::call_second_upvalue(lua) };
            *slot = found;
        }
        let answered = ITEMS.with_borrow_mut(|items| {
            let mut access = raw::runtime(lua).access.borrow_mut();
            let state = match &mut *access {
                Access::Write(state) => state,
                Access::Read(state, _) if !writes => state,
                _ => return None,
            };
            items.clear();
            let mut call = Call { state, arguments: arguments[..count].iter(), items, cost: METHOD_COST };
            method(&mut call).map(|answer| (answer, call.cost))
        });
        let Some((answer, cost)) = answered else { return raw::call_second_upvalue(lua) };
        raw::charge(lua, cost);
        push(lua, answer)
    }
}

#[inline(always)]
unsafe fn argument(lua: *mut lua_State, index: c_int) -> Option<Argument> {
    unsafe {
        match ffi::lua_type(lua, index) {
            ffi::LUA_TNIL => Some(Argument::Nil),
            ffi::LUA_TNUMBER => integer_at(lua, index).map(Argument::Integer),
            ffi::LUA_TTABLE => coordinates_at(lua, index).map(|(row, col)| Argument::Place(row, col)),
            ffi::LUA_TSTRING => {
                let name = bytes_at(lua, index)?;
                WAYS.iter().find(|(known, _)| known.as_bytes() == name).map(|&(_, way)| Argument::Way(way))
            }
            _ => None,
        }
    }
}

/// Returns how many values it pushed.
#[inline(always)]
unsafe fn push(lua: *mut lua_State, answer: Answer) -> c_int {
    unsafe {
        match answer {
            Answer::Nothing => return 0,
            Answer::Nil => ffi::lua_pushnil(lua),
            Answer::Integer(whole) => ffi::lua_pushinteger(lua, whole),
            Answer::Item(item) => push_item(lua, item),
            Answer::List(length) => {
                ffi::lua_createtable(lua, length as c_int, 0);
                for index in 0..length {
                    push_item(lua, ITEMS.with_borrow(|items| items[index]));
                    ffi::lua_rawseti(lua, -2, index as i64 + 1);
                }
            }
        }
        1
    }
}

unsafe fn push_item(lua: *mut lua_State, Item(cell, tile): Item) {
    unsafe {
        let set = |name: &std::ffi::CStr, value: i64| {
            ffi::lua_pushinteger(lua, value);
            ffi::lua_setfield(lua, -2, name.as_ptr());
        };
        ffi::lua_createtable(lua, 0, if tile.is_some() { 4 } else { 2 });
        set(c"row", cell.row.into());
        set(c"col", cell.col.into());
        if let Some((kind, id)) = tile {
            set(c"kind", kind.into());
            set(c"id", id.into());
        }
    }
}
