//! A whole game's moves as its script writes them.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::c_int;

use mlua::{Lua, Table, Value, ffi};

use super::raw_values::{bytes_at, coordinates_at, integer_at};
use crate::level::Api;
use crate::model::{Action, ButtonId, Cell, Direction, MoveChoice};
use crate::problem::did_you_mean;
use crate::rules::State;
use crate::script::values::{describe, whole_number};

pub const MAX_MOVES: usize = 10_000;
/// Instructions charged for reading one move.
pub const MOVE_COST: u64 = 20;
pub const SHAPES: &str = "a move is { to = cell }, { from = cell, to = cell }, { direction = \"up\" }, \
    { button = id } or { button = id, to = cell }";
const FIELDS: [&str; 5] = ["from", "to", "direction", "button", "choice"];

/// The moves that were given to `add`, if there is one, and then those that were returned. The error ends the
/// sentence "`moves` …".
pub fn gather(
    lua: &Lua,
    added: Option<Vec<Action>>,
    returned: &Value,
    state: &State,
) -> Result<Vec<Action>, String> {
    let Some(mut moves) = added else { return read_list(lua, returned, state) };
    if !returned.is_nil() {
        moves.extend(read_list(lua, returned, state)?);
    }
    if moves.len() > MAX_MOVES { Err(format!("is past the limit of {MAX_MOVES} moves")) } else { Ok(moves) }
}

fn read_list(lua: &Lua, list: &Value, state: &State) -> Result<Vec<Action>, String> {
    let Value::Table(list) = list else {
        return Err(format!("must return a list of moves, not {}", describe(list)));
    };
    if let Some(moves) = read_usual_list(lua, list, state) {
        return Ok(moves);
    }
    let length = list.raw_len();
    if length > MAX_MOVES {
        return Err(format!("is past the limit of {MAX_MOVES} moves"));
    }
    if list.pairs::<Value, Value>().take(length + 1).count() != length {
        return Err("must return a list of moves, and this table has gaps or named fields".into());
    }
    let mut moves = Vec::with_capacity(length);
    for number in 1..=length {
        let entry = list.raw_get(number).unwrap_or(Value::Nil);
        moves.push(
            read(&entry, state)
                .map_err(|cause| format!("returned a malformed move: move {number} {cause}"))?,
        );
    }
    Ok(moves)
}

/// Leaves out repeated moves, and presses of buttons that are used up.
pub fn tidy(moves: &mut Vec<Action>, state: &State) {
    const FEW: usize = 32;
    if !state.buttons.is_empty() {
        let is_used_up = |id: &ButtonId| state.button(*id).is_some_and(|button| button.uses == Some(0));
        moves.retain(|action| !matches!(action, Action::Press(id, _) if is_used_up(id)));
    }
    let is_plainly_distinct = moves.is_sorted_by(|one, next| one < next)
        || moves.len() <= FEW && (1..moves.len()).all(|index| !moves[..index].contains(&moves[index]));
    if !is_plainly_distinct {
        let mut seen = BTreeSet::new();
        moves.retain(|action| seen.insert(*action));
    }
}

/// The error ends the sentence "the move …".
pub fn read(entry: &Value, state: &State) -> Result<Action, String> {
    let Value::Table(entry) = entry else { return Err(format!("is {}, not a table", describe(entry))) };
    refuse_unknown_fields(entry)?;
    let field = |name: &str| entry.raw_get::<Option<Value>>(name).unwrap_or(None);
    let cell_in = |name: &str| field(name).map(|value| cell(name, &value, state)).transpose();
    let direction = field("direction").map(|name| direction(&name)).transpose()?;
    let button = field("button").map(|id| button(&id, state)).transpose()?;
    let plain = combine(cell_in("from")?, cell_in("to")?, direction, button)?;
    let Some(choice) = field("choice") else { return Ok(plain) };
    plain
        .with_choice(read_choice(&choice)?)
        .ok_or_else(|| "has a `choice`, which goes only with `to`, or with `from` and `to`".into())
}

pub(super) fn read_choice(value: &Value) -> Result<MoveChoice, String> {
    let choice = match value {
        Value::String(word) => choice_named(&word.as_bytes()),
        other => whole_number(other).map(MoveChoice::from),
    };
    choice.ok_or_else(|| format!("has the choice {}; {}", describe(value), MoveChoice::SHAPE))
}

