//! Sets of cells that have names.

use super::{Form, Topology};
use crate::model::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region<'a> {
    Top,
    Bottom,
    Left,
    Right,
    Edges,
    Boxes,
    Listed(&'a [Cell]),
}

impl Region<'_> {
    /// Those that a level need not name. The last two are only on a grid of edges.
    pub const GIVEN: [(&'static str, Region<'static>); 6] = [
        ("top", Region::Top),
        ("bottom", Region::Bottom),
        ("left", Region::Left),
        ("right", Region::Right),
        ("edges", Region::Edges),
        ("boxes", Region::Boxes),
    ];
}

impl Topology {
    pub fn regions(&self) -> impl Iterator<Item = (&str, Region<'_>)> {
        let given = &Region::GIVEN[..if *self.form() == Form::Edges { 6 } else { 4 }];
        let listed = self.plan().into_iter().flat_map(|plan| &plan.regions);
        let listed = listed.map(|(name, cells)| (name.as_str(), Region::Listed(cells)));
        listed.chain(given.iter().map(|&(name, region)| (name, region)))
    }

    /// A level's own region hides a given one of the same name.
    pub fn region(&self, name: &[u8]) -> Option<Region<'_>> {
        self.regions().find(|(known, _)| known.as_bytes() == name).map(|(_, region)| region)
    }

    #[inline]
    pub fn is_in(&self, cell: Cell, region: Region) -> bool {
        let Some(place @ Cell { row, col }) = self.foot_of(cell) else { return false };
        let row_of_board = || if row > self.rows_each() { (row - 1) % self.rows_each() + 1 } else { row };
        match region {
            Region::Top => row_of_board() == 1,
            Region::Bottom => row_of_board() == self.rows_each(),
            Region::Left => col == 1,
            Region::Right => col == self.cols,
            Region::Edges => row_of_board() % 2 != col % 2,
            Region::Boxes => row_of_board() % 2 == 0 && col % 2 == 0,
            Region::Listed(cells) => cells.contains(&place),
        }
    }

    /// Whether it lies between two corners of a grid of edges.
    pub fn is_edge(&self, cell: Cell) -> bool {
        *self.form() == Form::Edges && self.is_in(cell, Region::Edges)
    }

    /// In the order in which the level lists them, or else in reading order.
    pub fn cells_in(&self, region: Region) -> Vec<Cell> {
        match region {
            Region::Listed(cells) => cells.to_vec(),
            given => self.places().filter(|&cell| self.is_in(cell, given)).collect(),
        }
    }
}
