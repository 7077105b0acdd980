//! Neighbours and lines. None of them leads into a zone, or to another layer or player's board.

use super::shape::Blockers;
use super::{Topology, Way};
use crate::model::Cell;

impl Topology {
    /// The ways to the cells that share a side with one, in reading order.
    #[inline]
    pub fn ways_by_side(&self) -> &'static [Way] {
        if self.has_hexagons {
            &[(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]
        } else {
            &[(-1, 0), (0, -1), (0, 1), (1, 0)]
        }
    }

    /// The ways to the cells that touch one at all, in reading order.
    #[inline]
    pub fn ways_around(&self) -> &'static [Way] {
        if self.has_hexagons {
            self.ways_by_side()
        } else {
            &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        }
    }

    /// One way along each straight line through a cell: right, down, and the diagonals that lead down.
    #[inline]
    pub fn axes(&self) -> &'static [Way] {
        if self.has_hexagons { &[(0, 1), (1, 0), (1, -1)] } else { &[(0, 1), (1, 0), (1, 1), (1, -1)] }
    }

    /// The next cell that way, if there is one.
    #[inline(always)]
    pub fn step(&self, cell: Cell, (rows, cols): Way) -> Option<Cell> {
        let Some(shape) = self.irregular() else {
            return cell.offset(rows, cols).filter(|&next| self.is_in_rectangle(next));
        };
        let from = shape.foot_of(cell)?;
        let is_beside =
            |&next: &Cell| shape.number_of(next).is_some() && shape.sheet_of(next) == shape.sheet_of(from);
        from.offset(rows, cols).filter(is_beside)
    }

    /// As [`Topology::step`], but past an edge it comes in at the other, and it passes over absent cells.
    pub fn step_round(&self, cell: Cell, (rows, cols): Way) -> Cell {
        let Some(start) = self.foot_of(cell) else { return cell };
        let wrap = |at: u8, by: i32, count: u8| (i32::from(at) - 1 + by).rem_euclid(count.into()) as u8 + 1;
        let next = |at: &Cell| Some(Cell::new(wrap(at.row, rows, self.rows), wrap(at.col, cols, self.cols)));
        std::iter::successors(next(&start), next).find(|&at| self.contains(at)).unwrap_or(start)
    }

    /// The cells that lie that way from `cell`, as far as the edge.
    #[inline]
    pub fn walk(&self, mut cell: Cell, way: Way) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            cell = self.step(cell, way)?;
            Some(cell)
        })
    }

    /// The lines that the level draws between its cells.
    pub fn lines(&self) -> &[Vec<Cell>] {
        self.plan().map_or(&[], |plan| &plan.lines)
    }

    /// On a board with lines, the cells that are joined to `cell`. On any other, those at the end of `ways`.
    #[inline]
    fn beside(&self, cell: Cell, ways: &'static [Way]) -> impl Iterator<Item = Cell> {
        let (ways, joined): (&[Way], &[Cell]) = match self.shape.as_deref() {
            Some(shape) if !shape.joined.is_empty() => {
                let number = shape.foot_of(cell).and_then(|foot| shape.number_of(foot));
                (&[], number.map_or(&[], |number| &shape.joined[number]))
            }
            _ => (ways, &[]),
        };
        ways.iter().filter_map(move |&way| self.step(cell, way)).chain(joined.iter().copied())
    }

    /// The cells that share a side with `cell`.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.beside(cell, self.ways_by_side())
    }

    /// As [`Topology::neighbours`], with the index of each. It is quicker on a rectangle.
    #[inline(always)]
    pub fn for_each_neighbour(&self, cell: Cell, mut visit: impl FnMut(Cell, usize)) {
        if !self.is_regular() {
            let indexed = self.neighbours(cell).filter_map(|next| Some((next, self.index(next)?)));
            return indexed.for_each(|(next, index)| visit(next, index));
        }
        for &(rows, cols) in self.ways_by_side() {
            let next = Cell::new(cell.row.wrapping_add(rows as u8), cell.col.wrapping_add(cols as u8));
            if self.is_in_rectangle(next) {
                visit(next, usize::from(next.row - 1) * usize::from(self.cols) + usize::from(next.col - 1));
            }
        }
    }

    pub fn are_neighbours(&self, one: Cell, other: Cell) -> bool {
        self.neighbours(one).any(|cell| cell == other)
    }

    /// The cells that touch `cell`, at a side or at a corner.
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.beside(cell, self.ways_around())
    }

    /// How many cells its lines and the lists of [`Topology::blockers`] have in all.
    pub fn link_count(&self) -> usize {
        self.shape.as_deref().map_or(0, |shape| shape.link_count)
    }

    /// `None` unless the board has layers or points.
    pub fn blockers(&self, cell: Cell) -> Option<&Blockers> {
        let shape = self.shape.as_deref()?;
        shape.blockers.get(shape.number_of(shape.foot_of(cell)?)?)
    }
}
