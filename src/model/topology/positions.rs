//! Where cells lie. A *position* is measured in cells, across and then down. The middle of a square board's
//! first cell is at 1, 1. Each player's board has the same positions.

use super::{Form, Topology};
use crate::model::{Cell, Player};

impl Topology {
    /// How far apart the rows of hexagons are.
    pub const HEXAGON_PITCH: f32 = 0.866_025_4;

    /// The middle of a place, or of a cell in the ring outside the board.
    pub fn position_of(&self, cell: Cell) -> (f32, f32) {
        let Some((shape, place)) = self.shape.as_deref().zip(self.foot_of(cell)) else {
            return (cell.col.into(), cell.row.into());
        };
        if let Some(spot) = shape.spot_of(place) {
            return spot.place();
        }
        let (col, rows_above) =
            (f32::from(place.col), f32::from(shape.sheet_rows[usize::from(place.row - 1)].1));
        match shape.plan.form {
            Form::Hexagons => (col + rows_above / 2.0, 1.0 + rows_above * Self::HEXAGON_PITCH),
            Form::Edges => (col / 2.0, (rows_above + 1.0) / 2.0),
            _ => (col, rows_above + 1.0),
        }
    }

    /// 0 on the table.
    pub fn height_of(&self, cell: Cell) -> u8 {
        self.shape
            .as_deref()
            .and_then(|shape| shape.spot_of(shape.foot_of(cell)?))
            .map_or(0, |spot| spot.height)
    }

    /// Whether it looks different to any two players, by where they sit.
    pub fn turns_to_its_viewer(&self) -> bool {
        self.plan().is_some_and(|plan| plan.seats.iter().any(|&degrees| degrees % 360 != 0))
    }

    /// Where a player sits, in degrees clockwise from the bottom.
    pub fn seat_of(&self, player: Player) -> u16 {
        self.plan().and_then(|plan| plan.seats.get(player.index())).map_or(0, |degrees| degrees % 360)
    }
}
