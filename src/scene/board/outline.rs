//! The shape in which a cell is filled or ringed.

use crate::level::Look;
use crate::model::{Cell, Form};
use crate::scene::{Canvas, Color, Grid, Rect};

#[derive(Clone, Copy, PartialEq)]
pub enum Outline {
    Square,
    /// With corners of this share of its width.
    Rounded(f32),
    Disc,
    Hexagon,
    /// An edge between two boxes.
    Bar {
        is_upright: bool,
    },
}

impl Outline {
    pub fn of(grid: &Grid, look: Look, cell: Cell) -> Self {
        let topology = grid.topology();
        let is_in_zone = topology.zone_at(cell).is_some();
        match (look, topology.form()) {
            _ if topology.is_edge(cell) => {
                let is_upright = topology.foot_of(cell).is_some_and(|edge| edge.col % 2 == 1);
                Self::Bar { is_upright: is_upright == grid.degrees().is_multiple_of(180) }
            }
            (Look::Stones, _) => Self::Disc,
            (_, Form::Hexagons) if !is_in_zone => Self::Hexagon,
            (Look::Cards, _) => Self::Rounded(0.1),
            (Look::Tiles, _) => Self::Rounded(0.2),
            (_, Form::Edges) => Self::Rounded(0.16),
            _ if is_in_zone || *topology.form() != Form::Squares || !topology.lines().is_empty() => {
                Self::Disc
            }
            _ => Self::Square,
        }
    }

    pub fn fill(self, canvas: &mut Canvas, cell: Rect, color: Color) {
        match self {
            Self::Square => canvas.fill(cell, color),
            Self::Rounded(corner) => canvas.rounded(cell, cell.w * corner, color),
            Self::Disc => canvas.pill(cell, color),
            Self::Hexagon => canvas.hexagon(cell.center(), cell.w, color),
            Self::Bar { is_upright } => canvas.pill(bar(cell, is_upright, 0.44), color),
        }
    }
}

/// The bar along an edge, from corner to corner. `thickness` is a share of the width of the edge's cell.
pub fn bar(cell: Rect, is_upright: bool, thickness: f32) -> Rect {
    let (long, short) = (cell.w * 2.0, cell.w * thickness);
    if is_upright { cell.centered(short, long) } else { cell.centered(long, short) }
}
