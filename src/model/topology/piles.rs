//! Zones, places that hold several pieces, and whose each cell is.

use super::{Topology, Zone, ZoneShape};
use crate::model::{Cell, Player};

impl Topology {
    /// Each with its first cell.
    pub fn zones(&self) -> impl Iterator<Item = (Cell, &Zone)> {
        let zones = self.plan().map_or(&[][..], |plan| &plan.zones);
        let first_row = self.rows + self.stack();
        (0..).zip(zones).map(move |(number, zone)| (Cell::new(first_row + number, 1), zone))
    }

    pub fn zone_at(&self, cell: Cell) -> Option<&Zone> {
        let shape = self.irregular()?;
        let zone = shape.plan.zones.get(shape.further_row(cell)?.checked_sub(shape.plan.storeys.into())?)?;
        (1..=zone.size).contains(&cell.col).then_some(zone)
    }

    /// How many pieces a place holds.
    pub fn stack(&self) -> u8 {
        self.irregular().map_or(1, |shape| shape.plan.storeys + 1)
    }

    /// The place on which a cell stands, or which it is. `None` in a zone.
    #[inline]
    pub fn foot_of(&self, cell: Cell) -> Option<Cell> {
        match self.irregular() {
            Some(shape) => shape.foot_of(cell),
            None => self.is_in_rectangle(cell).then_some(cell),
        }
    }

    /// All the cells of the zone or the place that `cell` is in, from the bottom.
    pub fn pile_cells(&self, cell: Cell) -> Vec<Cell> {
        if let Some(zone) = self.zone_at(cell) {
            return (1..=zone.size).map(|col| Cell::new(cell.row, col)).collect();
        }
        let Some(foot) = self.foot_of(cell) else { return Vec::new() };
        let number = self.irregular().and_then(|shape| shape.number_of(foot)).unwrap_or(0);
        let storeys = (1..self.stack()).map(|storey| Cell::new(self.rows + storey, number as u8 + 1));
        std::iter::once(foot).chain(storeys).collect()
    }

    /// Whether a tile that comes to `cell` goes on top of those that are there.
    #[inline]
    pub fn piles_up(&self, cell: Cell) -> bool {
        self.zone_at(cell).map_or(self.stack() > 1, |zone| zone.shape != ZoneShape::Row)
    }

    /// Whether a move to the one is as good as a move to the other.
    pub fn share_a_pile(&self, one: Cell, other: Cell) -> bool {
        let bottom = |cell: Cell| self.foot_of(cell).unwrap_or(Cell::new(cell.row, 1));
        one == other || self.piles_up(one) && bottom(one) == bottom(other)
    }

    /// How many players have a board of their own.
    pub fn own_boards(&self) -> u8 {
        self.plan().map_or(0, |plan| plan.own_boards)
    }

    /// The rows of one player's board, or else of the board proper.
    pub fn rows_each(&self) -> u8 {
        if self.is_rectangle { self.rows } else { self.rows / self.own_boards().max(1) }
    }

    /// Whose zone or board it is in.
    pub fn owner_of(&self, cell: Cell) -> Option<Player> {
        if let Some(zone) = self.zone_at(cell) {
            return zone.owner;
        }
        Player::all(self.own_boards()).nth(((self.foot_of(cell)?.row - 1) / self.rows_each()).into())
    }
}
