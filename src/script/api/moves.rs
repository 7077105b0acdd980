//! A whole game's moves as its script writes them.

use std::collections::BTreeMap;

use lianlian_lua::plain::{Names, Plain};
use mlua::{Lua, Table, Value};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::arguments::Argument;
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

/// Adds the moves that `moves` returned to those that it gave to `add`. The error ends the sentence "`moves` …".
pub fn read_list(list: &Value, state: &State, moves: &mut Vec<Action>) -> Result<(), String> {
    let Value::Table(list) = list else {
        return Err(format!("must return a list of moves, not {}", describe(list)));
    };
    let length = list.raw_len();
    if moves.len() + length > MAX_MOVES {
        return Err(format!("is past the limit of {MAX_MOVES} moves"));
    }
    if list.pairs::<Value, Value>().take(length + 1).count() != length {
        return Err("must return a list of moves, and this table has gaps or named fields".into());
    }
    for number in 1..=length {
        let entry = list.raw_get(number).unwrap_or(Value::Nil);
        moves.push(
            read(&entry, state)
                .map_err(|cause| format!("returned a malformed move: move {number} {cause}"))?,
        );
    }
    Ok(())
}

/// Leaves out repeated moves, and presses of buttons that are used up.
pub fn tidy(moves: &mut Vec<Action>, state: &State) {
    if !state.buttons.is_empty() {
        let is_used_up = |id: &ButtonId| state.button(*id).is_some_and(|button| button.uses == Some(0));
        moves.retain(|action| !matches!(action, Action::Press(id, _) if is_used_up(id)));
    }
    let mut marks = [0_u64; 64];
    let are_plainly_distinct = moves.iter().all(|action| {
        let mark = (action.fingerprint() >> 52) as usize;
        let (word, bit) = (&mut marks[mark / 64], 1 << (mark % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    });
    if !are_plainly_distinct {
        let mut seen = FxHashSet::with_capacity_and_hasher(moves.len(), FxBuildHasher);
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

#[inline]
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

/// As [`read_list`], but only for a faultless list of plain tables. For anything else it adds no move.
///
/// # Safety
/// Lua must still hold `list`.
pub unsafe fn read_usual_list(list: Plain, names: &Names, state: &State, moves: &mut Vec<Action>) -> bool {
    let (Plain::Table(list), before) = (list, moves.len()) else { return false };
    // SAFETY: the list holds its items, and they hold their fields.
    let is_read = unsafe {
        let length = list.count_entries();
        let read = |number| {
            let Plain::Table(entry) = names.read_item(list, number) else { return None };
            read_usual(names.read_move(entry)?, state)
        };
        before + length <= MAX_MOVES
            && (1..=length).all(|number| read(number).map(|it| moves.push(it)).is_some())
    };
    if !is_read {
        moves.truncate(before);
    }
    is_read
}

/// # Safety
/// Lua must still hold the values.
#[inline]
pub(super) unsafe fn read_usual(
    [from, to, direction, button, choice]: [Plain; 5],
    state: &State,
) -> Option<Action> {
    let cell = |plain| match plain {
        Plain::Nil => Some(None),
        Plain::Place(row, col) | Plain::Pair(row, col) => {
            let cell = Cell::new(row.try_into().ok()?, col.try_into().ok()?);
            state.board.topology().contains(cell).then_some(Some(cell))
        }
        _ => None,
    };
    // SAFETY: no word is kept.
    let argument = |plain| unsafe { Argument::of_plain(plain) };
    let direction = match argument(direction)? {
        Argument::Nil => None,
        Argument::Word(name) => Some(direction_named(name)?),
        _ => return None,
    };
    let button = match argument(button)? {
        Argument::Nil => None,
        Argument::Word(id) => Some(button_named(id, state)?),
        _ => return None,
    };
    let plain = combine(cell(from)?, cell(to)?, direction, button).ok()?;
    match argument(choice)? {
        Argument::Nil => Some(plain),
        Argument::Integer(number) => plain.with_choice(number.into()),
        Argument::Word(word) => plain.with_choice(choice_named(word)?),
        _ => None,
    }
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
