use std::fmt;

use serde::{Deserialize, Serialize};

/// A place on a board, counted from 1 at the top left. Row or column 0, and the last + 1, are the
/// ring outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
pub struct Cell {
    pub row: u8,
    pub col: u8,
}

impl Cell {
    pub const fn new(row: u8, col: u8) -> Self {
        Self { row, col }
    }

    /// The steps along rows and columns that lead to `other`.
    pub(crate) fn distance(self, other: Self) -> u16 {
        u16::from(self.row.abs_diff(other.row)) + u16::from(self.col.abs_diff(other.col))
    }

    /// The cell that many rows down and columns right, if it can be named at all.
    pub(crate) fn offset(self, rows: i32, cols: i32) -> Option<Self> {
        let row = u8::try_from(i32::from(self.row) + rows).ok()?;
        let col = u8::try_from(i32::from(self.col) + cols).ok()?;
        Some(Self { row, col })
    }
}

impl From<(u8, u8)> for Cell {
    fn from((row, col): (u8, u8)) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for (u8, u8) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.col)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.row, self.col)
    }
}

/// A way across the board, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub(crate) const NAMED: [(&str, Self); 4] =
        [("up", Self::Up), ("down", Self::Down), ("left", Self::Left), ("right", Self::Right)];

    /// How many rows down and columns right it leads.
    pub(crate) fn step(self) -> (i32, i32) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}
