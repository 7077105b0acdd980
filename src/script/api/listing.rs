//! The function `add`, with which `moves` lists a move without building a table for it.

use std::ffi::c_int;
use std::rc::Rc;

use lianlian_lua::plain::Plain;
use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, Table, Value, Variadic};

use super::arguments::{Argument, Arguments};
use super::board::empty_places;
use super::geometry::SCAN_COST;
use super::method::Fault;
use super::moves::{self, MAX_MOVES, MOVE_COST};
use crate::games::scripted::geometry;
use crate::level::Api;
use crate::model::{Action, Board, Cell, MoveChoice};
use crate::rules::State;
use crate::script::raw;
use crate::script::runtime::Runtime;

/// Two rows, two columns and a choice.
const MAX_ARGUMENTS: usize = 5;

/// The cells that `word` stands for in place of a list, if it does, and what finding them is charged.
#[inline]
fn cells_named(word: &[u8], state: &State) -> Option<(Vec<Cell>, u64)> {
    let (board, squares) = (&state.board, state.board.topology().cell_count() as u64);
    match word {
        b"empty" => Some((empty_places(board, None), squares)),
        b"flanking" => Some((geometry::flanking_cells(board, state.player().number()), squares * SCAN_COST)),
        _ => None,
    }
}

/// Makes `add`. It notes each move in [`Runtime::added`].
pub fn add_function(lua: &Lua, runtime: &Rc<Runtime>) -> mlua::Result<Function> {
    let runtime = Rc::clone(runtime);
    let ordinary = lua.create_function(move |_, values: Variadic<Value>| {
        add_ordinarily(&runtime, &values).map_err(|fault| match fault {
            Fault::Misuse(cause) => mlua::Error::runtime(format!("`add` {cause}")),
            Fault::Lua(error) => error,
        })
    })?;
    raw::closure(lua, add_directly, (mlua::Nil, ordinary))
}

/// `moves` as a modifier sees it. It needs no `add`, and returns every move in one list, so that a modifier
/// wraps it in the same way whichever way the level lists its moves.
pub fn returning_a_list(lua: &Lua, runtime: &Rc<Runtime>, moves: &Function) -> mlua::Result<Function> {
    const GLUE: &str = "local moves, add, begin, finish = ...
        return function(game) return finish(begin(), moves(game, add)) end";
    let (for_begin, for_finish) = (Rc::clone(runtime), Rc::clone(runtime));
    let begin =
        lua.create_function(move |_, ()| Ok(for_begin.added.borrow_mut().get_or_insert_default().len()))?;
    let finish = lua.create_function(move |lua, (start, returned): (usize, Value)| {
        let rest = match returned {
            Value::Nil => None,
            Value::Table(list) => Some(list),
            // The referee says what is wrong with it.
            other => return Ok(other),
        };
        let added = for_finish.added.borrow_mut().as_mut().map(|all| all.split_off(start.min(all.len())));
        let added = added.unwrap_or_default();
        for_finish
            .meter
            .charge((added.len() + rest.as_ref().map_or(0, Table::raw_len)) as u64 * 4 * MOVE_COST)?;
        let list = lua.create_table()?;
        for action in added {
            list.raw_push(moves::to_lua(lua, action)?)?;
        }
        for entry in rest.iter().flat_map(|rest| rest.sequence_values::<Value>()) {
            list.raw_push(entry?)?;
        }
        Ok(Value::Table(list))
    })?;
    lua.load(GLUE).set_name("=moves").call((moves, add_function(lua, runtime)?, begin, finish))
}

fn add_ordinarily(runtime: &Runtime, values: &[Value]) -> Result<(), Fault> {
    let access = runtime.access.borrow();
    let state = access.state().filter(|_| runtime.added.borrow().is_some());
    let state = state.ok_or_else(|| "can be used only while `moves` runs".to_owned())?;
    let mut given: Vec<_> = values.iter().map(Argument::of).collect();
    let named =
        values.first().and_then(Value::as_string).and_then(|word| cells_named(&word.as_bytes(), state));
    let Some((cells, work)) = named else { return add_each(runtime, state, &given, 0) };
    runtime.meter.charge(work)?;
    for cell in cells {
        given[0] = Argument::Place(cell.row.into(), cell.col.into());
        add_each(runtime, state, &given, 1)?;
    }
    Ok(())
}

