//! The level keys of the link game.

use std::sync::Arc;

use super::stock::Stock;
use super::{Gravity, LinkGame, Reach};
use crate::level::{Api, Keys, Value, layout};
use crate::model::{Board, Cell, MAX_KINDS};
use crate::rules::{ALIKE, Game, ON_START, Passes, State};

const LEGEND: &str = "`?` (dealt), `.` (empty), `#` (wall) or a kind from 1 to the limit of 99";

pub(super) fn read(keys: &mut Keys) -> (Arc<dyn Game>, State) {
    let tile_set =
        keys.read("tiles", "a count of kinds from 1 to the limit of 99, or a list of such kinds", tile_set);
    let (board, slots) = read_board(keys);
    let board = board.with_alike(keys.context.alike.clone());
    let default_kinds = if slots.is_empty() { 0 } else { 6 };
    let stock = Stock::new(&board, slots, tile_set.unwrap_or_else(|| (1..=default_kinds).collect()));
    keys.since(Api::V2, |keys| keys.function(ALIKE));
    // A level with `alike` is read twice: first only to learn which kinds to ask about.
    let knows_what_matches = !keys.has(ALIKE) || board.alike().is_some();
    if keys.is_faultless() && knows_what_matches {
        check_stock(keys, &board, &stock);
    }
    let reach = Reach::read(keys);
    let mut state = State::new(board);
    state.gravity = read_gravity(keys).unwrap_or(Gravity::None);
    state.target_score = keys.integer("target_score", 1..=1_000_000_000_000);
    (Arc::new(LinkGame { reach, stock }), state)
}

fn read_gravity(keys: &mut Keys) -> Option<Gravity> {
    match keys.peek("gravity") {
        Some(Value::List(_) | Value::Record(_)) => {
            keys.since(Api::V2, |keys| keys.parse("gravity", Passes::parse)).map(Gravity::Passes)
        }
        _ => keys.one_of("gravity", &Gravity::NAMED),
    }
}

fn kind(number: i64) -> Option<u8> {
    u8::try_from(number).ok().filter(|kind| (1..=MAX_KINDS).contains(kind))
}

fn tile_set(value: &Value) -> Option<Vec<u8>> {
    match value {
        Value::List(kinds) if !kinds.is_empty() => kinds.iter().map(|item| kind(item.integer()?)).collect(),
        count => Some((1..=kind(count.integer()?)?).collect()),
    }
}

/// The fixed part of the board, and the cells left to deal.
fn read_board(keys: &mut Keys) -> (Board, Vec<Cell>) {
    let rows = keys.integer("rows", 1..=Board::MAX_SIDE);
    let cols = keys.integer("cols", 1..=Board::MAX_SIDE);
    let drawn = layout::read(keys, LEGEND, |token| match token {
        "?" => Some(None),
        _ => layout::plain_code(token).or_else(|| Some(kind(token.parse().ok()?)? as i8)).map(Some),
    });
    let drawn =
        drawn.unwrap_or_else(|| vec![vec![None; cols.unwrap_or(10).into()]; rows.unwrap_or(5).into()]);
    let codes: Vec<Vec<i8>> =
        drawn.iter().map(|row| row.iter().map(|code| code.unwrap_or(0)).collect()).collect();
    let board = Board::from_codes(&codes).unwrap_or_else(|| Board::empty(1, 1));
    layout::check_size(keys, &board, rows, cols);
    let slots = board.cells().zip(drawn.iter().flatten()).filter(|(_, code)| code.is_none());
    let slots = slots.map(|(cell, _)| cell).collect();
    (board, slots)
}

fn check_stock(keys: &mut Keys, board: &Board, stock: &Stock) {
    let key = ["layout", "rows", "cols"].into_iter().find(|key| keys.has(key)).unwrap_or("layout");
    let total = board.tiles().count() + stock.slots.len();
    let lacks_partner = |kind: &&u8| !stock.has_partner_for(board, **kind);
    let stray = stock.unpaired.iter().find(lacks_partner);
    let loner = stock.tile_set.iter().find(lacks_partner).filter(|_| !stock.slots.is_empty());
    if total == 0 && !keys.has(ON_START) {
        keys.fail(key, "`layout` has no tiles");
    } else if !stock.slots.is_empty() && total % 2 == 1 {
        keys.fail(key, format!("the board has an odd number of tiles ({total}), and tiles go in pairs"));
    } else if let Some(kind) = stray {
        keys.fail(
            key,
            format!("`layout` has an odd number of kind {kind}, and `tiles` has no partner for it"),
        );
    } else if let Some(kind) = loner {
        keys.fail(
            ALIKE,
            format!("`alike` matches kind {kind} with no kind in `tiles`, so it could never be cleared"),
        );
    } else if stock.unpaired.len() > stock.slots.len() {
        keys.fail(key, "`layout` has too few `?` cells to give each fixed tile a partner");
    }
}
