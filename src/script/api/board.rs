//! The methods that read and change the board. Reading off the board gives nil; changing it there
//! is an error.

use mlua::IntoLua;

use super::answer::Answer;
use super::arguments::Arguments;
use super::method::Impact::{Bends, Reads, Writes};
use super::method::{Context, Fault, LuaCell, Method, Reply, done, failed};
use crate::games::scripted::MOVES;
use crate::games::scripted::ScriptedState;
use crate::level::{Api, Gestures};
use crate::model::{Action, Board, Cell, Face, Mark, Marks, Region, Square, Tile, Topology};
use crate::problem::did_you_mean;
use crate::rules::{Gravity, Passes};
use crate::script::table;

/// Instructions charged for each table that is handed to a script.
pub(super) const TABLE_COST: u64 = 40;
/// For each cell of a board that is searched for moves.
const SEARCH_COST: u64 = 10;

pub(super) const METHODS: &[Method] = &[
    Method::new("size", Reads, |call| {
        let board = &call.state.board;
        Ok(Answer::Integers(board.topology().rows_each().into(), Some(board.cols().into())))
    })
    .direct(),
    Method::new("get", Reads, get).direct(),
    Method::new("tile", Reads, tile).direct(),
    Method::new("tiles", Reads, tiles).direct(),
    Method::new("count", Reads, count).direct(),
    Method::new("find", Reads, find),
    Method::new("neighbours", Reads, neighbours).direct(),
    Method::new("empty_cells", Reads, empty_cells).direct(),
    Method::new("legal_moves", Reads, legal_moves),
    Method::new("has_move", Reads, has_move),
    Method::new("set", Bends, set).direct(),
    Method::new("remove", Bends, remove).direct(),
    Method::new("move", Bends, move_to).direct(),
    Method::new("swap", Bends, swap).direct(),
    Method::new("set_lock", Bends, |call| set_mark(call, |marks| &mut marks.lock)).direct(),
    Method::new("set_cover", Writes, |call| set_mark(call, |marks| &mut marks.cover)).direct(),
    Method::new("set_badge", Writes, |call| set_mark(call, |marks| &mut marks.badge)).direct(),
    Method::new("gravity", Reads, gravity),
    Method::new("set_gravity", Bends, set_gravity),
    Method::new("settle", Bends, settle),
    Method::of_api_2("set_kind", Bends, set_kind).direct(),
    Method::of_api_2("set_face", Writes, set_face),
    Method::of_api_2("floor", Reads, floor),
    Method::of_api_2("set_floor", Writes, set_floor),
];

pub(super) fn list<T: IntoLua>(call: &Context, items: impl Iterator<Item = T>) -> Reply {
    let items: Vec<_> = items.collect();
    call.charge(items.len(), TABLE_COST)?;
    call.reply(items)
}

pub(super) fn list_cells(call: &Context, cells: Vec<Cell>) -> Reply {
    call.charge(cells.len(), TABLE_COST)?;
    Ok(Answer::Cells(cells))
}

pub(super) fn list_tiles(call: &Context, cells: Vec<Cell>) -> Reply {
    call.charge(cells.len(), TABLE_COST)?;
    Ok(Answer::Tiles(cells))
}

/// Takes the next argument as the name of one of the board's regions.
pub(super) fn region_named<'a>(
    arguments: &mut Arguments,
    topology: &'a Topology,
) -> Result<Region<'a>, String> {
    let name = arguments.if_word().ok_or("needs the name of a region, such as \"top\"")?;
    topology.region(&name).ok_or_else(|| {
        let name = String::from_utf8_lossy(&name[..name.len().min(40)]);
        let names: Vec<_> = topology.regions().map(|(name, _)| name).collect();
        let help =
            did_you_mean(&name, names.iter().copied()).unwrap_or(format!("there are {}", names.join(", ")));
        format!("finds no region `{name}`; {help}")
    })
}

