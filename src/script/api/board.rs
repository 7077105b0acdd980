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
use crate::model::{Action, Board, Cell, Face, Mark, Marks, Square, Tile};
use crate::rules::{Gravity, Passes};
use crate::script::table;

/// Instructions charged for each table that is handed to a script.
pub(super) const TABLE_COST: u64 = 40;
/// For each cell of a board that is searched for moves.
const SEARCH_COST: u64 = 10;

pub(super) const METHODS: &[Method] = &[
    Method::new("size", Reads, |call| call.reply((call.state.board.rows(), call.state.board.cols()))),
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
    Method::new("set_lock", Bends, |call| set_mark(call, |marks| &mut marks.lock)),
    Method::new("set_cover", Writes, |call| set_mark(call, |marks| &mut marks.cover)),
    Method::new("set_badge", Writes, |call| set_mark(call, |marks| &mut marks.badge)),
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

fn list_tiles(call: &Context, cells: Vec<Cell>) -> Reply {
    call.charge(cells.len(), TABLE_COST)?;
    Ok(Answer::Tiles(cells))
}

/// Row by row.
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
    call.charge_each_cell(1)?;
    Ok(move |square: &Square| {
        square.tile().is_some_and(|tile| kind.is_none_or(|kind| kind == i64::from(tile.kind)))
    })
}

fn tiles(call: &mut Context) -> Reply {
    let is_wanted = kind_filter(call)?;
    list_tiles(call, cells_where(&call.state.board, is_wanted))
}

fn count(call: &mut Context) -> Reply {
    let is_wanted = kind_filter(call)?;
    let squares = call.state.board.square_rows().flatten();
    Ok(Answer::Integer(squares.filter(|square| is_wanted(square)).count() as i64))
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
    call.charge_each_cell(1)?;
    list_cells(call, cells_where(&call.state.board, |square| matches!(square, Square::Empty)))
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

/// Returns the square that stood at the second place, and the first place, which is now empty.
fn carry(call: &mut Context) -> Result<Option<(Square, Cell)>, String> {
    let board = &mut call.state.board;
    let (from, to) = (call.arguments.cell(board)?, call.arguments.cell(board)?);
    let carried = board.take(from);
    let displaced = board.replace(to, carried);
    Ok((from != to).then_some((displaced, from)))
}

fn move_to(call: &mut Context) -> Reply {
    carry(call)?;
    done()
}

fn swap(call: &mut Context) -> Reply {
    if let Some((displaced, vacated)) = carry(call)? {
        call.state.board.replace(vacated, displaced);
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
