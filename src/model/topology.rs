//! Which cells a board has, where each lies, and which are neighbours. It never changes during a deal.

use serde::{Deserialize, Serialize};

use super::Cell;

/// A step across a board, in rows down and columns right.
pub type Way = (i32, i32);

/// A grid of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Topology {
    rows: u8,
    cols: u8,
}

/// The cells.
impl Topology {
    pub fn squares(rows: u8, cols: u8) -> Self {
        Self { rows, cols }
    }

    pub fn rows(self) -> u8 {
        self.rows
    }

    pub fn cols(self) -> u8 {
        self.cols
    }

    pub fn cell_count(self) -> usize {
        usize::from(self.rows) * usize::from(self.cols)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (1..=self.rows).flat_map(move |row| (1..=self.cols).map(move |col| Cell::new(row, col)))
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (1..=self.rows).contains(&cell.row) && (1..=self.cols).contains(&cell.col)
    }

    /// Its place among [`Topology::cells`].
    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        self.contains(cell)
            .then(|| usize::from(cell.row - 1) * usize::from(self.cols) + usize::from(cell.col - 1))
    }

    pub fn middle(self) -> Cell {
        Cell::new(self.rows.div_ceil(2), self.cols.div_ceil(2))
    }
}

/// Neighbours and lines.
impl Topology {
    /// The ways to the cells that share a side with one, in reading order.
    pub fn ways_by_side(self) -> &'static [Way] {
        &[(-1, 0), (0, -1), (0, 1), (1, 0)]
    }

    /// The ways to the cells that touch one at all, in reading order.
    pub fn ways_around(self) -> &'static [Way] {
        &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
    }

    /// One way along each straight line through a cell: right, down, and the diagonals that lead down.
    pub fn axes(self) -> &'static [Way] {
        &[(0, 1), (1, 0), (1, 1), (1, -1)]
    }

    /// The next cell that way, if there is one.
    #[inline]
    pub fn step(self, cell: Cell, (rows, cols): Way) -> Option<Cell> {
        cell.offset(rows, cols).filter(|&next| self.contains(next))
    }

    /// As [`Topology::step`], but past an edge it comes in at the other.
    pub fn step_round(self, cell: Cell, (rows, cols): Way) -> Cell {
        let wrap = |at: u8, by: i32, count: u8| (i32::from(at) - 1 + by).rem_euclid(count.into()) as u8 + 1;
        Cell::new(wrap(cell.row, rows, self.rows), wrap(cell.col, cols, self.cols))
    }

    /// The cells that lie that way from `cell`, as far as the edge.
    #[inline]
    pub fn walk(self, mut cell: Cell, way: Way) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            cell = self.step(cell, way)?;
            Some(cell)
        })
    }

    /// The cells that share a side with `cell`.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.ways_by_side().iter().filter_map(move |&way| self.step(cell, way))
    }

    pub fn are_neighbours(self, one: Cell, other: Cell) -> bool {
        self.neighbours(one).any(|cell| cell == other)
    }

    /// The cells that touch `cell`, at a side or at a corner.
    pub fn around(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.ways_around().iter().filter_map(move |&way| self.step(cell, way))
    }
}

/// Where cells lie. A *place* is measured in cells, across and then down, and the middle of the first
/// cell is at 1, 1.
impl Topology {
    /// How many cells wide and high the board is.
    pub fn extent(self) -> (f32, f32) {
        (self.cols.into(), self.rows.into())
    }

    /// The middle of a cell, or of one in the ring outside the board.
    pub fn place_of(self, cell: Cell) -> (f32, f32) {
        (cell.col.into(), cell.row.into())
    }

    /// The cell at a place, or the nearest if that is off the board.
    pub fn cell_at(self, (across, down): (f32, f32)) -> Cell {
        let line = |at: f32, count: u8| (at.round() as u8).min(count).max(1);
        Cell::new(line(down, self.rows), line(across, self.cols))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_is_found_at_its_place_and_is_a_neighbour_of_its_neighbours() {
        let board = Topology::squares(3, 5);
        for (index, cell) in board.cells().enumerate() {
            let (across, down) = board.place_of(cell);
            assert_eq!((board.cell_at((across + 0.49, down - 0.49)), board.index(cell)), (cell, Some(index)));
            assert!(board.neighbours(cell).all(|other| board.are_neighbours(other, cell)));
        }
        let corner = Cell::new(1, 1);
        assert_eq!((board.neighbours(corner).count(), board.around(corner).count()), (2, 3));
        assert_eq!(
            (board.walk(corner, (1, 1)).count(), board.step_round(corner, (0, -1))),
            (2, Cell::new(1, 5))
        );
    }
}