/// Since API 3, takes the optional region that narrows a listing of cells.
fn region_filter(call: &mut Context) -> Result<Option<Vec<Cell>>, String> {
    if call.caller.api < Api::V3 || call.arguments.next_is_nil() {
        return Ok(None);
    }
    let topology = call.state.board.topology();
    Ok(Some(topology.cells_in(region_named(&mut call.arguments, topology)?)))
}

/// The cell that the next tile takes in the zone or on the place that `cell` is in.
pub(super) fn room_in(board: &mut Board, cell: Cell) -> Result<Cell, String> {
    board.make_room(cell).ok_or_else(|| match board.topology().zone_at(cell) {
        Some(zone) => format!("finds the zone `{}` full: its `size` is {}", zone.id, zone.size),
        None => format!(
            "finds row {}, column {} full: `stack` is {}",
            cell.row,
            cell.col,
            board.topology().stack()
        ),
    })
}

/// The places of the board proper, row by row.
fn cells_where(board: &Board, is_wanted: impl Fn(&Square) -> bool) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(usize::from(board.rows()) * usize::from(board.cols()));
    for (row, squares) in (1..).zip(board.square_rows()) {
        for (col, square) in (1..).zip(squares) {
            if is_wanted(square) {
                cells.push(Cell::new(row, col));
            }
        }
    }
    cells
}

fn get(call: &mut Context) -> Reply {
    let place = call.arguments.place()?;
    Ok(Answer::integer_or_nil(place.and_then(|cell| call.state.board.get(cell)).map(Square::code)))
}

fn tile(call: &mut Context) -> Reply {
    let place = call.arguments.place()?;
    call.charge(1, TABLE_COST)?;
    Ok(place.map_or(Answer::Nil, Answer::Tile))
}

/// Reads the optional kind that narrows a listing of tiles.
fn kind_filter(call: &mut Context) -> Result<impl Fn(&Square) -> bool + use<>, Fault> {
    let kind = call.arguments.optional(Arguments::integer)?;
    let (least, most) = kind.map_or((1, u8::MAX.into()), |kind| (kind.max(1), kind));
    Ok(move |square: &Square| (least..=most).contains(&square.tile().map_or(0, |tile| i64::from(tile.kind))))
}

/// The wanted tiles on those places, or else on the whole board. Zones are left out.
fn tiles_where(board: &Board, is_wanted: impl Fn(&Square) -> bool, places: Option<Vec<Cell>>) -> Vec<Cell> {
    let has_wanted = |cell: &Cell| board.get(*cell).is_some_and(&is_wanted);
    if let Some(places) = places {
        return places.into_iter().flat_map(|place| board.pile(place)).filter(has_wanted).collect();
    }
    let mut cells = cells_where(board, &is_wanted);
    cells.extend(board.stacked_tiles().filter(has_wanted));
    cells
}

fn tiles(call: &mut Context) -> Reply {
    let (is_wanted, region) = (kind_filter(call)?, region_filter(call)?);
    call.charge_each_cell(1)?;
    list_tiles(call, tiles_where(&call.state.board, is_wanted, region))
}

fn count(call: &mut Context) -> Reply {
    let (is_wanted, region) = (kind_filter(call)?, region_filter(call)?);
    call.charge_each_cell(1)?;
    let board = &call.state.board;
    let count = if region.is_some() || board.topology().stack() > 1 {
        tiles_where(board, is_wanted, region).len()
    } else {
        let proper = &board.all_squares()[..usize::from(board.rows()) * usize::from(board.cols())];
        proper.iter().map(|square| usize::from(is_wanted(square))).sum()
    };
    Ok(Answer::Integer(count as i64))
}

fn find(call: &mut Context) -> Reply {
    let id = call.arguments.integer()?;
    call.charge_each_cell(1)?;
    let found = call.state.board.tiles().find(|(_, tile)| i64::from(tile.id) == id);
    Ok(found.map_or(Answer::Nil, |(cell, _)| Answer::Tile(cell)))
}

