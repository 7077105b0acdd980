//! A board in miniature, for lists.

use super::board::{draw_fixtures, surface};
use super::pieces::{self, Showing};
use super::{BoardStyle, Canvas, Grid, Rect};
use crate::rules::{Board, Look};

/// In layout units.
const WIDEST_CELL: f32 = 40.0;
/// With cells of fewer pixels than this, a picture cannot be made out.
const SMALLEST_CELL: f32 = 7.0;

/// `style` is a [`Look`], or a level for its colours too. Returns where the cells lie.
pub fn draw_thumbnail(canvas: &mut Canvas, board: &Board, style: impl Into<BoardStyle>, area: Rect) -> Rect {
    let style = style.into();
    let mut grid = Grid::miniature(canvas, style.look, board, area, WIDEST_CELL);
    // Of a board that is too large, the middle is shown at a size that can be seen.
    let enlargement = SMALLEST_CELL / (grid.cell_width * canvas.scale());
    let mut room = area.inset(-8.0);
    if style.look == Look::Tiles && enlargement > 1.0 {
        let whole = area.scaled(4.0 * enlargement);
        grid = Grid::miniature(canvas, style.look, board, whole, SMALLEST_CELL / canvas.scale() + 0.01);
        room = area;
    }
    canvas.clipped(room, |canvas| {
        if style.look != Look::Tiles || style.has_sockets {
            surface::draw(canvas, &style, board, &grid);
        }
        draw_fixtures(canvas, style.look, board, &grid);
        for (cell, tile) in board.tiles() {
            let rect = if style.look == Look::Tiles {
                grid.rect(cell)
            } else {
                pieces::rect_in(style.look, grid.rect(cell))
            };
            pieces::draw(canvas, &style, tile, rect, Showing::PLAIN);
        }
    });
    grid.cells
}