pub(super) fn choice_named(word: &[u8]) -> Option<MoveChoice> {
    MoveChoice::word(str::from_utf8(word).ok()?)
}

/// Refuses choices in a script older than API 3, and more for one move than a player can pick from. The
/// error ends the sentence "`moves` …".
pub fn check_choices(moves: &[Action], api: Api) -> Result<(), String> {
    let mut counts = BTreeMap::new();
    for plain in moves.iter().filter(|action| action.choice().is_some()).map(|action| action.without_choice())
    {
        if api < Api::V3 {
            return Err(format!(
                "returned a move with a `choice`, which needs `api = 3`; {}",
                Api::V3.upgrade_help()
            ));
        }
        let count = counts.entry(plain).or_insert(0);
        *count += 1;
        if *count > MoveChoice::MAX_FOR_A_MOVE {
            return Err(format!("is past the limit of {} choices for `{plain}`", MoveChoice::MAX_FOR_A_MOVE));
        }
    }
    Ok(())
}

fn combine(
    from: Option<Cell>,
    to: Option<Cell>,
    direction: Option<Direction>,
    button: Option<ButtonId>,
) -> Result<Action, &'static str> {
    match (from, to, direction, button) {
        (None, Some(to), None, None) => Ok(Action::Place(to)),
        (Some(from), Some(to), None, None) => Ok(Action::Move(from, to)),
        (None, None, Some(direction), None) => Ok(Action::Go(direction)),
        (None, to, None, Some(id)) => Ok(Action::Press(id, to)),
        (None, None, None, None) => Err("is empty"),
        (Some(_), None, None, None) => Err("has `from` and no `to`"),
        _ => Err("has fields that do not go together"),
    }
}

fn refuse_unknown_fields(entry: &Table) -> Result<(), String> {
    let keys = entry
        .pairs::<Value, Value>()
        .flatten()
        .map(|(key, _)| key.as_string().map(|key| key.to_string_lossy()));
    // The least, so that the error does not depend on the order of the table.
    match keys.filter(|key| !key.as_deref().is_some_and(|key| FIELDS.contains(&key))).min() {
        None => Ok(()),
        Some(None) => {
            Err("has an entry with no name; a cell goes under `to`, as in `{ to = { 1, 2 } }`".into())
        }
        Some(Some(key)) => {
            let key: String = key.chars().take(40).collect();
            let help = did_you_mean(&key, FIELDS).map(|help| format!("; {help}")).unwrap_or_default();
            Err(format!("has the unknown field `{key}`{help}"))
        }
    }
}

fn cell(name: &str, value: &Value, state: &State) -> Result<Cell, String> {
    let coordinates = value.as_table().and_then(|table| {
        let field = |name: &str| whole_number(&table.raw_get(name).ok()?);
        let item = |index: i64| whole_number(&table.raw_get(index).ok()?);
        field("row").zip(field("col")).or_else(|| item(1).zip(item(2)))
    });
    let Some((row, col)) = coordinates else {
        return Err(format!("has a `{name}` that is no cell: a cell is two whole numbers, as in {{ 3, 4 }}"));
    };
    let (board, cell) = (&state.board, u8::try_from(row).ok().zip(u8::try_from(col).ok()).map(Cell::from));
    cell.filter(|&cell| board.get(cell).is_some()).ok_or_else(|| {
        format!(
            "has `{name}` at row {row}, column {col}, which is off the {}×{} board",
            board.rows(),
            board.cols()
        )
    })
}

fn direction(name: &Value) -> Result<Direction, String> {
    let found = name.as_string().and_then(|name| direction_named(&name.as_bytes()));
    found.ok_or_else(|| format!("has the direction {}, which is not up, down, left or right", describe(name)))
}

fn direction_named(name: &[u8]) -> Option<Direction> {
    Direction::NAMED.into_iter().find(|(known, _)| known.as_bytes() == name).map(|(_, direction)| direction)
}

