//! The wood that boards are made of.

use crate::scene::{Canvas, Color, Grid, Rect};
use crate::theme::Art;

pub const FRAME: Color = Color::hex(0x8a5a2b);
/// For a shape that the theme's picture of wood cannot be cut to.
pub const WOOD: Color = Color::hex(0xeac48a);

/// Only what can be seen of a zoomed board is drawn, since the picture would be huge.
pub fn draw_wood(canvas: &mut Canvas, rect: Rect, grid: &Grid) {
    canvas.big_art(Art::Wood, rect.intersection(grid.area.inset(-2.0)).unwrap_or(rect));
}

/// A plain board with a thin rim.
pub fn draw_plate(canvas: &mut Canvas, grid: &Grid, plate: Rect) {
    let rim = (grid.cell_width * 0.13).clamp(1.5, 5.0);
    let wood = plate.inset(rim - 1.0);
    canvas.glow(wood.moved(0.0, rim), rim * 1.6, rim * 2.0, Color::SHADE.faded(0.4));
    draw_wood(canvas, wood, grid);
    canvas.ring(plate, rim * 1.4, rim, FRAME);
}
