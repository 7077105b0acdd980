//! Fast paths for the methods that a whole game calls most. A search calls them millions of times.
//!
//! Each takes only the usual arguments, and works on Lua's stack directly. Given anything else, or a
//! call that is an error, it changes nothing and leaves the call to the ordinary method.

use std::cell::RefCell;
use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua};

use super::board::TABLE_COST;
use super::geometry::{SCAN_COST, WAYS};
use super::method::METHOD_COST;
use super::raw_values::{bytes_at, coordinates_at, has_metatable, integer_at};
use crate::rules::scripted::geometry::{self, Way};
use crate::rules::{Board, Cell, MAX_KINDS, State, Tile};
use crate::script::raw;
use crate::script::runtime::Access;

/// These only show something, which no script can read back. In a search they do nothing.
const ONLY_SHOWN: [&str; 10] = [
    "set_goal",
    "set_counter",
    "set_meter",
    "message",
    "float",
    "callout",
    "burst",
    "shake",
    "sound",
    "show",
];

thread_local! {
    /// The items of a list while it is handed to Lua. A Lua error would leak a list on Rust's stack.
    static ITEMS: RefCell<Vec<Item>> = const { RefCell::new(Vec::new()) };
}

/// A function that does what `ordinary`, the method `name`, does.
pub(super) fn speed_up(
    lua: &Lua,
    name: &str,
    ordinary: Function,
    is_searching: bool,
) -> mlua::Result<Function> {
    macro_rules! reads {
        ($method:expr) => {{
            unsafe extern "C-unwind" fn body(lua: *mut lua_State) -> c_int {
                unsafe { call(lua, false, $method) }
            }
            body
        }};
    }
    macro_rules! writes {
        ($method:expr) => {{
            unsafe extern "C-unwind" fn body(lua: *mut lua_State) -> c_int {
                unsafe { call(lua, true, $method) }
            }
            body
        }};
    }
    let body: ffi::lua_CFunction = match name {
        "player" => reads!(player),
        "opponent" => reads!(opponent),
        "get" => reads!(get),
        "count" => reads!(count),
        "tiles" => reads!(tiles),
        "empty_cells" => reads!(empty_cells),
        "step" => reads!(step),
        "around" => reads!(around),
        "longest_line" => reads!(longest_line),
        "flanked" => reads!(flanked),
        "flanking_cells" => reads!(flanking_cells),
        "set" => writes!(set),
        "set_kind" => writes!(set_kind),
        "remove" => writes!(remove),
        "move" => writes!(move_to),
        _ if is_searching && ONLY_SHOWN.contains(&name) => do_nothing,
        _ => return Ok(ordinary),
    };
    raw::closure(lua, body, (mlua::Nil, ordinary))
}

unsafe extern "C-unwind" fn do_nothing(_: *mut lua_State) -> c_int {
    0
}

#[derive(Clone, Copy)]
enum Argument {
    Nil,
    Integer(i64),
    Place(i64, i64),
    Way(Way),
}

/// One call of a method. Its readers return `None` for whatever is not the usual thing.
struct Call<'a> {
    state: &'a mut State,
    arguments: std::slice::Iter<'a, Argument>,
    items: &'a mut Vec<Item>,
    /// The instructions to charge, as the ordinary method would.
    cost: u64,
}

/// A cell, with the kind and id of its tile if it stands for that.
#[derive(Clone, Copy)]
struct Item(Cell, Option<(u8, u32)>);

enum Answer {
    Nothing,
    Nil,
    Integer(i64),
    Item(Item),
    /// What is in [`ITEMS`].
    List(usize),
}

impl Call<'_> {
    fn coordinates(&mut self) -> Option<(i64, i64)> {
        match *self.arguments.next()? {
            Argument::Place(row, col) => Some((row, col)),
            Argument::Integer(row) => Some((row, self.integer()?)),
            Argument::Nil | Argument::Way(_) => None,
        }
    }

    fn place(&mut self) -> Option<Cell> {
        let (row, col) = self.coordinates()?;
        // Whatever is too far out to be named is off the board, like row 0.
        Some(Cell::new(u8::try_from(row).unwrap_or(0), u8::try_from(col).unwrap_or(0)))
    }

    fn cell(&mut self) -> Option<Cell> {
        self.place().filter(|&cell| self.state.board.get(cell).is_some())
    }

    fn integer(&mut self) -> Option<i64> {
        if let Argument::Integer(whole) = *self.arguments.next()? { Some(whole) } else { None }
    }

    fn kind(&mut self) -> Option<u8> {
        u8::try_from(self.integer()?).ok().filter(|kind| (1..=MAX_KINDS).contains(kind))
    }

    /// A kind or a length that may be left out.
    fn optional_up_to(&mut self, limit: u8) -> Option<Option<u8>> {
        match self.arguments.next() {
            None | Some(Argument::Nil) => Some(None),
            Some(&Argument::Integer(whole)) if (1..=limit.into()).contains(&whole) => Some(Some(whole as u8)),
            Some(_) => None,
        }
    }

    fn charge_each_cell(&mut self, each: u64) {
        self.cost += each * u64::from(self.state.board.rows()) * u64::from(self.state.board.cols());
    }

    fn cells(&mut self, cells: Vec<Cell>) -> Option<Answer> {
        self.items.extend(cells.into_iter().map(|cell| Item(cell, None)));
        self.list()
    }

    fn list(&mut self) -> Option<Answer> {
        self.cost += self.items.len() as u64 * TABLE_COST;
        Some(Answer::List(self.items.len()))
    }
}