fn button(id: &Value, state: &State) -> Result<ButtonId, String> {
    let found = id.as_string().and_then(|id| button_named(&id.as_bytes(), state));
    found.ok_or_else(|| format!("names the button {}, which is not in `buttons`", describe(id)))
}

fn button_named(id: &[u8], state: &State) -> Option<ButtonId> {
    state.buttons.iter().map(|button| button.id).find(|known| known.as_str().as_bytes() == id)
}

/// Reads a faultless list of plain tables straight from Lua's stack. `None` for anything else.
fn read_usual_list(lua: &Lua, list: &Table, state: &State) -> Option<Vec<Action>> {
    const LIST: c_int = 1;
    const NUMBER: c_int = 2;
    const MOVE: c_int = 3;
    let (mut moves, mut is_whole) = (Vec::with_capacity(16), false);
    // SAFETY: the closure owns nothing that needs dropping, and a C function has room for 20 values.
    let called = unsafe {
        lua.exec_raw::<()>(list, |lua| {
            ffi::lua_pushnil(lua);
            while ffi::lua_next(lua, LIST) != 0 {
                let is_next = integer_at(lua, NUMBER) == Some(moves.len() as i64 + 1);
                match read_usual(lua, MOVE, state) {
                    Some(action) if is_next && moves.len() < MAX_MOVES => moves.push(action),
                    _ => return ffi::lua_settop(lua, 0),
                }
                ffi::lua_settop(lua, NUMBER);
            }
            is_whole = true;
            ffi::lua_settop(lua, 0);
        })
    };
    (called.is_ok() && is_whole).then_some(moves)
}

/// # Safety
/// `entry` must be the top of the stack, which may be left higher.
unsafe fn read_usual(lua: *mut ffi::lua_State, entry: c_int, state: &State) -> Option<Action> {
    let (key, value) = (entry + 1, entry + 2);
    let (mut from, mut to, mut direction, mut button) = (None, None, None, None);
    let mut choice = None;
    // SAFETY: `entry` is checked to be a table, and each key and value lies at the index named for it. The
    // stack grows by at most four values, and is cut back to the key before the next.
    unsafe {
        let cell = || {
            let (row, col) =
                (ffi::lua_type(lua, value) == ffi::LUA_TTABLE).then(|| coordinates_at(lua, value))??;
            Some(Cell::new(row.try_into().ok()?, col.try_into().ok()?))
                .filter(|&cell| state.board.get(cell).is_some())
        };
        if ffi::lua_type(lua, entry) != ffi::LUA_TTABLE {
            return None;
        }
        ffi::lua_pushnil(lua);
        while ffi::lua_next(lua, entry) != 0 {
            match bytes_at(lua, key)? {
                b"to" => to = Some(cell()?),
                b"from" => from = Some(cell()?),
                b"direction" => direction = Some(direction_named(bytes_at(lua, value)?)?),
                b"button" => button = Some(button_named(bytes_at(lua, value)?, state)?),
                b"choice" => {
                    let number = integer_at(lua, value).map(MoveChoice::from);
                    choice = Some(number.or_else(|| choice_named(bytes_at(lua, value)?))?);
                }
                _ => return None,
            }
            ffi::lua_settop(lua, key);
        }
    }
    let plain = combine(from, to, direction, button).ok()?;
    choice.map_or(Some(plain), |choice| plain.with_choice(choice))
}

/// A move as scripts are given it.
pub fn to_lua(lua: &Lua, action: Action) -> mlua::Result<Table> {
    let (table, place) =
        (lua.create_table()?, |cell: Cell| lua.create_table_from([("row", cell.row), ("col", cell.col)]));
    if let Some(choice) = action.choice() {
        match choice.as_number() {
            Some(number) => table.raw_set("choice", number)?,
            None => table.raw_set("choice", choice.as_str())?,
        }
    }
    let action = action.without_choice();
    match action {
        Action::Move(from, _) => table.raw_set("from", place(from)?)?,
        Action::Go(direction) => table.raw_set("direction", direction.name())?,
        Action::Press(id, _) => table.raw_set("button", id.as_str())?,
        _ => {}
    }
    if let Action::Place(to) | Action::Move(_, to) | Action::Press(_, Some(to)) = action {
        table.raw_set("to", place(to)?)?;
    }
    Ok(table)
}
