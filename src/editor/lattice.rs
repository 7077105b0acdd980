//! How the cells of a drawing lie, which decides what touches a cell and where its mirror image is.

use crate::model::{Cell, Way};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Squares,
    /// Each row lies half a cell to the right of the one above.
    Hexagons,
    /// Squares, in one of several layers. Where nothing is painted it has no cell.
    Layer,
}

impl Lattice {
    pub fn ways_to_neighbours(self) -> &'static [Way] {
        let all = &[(-1, 0), (1, 0), (0, -1), (0, 1), (-1, 1), (1, -1)];
        if self == Self::Hexagons { all } else { &all[..4] }
    }

    /// Its image across the upright line through the middle of a drawing of that size. It may be off the drawing.
    pub fn left_to_right(self, cell: Cell, (rows, cols): (u8, u8)) -> Option<Cell> {
        let right = i32::from(cols) + 1 - 2 * i32::from(cell.col);
        cell.offset(0, if self == Self::Hexagons { right - below_middle(cell, rows) } else { right })
    }

    /// Its image across the level line through the middle. Hexagons are mirrored about a whole row.
    pub fn top_to_bottom(self, cell: Cell, (rows, _): (u8, u8)) -> Option<Cell> {
        if self == Self::Hexagons {
            cell.offset(-2 * below_middle(cell, rows), below_middle(cell, rows))
        } else {
            cell.offset(i32::from(rows) + 1 - 2 * i32::from(cell.row), 0)
        }
    }
}

/// By how many rows.
fn below_middle(cell: Cell, rows: u8) -> i32 {
    i32::from(cell.row) - i32::from(rows.div_ceil(2))
}
