//! The methods for boards of any shape: neighbours, regions, each player's board, and layers.

use super::answer::Answer;
use super::board::{TABLE_COST, list, list_cells, list_tiles, region_named};
use super::geometry::SCAN_COST;
use super::method::Impact::{Reads, Writes};
use super::method::{Context, LuaCell, Method, Reply};
use crate::games::scripted::{geometry, layers};
use crate::model::{Cell, Region};

const MAX_TAKEN_TOGETHER: i64 = 8;
const CLEARING_TRIES: usize = 20;

pub(super) const METHODS: &[Method] = &[
    Method::of_api_3("cells", Reads, cells).direct(),
    Method::of_api_3("is_in", Reads, is_in).direct(),
    Method::of_api_3("adjacent", Reads, adjacent).direct(),
    Method::of_api_3("directions", Reads, directions),
    Method::of_api_3("distance", Reads, distance).direct(),
    Method::of_api_3("jumps", Reads, jumps).direct(),
    Method::of_api_3("joins", Reads, joins).direct(),
    Method::of_api_3("on_board", Reads, on_board).direct(),
    Method::of_api_3("is_free", Reads, is_free).direct(),
    Method::of_api_3("free_tiles", Reads, free_tiles).direct(),
    Method::of_api_3("clearing_order", Writes, clearing_order),
];

fn cells(call: &mut Context) -> Reply {
    let topology = call.state.board.topology();
    let cells = match call.arguments.optional(|arguments| region_named(arguments, topology))? {
        Some(region) => topology.cells_in(region),
        None => topology.places().collect(),
    };
    call.charge_each_cell(1)?;
    list_cells(call, cells)
}

/// What it costs to ask whether a cell is in `region`.
fn cost_of(region: Region) -> u64 {
    if let Region::Listed(cells) = region { cells.len() as u64 / 8 } else { 0 }
}

fn is_in(call: &mut Context) -> Reply {
    let topology = call.state.board.topology();
    let (place, region) = (call.arguments.place()?, region_named(&mut call.arguments, topology)?);
    call.charge(1, cost_of(region))?;
    Ok(Answer::Boolean(place.is_some_and(|cell| topology.is_in(cell, region))))
}

fn adjacent(call: &mut Context) -> Reply {
    let cell = call.arguments.cell(&call.state.board)?;
    list_cells(call, call.state.board.topology().neighbours(cell).collect())
}

fn directions(call: &mut Context) -> Reply {
    list(call, call.state.board.topology().ways_by_side().iter().map(|&(rows, cols)| [rows, cols]))
}

fn distance(call: &mut Context) -> Reply {
    let board = &call.state.board;
    let (from, to) = (call.arguments.cell(board)?, call.arguments.cell(board)?);
    let (steps, looked_at) = geometry::distance(board.topology(), from, to);
    call.charge(looked_at, SCAN_COST)?;
    Ok(Answer::integer_or_nil(steps))
}

fn jumps(call: &mut Context) -> Reply {
    let cell = call.arguments.cell(&call.state.board)?;
    let reached = geometry::jumps(&call.state.board, cell);
    call.charge_links(4 * (reached.len() + 1))?;
    list_cells(call, reached)
}

fn joins(call: &mut Context) -> Reply {
    let (board, arguments) = (&call.state.board, &mut call.arguments);
    let (cell, topology) = (arguments.cell(board)?, board.topology());
    let regions = [region_named(arguments, topology)?, region_named(arguments, topology)?];
    let group = geometry::group(board, cell);
    call.charge(group.len(), SCAN_COST + cost_of(regions[0]) + cost_of(regions[1]))?;
    Ok(Answer::Boolean(regions.iter().all(|&region| group.iter().any(|&cell| topology.is_in(cell, region)))))
}

/// The place may be on any player's board.
fn on_board(call: &mut Context) -> Reply {
    let board = &call.state.board;
    let (player, cell) = (call.arguments.integer()?, call.arguments.cell(board)?);
    let (boards, rows) = (board.topology().own_boards(), board.topology().rows_each());
    let Some(place) = board.topology().foot_of(cell).filter(|_| boards > 0) else {
        return Err("needs the key `boards = \"each\"`, and a cell of one of those boards".to_owned().into());
    };
    if !(1..=boards.into()).contains(&player) {
        return Err(format!("needs a player from 1 to {boards}, not {player}").into());
    }
    call.charge(1, TABLE_COST)?;
    Ok(Answer::Cell(Cell::new((player as u8 - 1) * rows + (place.row - 1) % rows + 1, place.col)))
}

fn is_free(call: &mut Context) -> Reply {
    let (board, place) = (&call.state.board, call.arguments.place()?);
    Ok(Answer::Boolean(place.is_some_and(|cell| board.tile(cell).is_some() && board.is_free(cell))))
}

fn free_tiles(call: &mut Context) -> Reply {
    call.charge_each_cell(SCAN_COST)?;
    call.charge_links(1)?;
    list_tiles(call, layers::free_tiles(&call.state.board))
}

fn clearing_order(call: &mut Context) -> Reply {
    let size = match call.arguments.integer()? {
        size @ 1..=MAX_TAKEN_TOGETHER => size as usize,
        other => {
            return Err(
                format!("needs a number from 1 to the limit of {MAX_TAKEN_TOGETHER}, not {other}").into()
            );
        }
    };
    let tiles = call.state.board.tiles().count();
    for care in 1..=CLEARING_TRIES {
        call.charge_each_cell(tiles.div_ceil(size) as u64)?;
        call.charge_links(tiles.div_ceil(size))?;
        if let Some(order) = layers::clearing_order(&call.state.board, size, care, &mut call.state.rng) {
            call.charge(tiles, TABLE_COST)?;
            return list(
                call,
                order.into_iter().map(|cells| cells.into_iter().map(LuaCell).collect::<Vec<_>>()),
            );
        }
    }
    Ok(Answer::Nil)
}