fn neighbours(call: &mut Context) -> Reply {
    let place = call.arguments.place()?;
    let cells = place.into_iter().flat_map(|cell| call.state.board.topology().neighbours(cell));
    list_tiles(call, cells.filter(|&cell| call.state.board.tile(cell).is_some()).collect())
}

fn empty_cells(call: &mut Context) -> Reply {
    let region = region_filter(call)?;
    call.charge_each_cell(1)?;
    list_cells(call, empty_places(&call.state.board, region))
}

/// Those of `region`, or else of the whole board, that have nothing on them. Zones are left out.
pub(super) fn empty_places(board: &Board, region: Option<Vec<Cell>>) -> Vec<Cell> {
    let mut cells = match region {
        Some(cells) => cells.into_iter().filter(|&cell| board.is_empty_at(cell)).collect(),
        None => cells_where(board, |square| matches!(square, Square::Empty)),
    };
    if board.topology().stack() > 1 {
        cells.retain(|&cell| board.pile(cell).is_empty());
    }
    cells
}

/// The cells of each move that the rules allow. Question hooks are not asked.
fn moves(call: &Context) -> mlua::Result<Vec<Vec<Cell>>> {
    call.charge_each_cell(SEARCH_COST)?;
    let mut state = call.state.clone();
    call.caller
        .shared
        .level
        .game
        .survey(&mut state, None)
        .map_err(|problem| mlua::Error::runtime(problem.message))?;
    let moves = call.caller.shared.level.game.moves(&state);
    call.charge(moves.len(), SEARCH_COST)?;
    Ok(moves.into_iter().map(|action| action.cells()).filter(|cells| !cells.is_empty()).collect())
}

fn legal_moves(call: &mut Context) -> Reply {
    if let Some(listed) = listed_moves(call)? {
        call.charge(listed.len(), 2 * TABLE_COST)?;
        let lua = call.lua()?;
        let moves: mlua::Result<Vec<_>> =
            listed.iter().map(|&action| super::moves::to_lua(lua, action)).collect();
        return call.reply(moves?);
    }
    let moves = moves(call)?;
    call.charge(moves.iter().map(Vec::len).sum(), TABLE_COST)?;
    list(call, moves.into_iter().map(|cells| cells.into_iter().map(LuaCell).collect::<Vec<_>>()))
}

/// In a whole game, what its `moves` last returned.
fn listed_moves<'a>(call: &'a Context) -> Result<Option<&'a [Action]>, String> {
    match call.caller.shared.level.traits.gestures {
        Gestures::Listed if call.caller.shared.running_hook.get() == MOVES => {
            Err("cannot be used in `moves`, which makes that list".into())
        }
        Gestures::Listed => Ok(Some(&ScriptedState::of(call.state).listed_moves)),
        Gestures::Pairs | Gestures::Points => Ok(None),
    }
}

fn has_move(call: &mut Context) -> Reply {
    if let Some(listed) = listed_moves(call)? {
        return call.reply(!listed.is_empty());
    }
    call.reply(!moves(call)?.is_empty())
}

fn set(call: &mut Context) -> Reply {
    let cell = call.arguments.cell(&call.state.board)?;
    let (board, max_kind) = (&mut call.state.board, call.caller.shared.level.spec.max_kind);
    match call.arguments.integer()? {
        0 => drop(board.take(cell)),
        -1 => drop(board.replace(cell, Square::Wall)),
        kind if (1..=max_kind.into()).contains(&kind) => board.put(cell, kind as u8),
        other => {
            let wanted = format!("0 (empty), -1 (wall) or a kind from 1 to the limit of {max_kind}");
            return Err(format!("needs {wanted}, not {other}").into());
        }
    }
    Ok(Answer::Tile(cell))
}

