//! The methods that find lines, rays, flanks and regions on the board, and that pack it.

use super::answer::Answer;
use super::arguments::Arguments;
use super::board::{TABLE_COST, list, list_cells};
use super::method::Impact::{Bends, Reads};
use super::method::{Context, Fault, LuaCell, Method, Reply};
use crate::games::scripted::geometry;
use crate::level::{Api, Value};
use crate::model::{Board, MAX_KINDS, Square, Way};
use crate::rules::Gravity;

/// Instructions charged for each cell of a board that is searched for lines.
pub(super) const SCAN_COST: u64 = 4;
const SIDE: i64 = Board::MAX_SIDE as i64;
const WAYS: [(&str, Way); 4] = [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))];
const SIDES: [(&str, Gravity); 4] =
    [("up", Gravity::Up), ("down", Gravity::Down), ("left", Gravity::Left), ("right", Gravity::Right)];

pub(super) const METHODS: &[Method] = &[
    Method::of_api_2("grid", Reads, grid),
    Method::of_api_2("step", Reads, step).direct(),
    Method::of_api_2("around", Reads, around).direct(),
    Method::of_api_2("ray", Reads, ray).direct(),
    Method::of_api_2("lines", Reads, lines),
    Method::of_api_2("group", Reads, group).direct(),
    Method::of_api_2("longest_line", Reads, longest_line).direct(),
    Method::of_api_2("runs", Reads, runs).direct(),
    Method::of_api_2("flanked", Reads, flanked).direct(),
    Method::of_api_2("flanking_cells", Reads, flanking_cells).direct(),
    Method::of_api_2("open_lines", Reads, open_lines),
    Method::of_api_2("count_pattern", Reads, count_pattern),
    Method::of_api_2("pack", Bends, pack),
];

/// A direction by its name, or as `{ rows, cols }`.
pub(super) fn way(call: &mut Context) -> Result<Way, Fault> {
    if !call.arguments.next_is_table() {
        return Ok(call.arguments.one_of(&WAYS)?);
    }
    if let Some((rows, cols)) = call.arguments.pair()
        && (1..=SIDE as u64).contains(&rows.unsigned_abs().max(cols.unsigned_abs()))
    {
        return Ok((rows as i32, cols as i32));
    }
    Err("needs a direction: a name such as \"up\", or a step such as { -1, 1 }".to_owned().into())
}

fn length(arguments: &mut Arguments) -> Result<usize, String> {
    match arguments.integer()? {
        length @ 1..=SIDE => Ok(length as usize),
        other => Err(format!("needs a length from 1 to {SIDE}, not {other}")),
    }
}

fn grid(call: &mut Context) -> Reply {
    call.charge_each_cell(1)?;
    let rows = call.state.board.codes().into_iter().take(call.state.board.rows().into());
    let present = |code: i8| (code != Square::ABSENT).then_some(code);
    list(call, rows.map(|codes| codes.into_iter().map(present).collect::<Vec<_>>()))
}

fn step(call: &mut Context) -> Reply {
    let (cell, way) = (call.arguments.cell(&call.state.board)?, way(call)?);
    call.charge(1, TABLE_COST)?;
    Ok(call.state.board.topology().step(cell, way).map_or(Answer::Nil, Answer::Cell))
}

fn around(call: &mut Context) -> Reply {
    let cell = call.arguments.cell(&call.state.board)?;
    list_cells(call, call.state.board.topology().around(cell).collect())
}

fn ray(call: &mut Context) -> Reply {
    let (cell, way) = (call.arguments.cell(&call.state.board)?, way(call)?);
    let (empty, end) = geometry::ray(&call.state.board, cell, way);
    call.charge(empty.len() + 2, TABLE_COST)?;
    Ok(Answer::CellsUpTo(empty, end))
}

fn lines(call: &mut Context) -> Reply {
    let own_lines = call.state.board.topology().lines();
    let lines = if call.caller.api >= Api::V3 && call.arguments.next_is_nil() && !own_lines.is_empty() {
        call.charge(own_lines.iter().map(Vec::len).sum(), TABLE_COST)?;
        own_lines.to_vec()
    } else {
        let way = way(call)?;
        call.charge_each_cell(TABLE_COST)?;
        geometry::lines(&call.state.board, way)
    };
    list(call, lines.into_iter().map(|line| line.into_iter().map(LuaCell).collect::<Vec<_>>()))
}

fn group(call: &mut Context) -> Reply {
    let cell = call.arguments.cell(&call.state.board)?;
    list_cells(call, geometry::group(&call.state.board, cell))
}

fn longest_line(call: &mut Context) -> Reply {
    let place = call.arguments.place()?;
    call.charge_links(1)?;
    Ok(Answer::Integer(place.map_or(0, |cell| geometry::longest_line(&call.state.board, cell)) as i64))
}

fn runs(call: &mut Context) -> Reply {
    let length = length(&mut call.arguments)?;
    call.charge_each_cell(SCAN_COST * length as u64)?;
    call.charge_links(call.state.board.topology().cell_count())?;
    list_cells(call, geometry::runs(&call.state.board, length))
}

fn flanked(call: &mut Context) -> Reply {
    let (cell, length) = (call.arguments.cell(&call.state.board)?, call.arguments.optional(length)?);
    list_cells(call, geometry::flanked(&call.state.board, cell, length))
}

fn flanking_cells(call: &mut Context) -> Reply {
    let kind = call.arguments.kind()?;
    call.charge_each_cell(SCAN_COST)?;
    list_cells(call, geometry::flanking_cells(&call.state.board, kind))
}

fn open_lines(call: &mut Context) -> Reply {
    let (kind, length) = (call.arguments.kind()?, length(&mut call.arguments)?);
    charge_for_lines_from(call, kind as i8, length)?;
    call.reply(geometry::open_lines(&call.state.board, kind, length))
}

fn count_pattern(call: &mut Context) -> Reply {
    let code = |item: &Value| {
        item.integer().filter(|code| (-1..=MAX_KINDS.into()).contains(code)).map(|code| code as i8)
    };
    let pattern: Option<Vec<i8>> = match call.data()? {
        Some(Value::List(items)) if (1..=SIDE as usize).contains(&items.len()) => {
            items.iter().map(code).collect()
        }
        _ => None,
    };
    let pattern = pattern
        .ok_or(format!("needs a list of up to {SIDE} kinds, with 0 for an empty cell and -1 for a wall"))?;
    charge_for_lines_from(call, pattern[0], pattern.len())?;
    call.reply(geometry::count_pattern(&call.state.board, &pattern))
}

/// Charges for reading lines of `length` cells from each cell that has `code`.
fn charge_for_lines_from(call: &Context, code: i8, length: usize) -> mlua::Result<()> {
    call.charge_each_cell(1)?;
    let starts = call.state.board.squares().filter(|(_, square)| square.code() == code).count();
    call.charge(starts * length, SCAN_COST)
}

/// Replies whether anything moved.
fn pack(call: &mut Context) -> Reply {
    let side = call.arguments.one_of(&SIDES)?;
    call.charge_each_cell(SCAN_COST)?;
    let before = call.state.board.clone();
    side.apply(&mut call.state.board);
    call.reply(!call.state.board.has_the_codes_of(&before))
}
