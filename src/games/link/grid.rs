//! The open cells of a board as bits, which tell quickly whether a link exists.

use super::Reach;
use crate::model::{Board, Cell, Square};

/// Rows or columns, with the ring.
const LINES: usize = Board::MAX_SIDE as usize + 2;

/// A set of cells: bit `col` of word `row`.
pub struct CellSet([u64; LINES]);

impl CellSet {
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.row)] >> cell.col & 1 == 1
    }
}

/// Set bits are open cells, kept both by row and by column.
#[derive(Clone)]
pub struct LinkGrid {
    rows: [u64; LINES],
    cols: [u64; LINES],
    height: u8,
    max_turns: u8,
}

impl LinkGrid {
    pub fn new(board: &Board, reach: Reach) -> Self {
        let (height, width) = (board.rows() + 2, board.cols() + 2);
        let mut grid = Self { rows: [0; LINES], cols: [0; LINES], height, max_turns: reach.max_turns };
        if reach.ring {
            for (lines, count, length) in [(&mut grid.rows, height, width), (&mut grid.cols, width, height)] {
                let last = usize::from(count) - 1;
                lines[1..last].fill(1 | 1 << (length - 1));
                (lines[0], lines[last]) = ((1 << length) - 1, (1 << length) - 1);
            }
        }
        board
            .squares()
            .filter(|(_, square)| matches!(square, Square::Empty))
            .for_each(|(cell, _)| grid.open(cell));
        grid
    }

    #[inline]
    pub fn open(&mut self, cell: Cell) {
        self.rows[usize::from(cell.row)] |= 1 << cell.col;
        self.cols[usize::from(cell.col)] |= 1 << cell.row;
    }

    #[inline]
    pub fn block(&mut self, cell: Cell) {
        self.rows[usize::from(cell.row)] &= !(1 << cell.col);
        self.cols[usize::from(cell.col)] &= !(1 << cell.row);
    }

    /// Whether no link can leave `cell`, other than to a neighbour.
    #[inline]
    pub fn is_enclosed(&self, Cell { row, col }: Cell) -> bool {
        (self.rows[usize::from(row)] >> (col - 1) | self.cols[usize::from(col)] >> (row - 1)) & 0b101 == 0
    }

    /// Whether testing `count` cells one by one is quicker than one [`LinkGrid::reached_from`].
    pub fn prefers_single_tests(&self, count: usize) -> bool {
        count <= if self.max_turns <= 2 { usize::from(self.height).max(24) } else { 1 }
    }

    /// Whether a link joins two different cells of the board, whatever is on them.
    #[inline]
    pub fn links(&self, from: Cell, to: Cell) -> bool {
        let within_two = || {
            crosses(&self.rows, &self.cols, (from.row, from.col), (to.row, to.col), !0)
                || crosses(&self.cols, &self.rows, (from.col, from.row), (to.col, to.row), !0)
        };
        match self.max_turns {
            2 => within_two(),
            0 | 1 => self.links_within_one(from, to),
            _ if self.is_enclosed(from) || self.is_enclosed(to) => within_two(),
            _ => within_two() || self.reached_from(from).contains(to),
        }
    }

    fn links_within_one(&self, from: Cell, to: Cell) -> bool {
        // A link of one turn is one of two whose middle leg starts or ends on a tile's own column.
        (self.max_turns == 1 || from.row == to.row || from.col == to.col)
            && crosses(
                &self.rows,
                &self.cols,
                (from.row, from.col),
                (to.row, to.col),
                1 << from.col | 1 << to.col,
            )
    }

    /// Every cell on which a link from `from` can end.
    pub fn reached_from(&self, from: Cell) -> CellSet {
        let open = &self.rows[..self.height.into()];
        let (mut reached, mut corners) = ([0; LINES], [0; LINES]);
        corners[usize::from(from.row)] = 1 << from.col;
        for _ in 0..=self.max_turns {
            let (mut falling, mut rising) = (0, 0);
            for (row, mirrored) in (0..open.len()).zip((0..open.len()).rev()) {
                reached[row] |= falling;
                reached[mirrored] |= rising;
                falling = falling & open[row] | corners[row];
                rising = rising & open[mirrored] | corners[mirrored];
                if corners[row] != 0 {
                    reached[row] |= sweep(corners[row], open[row]);
                }
            }
            for row in 0..open.len() {
                corners[row] = reached[row] & open[row];
            }
        }
        CellSet(reached)
    }
}

/// The bits that rays from `seeds` reach either way along a line, with those that stop them.
fn sweep(seeds: u64, open: u64) -> u64 {
    let (mut up, mut down, mut open_up, mut open_down) = (seeds, seeds, open, open);
    for shift in [1, 2, 4, 8, 16, 32] {
        up |= open_up & up << shift;
        down |= open_down & down >> shift;
        open_up &= open_up << shift;
        open_down &= open_down >> shift;
    }
    up << 1 | down >> 1
}

/// Bit `at`, and the open bits that run on from it either way.
#[inline]
fn run(open: u64, at: u8) -> u64 {
    let bit = 1 << at;
    let open = open | bit;
    let upward = open & !(open + bit) & !(bit - 1);
    // Shifted so that there is always a highest blocked bit below.
    let lowest = ((!open & (bit - 1)) << 1 | 1).ilog2();
    upward | (bit - (1 << lowest))
}

#[inline]
fn between(one: u8, other: u8) -> u64 {
    ((1 << one.max(other)) - 1) & !((2 << one.min(other)) - 1)
}

/// Whether a link runs along one line, over on one of `bridges`, and along the other line.
/// The ends are each a line and a place on it.
#[inline]
fn crosses(along: &[u64; LINES], over: &[u64; LINES], from: (u8, u8), to: (u8, u8), bridges: u64) -> bool {
    let line = |(line, _): (u8, u8)| along[usize::from(line)];
    if from.0 == to.0 {
        return between(from.1, to.1) & !line(from) == 0;
    }
    let gap = between(from.0, to.0);
    let mut shared = run(line(from), from.1) & run(line(to), to.1) & bridges;
    while shared != 0 {
        if gap & !over[shared.trailing_zeros() as usize] == 0 {
            return true;
        }
        shared &= shared - 1;
    }
    false
}