/// Unlike `set`, it keeps the tile, with its id and its marks.
fn set_kind(call: &mut Context) -> Reply {
    let (cell, kind) = (call.arguments.cell(&call.state.board)?, call.arguments.kind()?);
    let max_kind = call.caller.shared.level.spec.max_kind;
    if kind > max_kind {
        return Err(format!("needs a kind from 1 to the limit of {max_kind}, not {kind}").into());
    }
    tile_at(call, cell)?.set_kind(kind);
    done()
}

fn remove(call: &mut Context) -> Reply {
    let cell = call.arguments.cell(&call.state.board)?;
    call.state.board.take(cell);
    done()
}

/// A tile that comes to a pile goes on top of it. Anywhere else it replaces what is there.
fn move_to(call: &mut Context) -> Reply {
    let board = &mut call.state.board;
    let (from, to) = (call.arguments.cell(board)?, call.arguments.cell(board)?);
    if !board.topology().piles_up(to) {
        let carried = board.take(from);
        board.replace(to, carried);
    } else if board.tile(from).is_some() {
        let carried = board.take(from);
        match room_in(board, to) {
            Ok(room) => drop(board.replace(room, carried)),
            Err(cause) => {
                board.replace(from, carried);
                return Err(cause.into());
            }
        }
    }
    done()
}

fn swap(call: &mut Context) -> Reply {
    let board = &mut call.state.board;
    let (from, to) = (call.arguments.cell(board)?, call.arguments.cell(board)?);
    let carried = board.take(from);
    let displaced = board.replace(to, carried);
    if from != to {
        board.replace(from, displaced);
    }
    done()
}

fn set_mark(call: &mut Context, slot: fn(&mut Marks) -> &mut Option<Mark>) -> Reply {
    let cell = call.arguments.cell(&call.state.board)?;
    let mark = call.mark()?;
    *slot(tile_at(call, cell)?.marks_mut()) = mark;
    done()
}

pub(super) fn tile_at<'a>(call: &'a mut Context, cell: Cell) -> Result<&'a mut Tile, String> {
    let tile = call.state.board.tile_mut(cell);
    tile.ok_or_else(|| format!("needs a tile, and row {}, column {} has none", cell.row, cell.col))
}

fn set_face(call: &mut Context) -> Reply {
    let cell = call.arguments.cell(&call.state.board)?;
    let face = call.data()?.map(|face| Face::read(&face, &call.caller.media)).transpose().map_err(failed)?;
    tile_at(call, cell)?.marks_mut().face = face;
    done()
}

fn floor(call: &mut Context) -> Reply {
    let place = call.arguments.place()?;
    call.reply(place.and_then(|cell| call.state.board.floor(cell)).map(|mark| &**mark))
}

fn set_floor(call: &mut Context) -> Reply {
    let cell = call.arguments.cell(&call.state.board)?;
    let mark = call.mark()?;
    call.state.board.set_floor(cell, mark);
    done()
}

fn gravity(call: &mut Context) -> Reply {
    let Gravity::Passes(passes) = call.state.gravity else { return call.reply(call.state.gravity.name()) };
    let passes: Vec<_> = passes.iter().map(|pass| pass.to_value()).collect();
    call.charge(passes.len(), TABLE_COST)?;
    call.reply(table::to_lua(call.lua()?, &crate::level::Value::List(passes))?)
}

fn set_gravity(call: &mut Context) -> Reply {
    // Whatever `game:gravity` gave can be given back, even by a script of API 1 beside a newer one.
    let takes_passes = call.caller.shared.level.api >= Api::V2;
    if takes_passes
        && call.arguments.next_is_table()
        && let Some(passes) = call.data()?
    {
        call.state.gravity = Gravity::Passes(Passes::parse(&passes).map_err(failed)?);
    } else {
        call.state.gravity = call.arguments.one_of(&Gravity::NAMED)?;
    }
    done()
}

fn settle(call: &mut Context) -> Reply {
    call.charge_each_cell(3)?;
    call.state.gravity.apply(&mut call.state.board);
    done()
}