fn player(call: &mut Call) -> Option<Answer> {
    Some(Answer::Integer(call.state.player().kind().into()))
}

fn opponent(call: &mut Call) -> Option<Answer> {
    Some(Answer::Integer(call.state.turn.as_ref()?.to_move.other().kind().into()))
}

fn get(call: &mut Call) -> Option<Answer> {
    let place = call.place()?;
    Some(call.state.board.get(place).map_or(Answer::Nil, |square| Answer::Integer(square.code().into())))
}

fn count(call: &mut Call) -> Option<Answer> {
    let kind = call.optional_up_to(MAX_KINDS)?;
    call.charge_each_cell(1);
    let is_wanted = |tile: &&Tile| kind.is_none_or(|kind| kind == tile.kind);
    let tiles = call.state.board.square_rows().flatten().filter_map(|square| square.tile());
    Some(Answer::Integer(tiles.filter(is_wanted).count() as i64))
}

fn tiles(call: &mut Call) -> Option<Answer> {
    let kind = call.optional_up_to(MAX_KINDS)?;
    call.charge_each_cell(1);
    for (row, squares) in (1..).zip(call.state.board.square_rows()) {
        for (col, square) in (1..).zip(squares) {
            let Some(tile) = square.tile().filter(|tile| kind.is_none_or(|kind| kind == tile.kind)) else {
                continue;
            };
            let marks = tile.marks();
            if marks.lock.is_some() || marks.cover.is_some() || marks.badge.is_some() {
                return None;
            }
            call.items.push(Item(Cell::new(row, col), Some((tile.kind, tile.id))));
        }
    }
    call.list()
}

fn empty_cells(call: &mut Call) -> Option<Answer> {
    call.charge_each_cell(1);
    let empty = call.state.board.squares().filter(|(_, square)| square.code() == 0);
    call.items.extend(empty.map(|(cell, _)| Item(cell, None)));
    call.list()
}

fn step(call: &mut Call) -> Option<Answer> {
    let cell = call.cell()?;
    let Argument::Way(way) = *call.arguments.next()? else { return None };
    call.cost += TABLE_COST;
    Some(
        geometry::step(&call.state.board, cell, way)
            .map_or(Answer::Nil, |next| Answer::Item(Item(next, None))),
    )
}

fn around(call: &mut Call) -> Option<Answer> {
    let cell = call.cell()?;
    call.cells(geometry::around(&call.state.board, cell))
}

fn longest_line(call: &mut Call) -> Option<Answer> {
    let place = call.place()?;
    Some(Answer::Integer(geometry::longest_line(&call.state.board, place) as i64))
}

fn flanked(call: &mut Call) -> Option<Answer> {
    let (cell, length) = (call.cell()?, call.optional_up_to(Board::MAX_SIDE)?);
    call.cells(geometry::flanked(&call.state.board, cell, length.map(usize::from)))
}

fn flanking_cells(call: &mut Call) -> Option<Answer> {
    let kind = call.kind()?;
    call.charge_each_cell(SCAN_COST);
    call.cells(geometry::flanking_cells(&call.state.board, kind))
}

fn set(call: &mut Call) -> Option<Answer> {
    let (cell, kind) = (call.cell()?, call.kind()?);
    call.state.board.put(cell, kind);
    Some(Answer::Item(Item(cell, call.state.board.tile(cell).map(|tile| (kind, tile.id)))))
}

fn set_kind(call: &mut Call) -> Option<Answer> {
    let (cell, kind) = (call.cell()?, call.kind()?);
    call.state.board.tile_mut(cell)?.set_kind(kind);
    Some(Answer::Nothing)
}

fn remove(call: &mut Call) -> Option<Answer> {
    let cell = call.cell()?;
    call.state.board.take(cell);
    Some(Answer::Nothing)
}

fn move_to(call: &mut Call) -> Option<Answer> {
    let (from, to) = (call.cell()?, call.cell()?);
    let carried = call.state.board.take(from);
    call.state.board.replace(to, carried);
    Some(Answer::Nothing)
}

/// # Safety
/// `lua` must be running a closure that [`speed_up`] made.
#[inline(always)]
unsafe fn call(lua: *mut lua_State, writes: bool, method: fn(&mut Call) -> Option<Answer>) -> c_int {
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