/// Adds a move for each item of each list among the arguments from number `start` on.
fn add_each(runtime: &Runtime, state: &State, given: &[Argument], start: usize) -> Result<(), Fault> {
    let is_from = |index: usize| index == 0 && matches!(given.get(1), Some(Argument::Value(Value::Table(_))));
    let list_at = |index: usize| match given[index] {
        Argument::Value(Value::Table(table)) if is_list(table) || is_from(index) && is_pile(table) => {
            Some((index, table))
        }
        _ => None,
    };
    let Some((index, list)) = (start..given.len().min(MAX_ARGUMENTS)).find_map(list_at) else {
        let action = match given {
            [Argument::Value(entry @ Value::Table(table))] if !is_place(table) => {
                moves::read(entry, state).map_err(|cause| format!("was given a move that {cause}"))?
            }
            _ => one_move(given, &state.board)?,
        };
        return Ok(note(runtime, action)?);
    };
    runtime.meter.charge(list.raw_len() as u64)?;
    for item in list.sequence_values::<Value>() {
        let item = item?;
        let mut given = given.to_vec();
        given[index] = Argument::of(&item);
        add_each(runtime, state, &given, index + 1)?;
    }
    Ok(())
}

fn has_row(table: &Table) -> bool {
    table.raw_get("row").is_ok_and(|row: Value| !row.is_nil())
}

/// What `game:zone` and `game:pile` return. A move goes to it as to one place, and from each of its tiles.
fn is_pile(table: &Table) -> bool {
    has_row(table) && table.raw_get("count").is_ok_and(|count: Value| !count.is_nil())
}

fn is_place(table: &Table) -> bool {
    has_row(table) || table.raw_len() > 0
}

/// A list of cells or of moves, and not one cell.
fn is_list(table: &Table) -> bool {
    !has_row(table) && (table.is_empty() || table.raw_get(1).is_ok_and(|first: Value| first.is_table()))
}

/// Reads one or two places, and then perhaps a choice. The error ends the sentence "`add` …".
#[inline]
fn one_move(given: &[Argument], board: &Board) -> Result<Action, String> {
    let is_number = |one: &Argument| matches!(one, Argument::Integer(_) | Argument::Value(Value::Number(_)));
    let mut arguments = Arguments::new(given, Api::V3);
    let first = arguments.cell(board)?;
    let (plain, rest) = match &given[if is_number(&given[0]) { 2 } else { 1 }..] {
        [Argument::Place(..) | Argument::Pair(..) | Argument::Value(Value::Table(_)), rest @ ..] => {
            (Action::Move(first, arguments.cell(board)?), rest)
        }
        [row, col, rest @ ..] if is_number(row) && is_number(col) => {
            (Action::Move(first, arguments.cell(board)?), rest)
        }
        [Argument::Nil, ..] => return Err("was given nil where a second cell or a choice belongs".into()),
        rest => (Action::Place(first), rest),
    };
    let choice = match rest {
        [] | [Argument::Nil] => return Ok(plain),
        [Argument::Integer(number)] => Some(MoveChoice::from(*number)),
        [Argument::Word(word)] => moves::choice_named(word),
        [Argument::Value(value)] => {
            Some(moves::read_choice(value).map_err(|cause| format!("was given a move that {cause}"))?)
        }
        _ => None,
    };
    choice
        .and_then(|choice| plain.with_choice(choice))
        .ok_or_else(|| "takes one or two cells and then a choice, and was given more".into())
}

#[inline]
fn note(runtime: &Runtime, action: Action) -> Result<(), String> {
    let mut added = runtime.added.borrow_mut();
    let room = added.as_mut().filter(|added| added.len() < MAX_MOVES);
    room.ok_or_else(|| format!("is past the limit of {MAX_MOVES} moves"))?.push(action);
    Ok(())
}

