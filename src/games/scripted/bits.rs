//! Answers questions about a small rectangular board all at once, with a bit for each cell.

use crate::model::{Board, Cell, Way};

/// Cells in reading order. After each row comes one bit that is never set, so that no step wraps round.
type Bits = u128;

#[derive(Clone, Copy)]
pub struct BitBoard<'a> {
    board: &'a Board,
    /// The bits of one row.
    stride: u32,
}

impl<'a> BitBoard<'a> {
    /// `None` unless the board is a small rectangle with no lines of its own.
    #[inline]
    pub fn of(board: &'a Board) -> Option<Self> {
        let (topology, stride) = (board.topology(), u32::from(board.cols()) + 1);
        let fits = stride * u32::from(board.rows()) <= Bits::BITS && stride <= u64::BITS;
        (fits && topology.is_regular()).then_some(Self { board, stride })
    }

    /// For each of `tests`, the cells whose code passes it.
    #[inline]
    fn read<const N: usize>(self, tests: impl Fn(i8) -> [bool; N]) -> [Bits; N] {
        let mut sets = [0; N];
        for (row, squares) in (0..).zip(self.board.square_rows()) {
            let mut rows = [0_u64; N];
            for square in squares.iter().rev() {
                let passed = tests(square.code());
                rows = std::array::from_fn(|test| 2 * rows[test] + u64::from(passed[test]));
            }
            sets = std::array::from_fn(|test| sets[test] | Bits::from(rows[test]) << (row * self.stride));
        }
        sets
    }

    #[inline]
    fn stepped(self, cells: Bits, (rows, cols): Way) -> Bits {
        let shift = rows * self.stride as i32 + cols;
        if shift > 0 { cells << shift } else { cells >> -shift }
    }

    fn cells(self, mut bits: Bits) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(bits.count_ones() as usize);
        while bits != 0 {
            let (bit, stride) = (bits.trailing_zeros() as u8, self.stride as u8);
            cells.push(Cell::new(bit / stride + 1, bit % stride + 1));
            bits &= bits - 1;
        }
        cells
    }

    /// See [`flanking_cells`](super::geometry::flanking_cells).
    pub fn flanking_cells(self, kind: u8) -> Vec<Cell> {
        let [own, tiles, empty] = self.read(|code| [code == kind as i8, code > 0, code == 0]);
        let (others, mut line_ends) = (tiles & !own, 0);
        for &way in self.board.topology().ways_around() {
            let mut lines = self.stepped(own, way) & others;
            while lines != 0 {
                lines = self.stepped(lines, way);
                line_ends |= lines;
                lines &= others;
            }
        }
        self.cells(line_ends & empty)
    }
}
