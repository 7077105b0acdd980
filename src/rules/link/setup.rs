//! The level keys of the link game, and the tiles that they call for.

use std::sync::Arc;

use super::{Gravity, LinkGame, Reach};
use crate::rules::{Board, Cell, Game, Keys, MAX_KINDS, ON_START, Rng, State, Value, layout};

const LEGEND: &str = "`?` (dealt), `.` (empty), `#` (wall) or a kind from 1 to the limit of 99";

/// The cells to deal into, and what goes in them.
pub(super) struct Stock {
    pub slots: Vec<Cell>,
    tile_set: Vec<u8>,
    /// One for each kind of which the layout fixes an odd number.
    partners: Vec<u8>,
}

impl Stock {
    /// A kind for each slot: pairs of every kind in turn, so that the counts are as even as they can be.
    pub fn draw(&self, rng: &mut Rng) -> Vec<u8> {
        let mut tile_set = self.tile_set.clone();
        rng.shuffle(&mut tile_set);
        let pairs = tile_set.into_iter().cycle().flat_map(|kind| [kind, kind]);
        self.partners.iter().copied().chain(pairs).take(self.slots.len()).collect()
    }

    pub fn could_fill(&self, layout: &Board, dealt: &Board) -> bool {
        let fits = |cell: Cell| {
            if self.slots.binary_search(&cell).is_ok() {
                dealt.tile(cell).is_some_and(|tile| self.tile_set.contains(&tile.kind))
            } else {
                dealt.get(cell).map(|square| square.code()) == layout.get(cell).map(|square| square.code())
            }
        };
        (dealt.rows(), dealt.cols()) == (layout.rows(), layout.cols()) && layout.cells().all(fits)
    }
}

pub(super) fn read(keys: &mut Keys) -> (Arc<dyn Game>, State) {
    let tile_set =
        keys.read("tiles", "a count of kinds from 1 to the limit of 99, or a list of such kinds", tile_set);
    let (board, slots) = read_board(keys);
    let partners = if slots.is_empty() { Vec::new() } else { unpaired_kinds(&board) };
    let stock = Stock { slots, tile_set: tile_set.unwrap_or_else(|| (1..=6).collect()), partners };
    if keys.is_faultless() {
        check_stock(keys, &board, &stock);
    }
    let max_turns = keys.integer("max_turns", 0..=4).unwrap_or(2);
    let reach = Reach { max_turns, ring: keys.boolean("ring").unwrap_or(true) };
    let mut state = State::new(board);
    state.gravity = keys.one_of("gravity", &Gravity::NAMED).unwrap_or(Gravity::None);
    state.target_score = keys.integer("target_score", 1..=1_000_000_000_000);
    (Arc::new(LinkGame { reach, stock }), state)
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
    for (key, given, found) in [("rows", rows, board.rows()), ("cols", cols, board.cols())] {
        if let Some(given) = given.filter(|&given| given != found) {
            keys.fail(key, format!("`{key}` is {given}, but `layout` has {found}")).help =
                Some(format!("a layout sets the size, so leave `{key}` out"));
        }
    }
    let slots = board.cells().zip(drawn.iter().flatten()).filter(|(_, code)| code.is_none());
    let slots = slots.map(|(cell, _)| cell).collect();
    (board, slots)
}

fn unpaired_kinds(board: &Board) -> Vec<u8> {
    let mut odd = [false; MAX_KINDS as usize + 1];
    board.tiles().for_each(|(_, tile)| odd[usize::from(tile.kind)] ^= true);
    (1..=MAX_KINDS).filter(|&kind| odd[usize::from(kind)]).collect()
}

fn check_stock(keys: &mut Keys, board: &Board, stock: &Stock) {
    let key = ["layout", "rows", "cols"].into_iter().find(|key| keys.has(key)).unwrap_or("layout");
    let total = board.tiles().count() + stock.slots.len();
    let stray = stock.partners.iter().find(|kind| !stock.tile_set.contains(kind));
    if total == 0 && !keys.has(ON_START) {
        keys.fail(key, "`layout` has no tiles");
    } else if !stock.slots.is_empty() && total % 2 == 1 {
        keys.fail(key, format!("the board has an odd number of tiles ({total}), and tiles go in pairs"));
    } else if let Some(kind) = stray {
        keys.fail(
            key,
            format!("`layout` has an odd number of kind {kind}, and `tiles` has no partner for it"),
        );
    } else if stock.partners.len() > stock.slots.len() {
        keys.fail(key, "`layout` has too few `?` cells to give each fixed tile a partner");
    }
}