/// Adds faultless moves straight from Lua's stack. Its second upvalue takes over for anything else.
unsafe extern "C-unwind" fn add_directly(lua: *mut lua_State) -> c_int {
    // SAFETY: nothing that needs dropping is alive while Lua is called.
    unsafe {
        let runtime = raw::runtime(lua);
        let count_before = runtime.added.borrow().as_ref().map_or(0, Vec::len);
        if let Some(length) = add_usual(lua, runtime) {
            raw::charge(lua, length);
            return 0;
        }
        runtime.added.borrow_mut().iter_mut().for_each(|added| added.truncate(count_before));
        raw::call_second_upvalue(lua)
    }
}

/// For a word such as `"empty"`, and for one move as a table. Returns what that is charged.
///
/// # Safety
/// Lua must still hold the arguments.
#[inline]
unsafe fn add_lone(given: &[Plain], runtime: &Runtime) -> Option<u64> {
    let &[lone] = given else { return None };
    let access = runtime.access.borrow();
    let state = access.state()?;
    // SAFETY: nothing that is read is kept.
    match (lone, unsafe { Argument::of_plain(lone) }) {
        (Plain::Table(entry), _) => {
            // SAFETY: the same.
            let action = unsafe { moves::read_usual(runtime.forms.names.read_move(entry)?, state)? };
            note(runtime, action).ok().map(|()| 0)
        }
        (_, Some(Argument::Word(word))) => {
            let ((places, work), mut added) = (cells_named(word, state)?, runtime.added.borrow_mut());
            let room = added.as_mut().filter(|added| added.len() + places.len() <= MAX_MOVES)?;
            room.extend(places.into_iter().map(Action::Place));
            Some(work)
        }
        _ => None,
    }
}

/// For plain arguments, of which one may be a list of cells. Returns what that is charged.
///
/// # Safety
/// `lua` must be running a C function.
unsafe fn add_usual(lua: *mut lua_State, runtime: &Runtime) -> Option<u64> {
    let (names, room) = (&runtime.forms.names, &mut [Plain::Nil; MAX_ARGUMENTS]);
    let add = |given: &[Argument]| {
        note(runtime, one_move(given, &runtime.access.borrow().state()?.board).ok()?).ok()
    };
    let (mut arguments, mut list) = ([Argument::Nil; MAX_ARGUMENTS], None);
    // SAFETY: the stack keeps the arguments, and so the list's items. A C function has room for one more value.
    unsafe {
        let plain = names.read_stack(lua, room)?;
        if let Some(work) = add_lone(plain, runtime) {
            return Some(work);
        }
        let given = &mut arguments[..plain.len()];
        for (index, (slot, &plain)) in given.iter_mut().zip(plain).enumerate() {
            match plain {
                Plain::Table(table) if list.is_none() => list = Some((index, table)),
                other => *slot = Argument::of_plain(other)?,
            }
        }
        // A place has no metatable, so reading its field runs no script.
        if matches!(
            given,
            [Argument::Place(..), Argument::Place(..) | Argument::Pair(..) | Argument::Nil, ..]
        ) {
            let is_pile = ffi::lua_getfield(lua, 1, c"count".as_ptr()) != ffi::LUA_TNIL;
            ffi::lua_pop(lua, 1);
            if is_pile {
                return None;
            }
        }
        let Some((index, list)) = list else { return add(given).map(|()| 0) };
        let length = ffi::lua_rawlen(lua, index as c_int + 1);
        for number in 1..=length {
            let (Plain::Place(row, col) | Plain::Pair(row, col)) = names.read_item(list, number) else {
                return None;
            };
            given[index] = Argument::Place(row, col);
            add(given)?;
        }
        // A table with nothing in its list may be a move, unless it has nothing at all.
        (length > 0 || list.count_entries() == 0).then_some(length as u64)
    }
}
