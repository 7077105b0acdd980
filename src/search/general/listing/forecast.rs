//! Learns to tell the legal moves without asking the script, which in most games is most of a playout's work.
//!
//! In many games a move is legal unless one of a few squares bars it: the cell is taken, the cell below is
//! empty, a piece stands in the way. Whenever the script has listed the moves, that list is compared with the
//! forecast. A move that was forecast wrongly is blamed on the nearest square that it has never been legal
//! with, and a legal move clears all blame from the squares as they are. Where no such rule explains the
//! lists, as in Reversi or chess, the errors never stop, and the forecast is not used.

use super::look::Look;
use crate::model::{Board, Cell, MAX_PLAYERS, Player};
use crate::search::general::book::{MoveBook, MoveId, ends};

/// The error is a running mean over about this many positions.
const MEMORY: f32 = 64.0;
/// The share of the legal moves that a trusted forecast may miss.
const TRUSTED_ERROR: f32 = 0.015;
/// Forecasting an illegal move counts as missing this many legal ones.
const ILLEGAL_WEIGHT: f32 = 4.0;
/// What is added to the error when no square can be blamed.
const UNEXPLAINED_ERROR: f32 = 0.5;
/// Past this many words in all its columns, a forecast is no quicker than the script.
const MAX_WORDS: usize = 1 << 17;

/// Up to 64 moves of one player, each with a bit in the words. The lists go by [`Look::fact`].
#[derive(Default)]
struct Column {
    ids: Vec<MoveId>,
    /// The moves that each fact rules out.
    barred: Vec<u64>,
    /// The moves that have been legal while it held.
    seen: Vec<u64>,
    /// By square, the moves that begin or end there. A new kind on that square bars them.
    touching: Vec<u64>,
    /// The moves that the script has just listed.
    listed: u64,
}

impl Column {
    fn forecast(&self, look: &Look) -> u64 {
        let barred = look.facts().fold(0, |barred, fact| barred | self.barred.get(fact).unwrap_or(&u64::MAX));
        !barred & u64::MAX >> (64 - self.ids.len())
    }

    /// Makes room for every fact of `look`.
    fn widen(&mut self, look: &Look) {
        let squares = look.contents().len();
        self.touching.resize(squares, 0);
        let contents = usize::from(look.contents().iter().copied().max().unwrap_or(0)) + 1;
        while self.barred.len() < contents * squares {
            self.barred.extend_from_slice(&self.touching);
        }
        self.seen.resize(self.barred.len(), 0);
    }

    fn add(&mut self, id: MoveId, squares: impl Iterator<Item = usize>) {
        let bit = 1 << self.ids.len();
        self.ids.push(id);
        for square in squares {
            self.touching[square] |= bit;
            self.barred.iter_mut().skip(square).step_by(self.touching.len()).for_each(|word| *word |= bit);
        }
    }
}

pub(super) struct Forecast {
    /// By player.
    columns: [Vec<Column>; MAX_PLAYERS],
    /// By move, its column and its bit.
    slots: Vec<Option<(usize, u32)>>,
    /// By square.
    cells: Vec<Cell>,
    error: f32,
    is_abandoned: bool,
}

impl Default for Forecast {
    fn default() -> Self {
        Self {
            columns: Default::default(),
            slots: Vec::new(),
            cells: Vec::new(),
            error: 1.0,
            is_abandoned: false,
        }
    }
}

fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

impl Forecast {
    pub fn is_trusted(&self) -> bool {
        self.error < TRUSTED_ERROR && !self.is_abandoned
    }

    pub fn abandon(&mut self) {
        *self = Self { is_abandoned: true, ..Self::default() };
    }

    /// Adds the moves that `player` is thought to have. Where it cannot tell, it adds none.
    #[inline]
    pub fn list(&self, look: &Look, player: Player, moves: &mut Vec<MoveId>) {
        if look.contents().len() == self.cells.len() {
            for column in &self.columns[player.index()] {
                moves.extend(bits(column.forecast(look)).map(|bit| column.ids[bit]));
            }
        }
    }

    /// Takes in the true list of moves of a position. `look` is that of `board`.
    pub fn learn(&mut self, board: &Board, look: &Look, player: Player, legal: &[MoveId], book: &MoveBook) {
        if self.is_abandoned {
            return;
        }
        if self.cells.is_empty() {
            self.cells.extend(board.topology().addresses());
        }
        let words: usize = self.columns.iter().flatten().map(|column| column.barred.len()).sum();
        if self.cells.len() != look.contents().len() || words > MAX_WORDS {
            return self.abandon();
        }
        self.enter(look, player, legal, book);
        let (mut missed, mut illegal, mut is_explained) = (0, 0, true);
        for column in &mut self.columns[player.index()] {
            let (forecast, listed) = (column.forecast(look), std::mem::take(&mut column.listed));
            missed += (listed & !forecast).count_ones();
            for fact in look.facts() {
                column.barred[fact] &= !listed;
                column.seen[fact] |= listed;
            }
            for bit in bits(forecast & !listed) {
                illegal += 1;
                let (from, to) = ends(book.get(column.ids[bit]).action);
                let remoteness =
                    |cell: Cell| -> u32 { from.iter().chain(&to).map(|&end| apart(cell, end)).sum() };
                let suspects =
                    look.facts().zip(&self.cells).filter(|&(fact, _)| column.seen[fact] >> bit & 1 == 0);
                match suspects.min_by_key(|&(_, &cell)| remoteness(cell)) {
                    Some((fact, _)) => column.barred[fact] |= 1 << bit,
                    None => is_explained = false,
                }
            }
        }
        let error = (missed as f32 + ILLEGAL_WEIGHT * illegal as f32) / legal.len().max(1) as f32;
        self.error += (error.min(1.0) - self.error) / MEMORY;
        self.error = (self.error + if is_explained { 0.0 } else { UNEXPLAINED_ERROR }).min(1.0);
    }

    /// Marks the legal moves in their columns.
    fn enter(&mut self, look: &Look, player: Player, legal: &[MoveId], book: &MoveBook) {
        let columns = &mut self.columns[player.index()];
        columns.iter_mut().for_each(|column| column.widen(look));
        self.slots.resize(book.all().len(), None);
        for &id in legal {
            let &mut (column, bit) = self.slots[id.index()].get_or_insert_with(|| {
                if columns.last().is_none_or(|column| column.ids.len() == 64) {
                    columns.push(Column::default());
                }
                let (number, known) = (columns.len() - 1, book.get(id));
                let column = &mut columns[number];
                column.widen(look);
                column.add(
                    id,
                    known.from.into_iter().chain(known.to).filter(|&square| square < self.cells.len()),
                );
                (number, column.ids.len() as u32 - 1)
            });
            columns[column].listed |= 1 << bit;
        }
    }
}

/// The square of the distance, so that a cell on the way between two others is nearer to both than one beside it.
pub fn apart(one: Cell, other: Cell) -> u32 {
    u32::from(one.row.abs_diff(other.row)).pow(2) + u32::from(one.col.abs_diff(other.col)).pow(2)
}
