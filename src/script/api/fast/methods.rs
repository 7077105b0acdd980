//! The fast methods. Each returns `None`, having changed nothing, to leave a call to the ordinary one.

use super::call::{Answer, Argument, Call, Item};
use crate::rules::scripted::geometry;
use crate::rules::{Board, Cell, MAX_KINDS, Tile};
use crate::script::api::board::TABLE_COST;
use crate::script::api::geometry::SCAN_COST;

pub(super) fn player(call: &mut Call) -> Option<Answer> {
    Some(Answer::Integer(call.state.player().kind().into()))
}

pub(super) fn opponent(call: &mut Call) -> Option<Answer> {
    Some(Answer::Integer(call.state.turn.as_ref()?.to_move.other().kind().into()))
}

pub(super) fn get(call: &mut Call) -> Option<Answer> {
    let place = call.place()?;
    Some(call.state.board.get(place).map_or(Answer::Nil, |square| Answer::Integer(square.code().into())))
}

pub(super) fn count(call: &mut Call) -> Option<Answer> {
    let kind = call.optional_up_to(MAX_KINDS)?;
    call.charge_each_cell(1);
    let is_wanted = |tile: &&Tile| kind.is_none_or(|kind| kind == tile.kind);
    let tiles = call.state.board.square_rows().flatten().filter_map(|square| square.tile());
    Some(Answer::Integer(tiles.filter(is_wanted).count() as i64))
}

pub(super) fn tiles(call: &mut Call) -> Option<Answer> {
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

pub(super) fn empty_cells(call: &mut Call) -> Option<Answer> {
    call.charge_each_cell(1);
    let empty = call.state.board.squares().filter(|(_, square)| square.code() == 0);
    call.items.extend(empty.map(|(cell, _)| Item(cell, None)));
    call.list()
}

pub(super) fn step(call: &mut Call) -> Option<Answer> {
    let cell = call.cell()?;
    let Argument::Way(way) = *call.arguments.next()? else { return None };
    call.cost += TABLE_COST;
    Some(
        geometry::step(&call.state.board, cell, way)
            .map_or(Answer::Nil, |next| Answer::Item(Item(next, None))),
    )
}

pub(super) fn around(call: &mut Call) -> Option<Answer> {
    let cell = call.cell()?;
    call.cells(geometry::around(&call.state.board, cell))
}

pub(super) fn longest_line(call: &mut Call) -> Option<Answer> {
    let place = call.place()?;
    Some(Answer::Integer(geometry::longest_line(&call.state.board, place) as i64))
}

pub(super) fn flanked(call: &mut Call) -> Option<Answer> {
    let (cell, length) = (call.cell()?, call.optional_up_to(Board::MAX_SIDE)?);
    call.cells(geometry::flanked(&call.state.board, cell, length.map(usize::from)))
}

pub(super) fn flanking_cells(call: &mut Call) -> Option<Answer> {
    let kind = call.kind()?;
    call.charge_each_cell(SCAN_COST);
    call.cells(geometry::flanking_cells(&call.state.board, kind))
}

pub(super) fn set(call: &mut Call) -> Option<Answer> {
    let (cell, kind) = (call.cell()?, call.kind()?);
    call.state.board.put(cell, kind);
    Some(Answer::Item(Item(cell, call.state.board.tile(cell).map(|tile| (kind, tile.id)))))
}

pub(super) fn set_kind(call: &mut Call) -> Option<Answer> {
    let (cell, kind) = (call.cell()?, call.kind()?);
    call.state.board.tile_mut(cell)?.set_kind(kind);
    Some(Answer::Nothing)
}

pub(super) fn remove(call: &mut Call) -> Option<Answer> {
    let cell = call.cell()?;
    call.state.board.take(cell);
    Some(Answer::Nothing)
}

pub(super) fn move_to(call: &mut Call) -> Option<Answer> {
    let (from, to) = (call.cell()?, call.cell()?);
    let carried = call.state.board.take(from);
    call.state.board.replace(to, carried);
    Some(Answer::Nothing)
}
