//! A position on a board, in whole numbers, so that every machine finds the same overlaps.

use serde::{Deserialize, Serialize};

/// The middle of a cell, in hundredths of a cell. That of a square board's first cell is at 100, 100.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub down: i16,
    pub across: i16,
    /// 0 on the table.
    pub height: u8,
}

impl Spot {
    pub const CELL: i16 = 100;
    pub const FARTHEST: i16 = 100 * Self::CELL;
    pub const HIGHEST: u8 = 31;

    pub(super) fn is_near(self) -> bool {
        let reach = -Self::FARTHEST..=Self::FARTHEST;
        reach.contains(&self.down) && reach.contains(&self.across) && self.height <= Self::HIGHEST
    }

    /// In cells, across and then down.
    pub fn place(self) -> (f32, f32) {
        (f32::from(self.across) / f32::from(Self::CELL), f32::from(self.down) / f32::from(Self::CELL))
    }

    /// How far down and across `other` lies.
    pub(super) fn to(self, other: Self) -> (i32, i32) {
        (i32::from(other.down) - i32::from(self.down), i32::from(other.across) - i32::from(self.across))
    }
}
