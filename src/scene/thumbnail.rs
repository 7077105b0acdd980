//! A board that is only looked at: in miniature for lists, or at full size.

use super::board::{draw_empty, draw_resting};
use super::{BoardStyle, Canvas, Grid, Rect};
use crate::level::Look;
use crate::model::Board;

/// In layout units.
const WIDEST_CELL: f32 = 40.0;
/// With cells of fewer pixels than this, a picture cannot be made out.
const SMALLEST_CELL: f32 = 7.0;

/// `style` is a [`Look`], or a level for its colours too. Returns where the cells lie.
pub fn draw_thumbnail(canvas: &mut Canvas, board: &Board, style: impl Into<BoardStyle>, area: Rect) -> Rect {
    let style: BoardStyle = style.into();
    let mut grid = Grid::miniature(canvas, style.look, board, area, WIDEST_CELL);
    if !grid.has_field() {
        return draw_thumbnail(canvas, &three_backs(), style, area);
    }
    // Of a board that is too large, the middle is shown at a size that can be seen.
    let enlargement = SMALLEST_CELL / (grid.cell_width * canvas.scale());
    let mut room = area.inset(-8.0);
    if style.look == Look::Tiles && enlargement > 1.0 && board.topology().is_plain() {
        let whole = area.scaled(4.0 * enlargement);
        grid = Grid::miniature(canvas, style.look, board, whole, SMALLEST_CELL / canvas.scale() + 0.01);
        room = area;
    }
    canvas.clipped(room, |canvas| {
        if style.look != Look::Tiles || style.has_sockets {
            canvas.unspoken(|canvas| draw_empty(canvas, &style, &grid));
        }
        draw_resting(canvas, &style, board, &grid);
    });
    grid.cells
}

/// Stands for a game that has only zones, whose tiles would be too small to make out.
fn three_backs() -> Board {
    let mut board = Board::empty(1, 3);
    for cell in board.cells() {
        board.put(cell, 1);
    }
    board.shown(|_, tile| tile.as_shown(true, false))
}

/// A board at full size on which no game is played, as in the editor.
pub fn draw_still(canvas: &mut Canvas, board: &Board, style: &BoardStyle, grid: &Grid) {
    canvas.unspoken(|canvas| draw_empty(canvas, style, grid));
    draw_resting(canvas, style, board, grid);
}

/// What stands on a board, as large as fits and with no surface under it.
pub fn draw_sample(canvas: &mut Canvas, board: &Board, style: &BoardStyle, area: Rect) {
    let framed = Grid::miniature(canvas, style.look, board, area, area.w);
    let grid =
        Grid::miniature(canvas, style.look, board, area.scaled(framed.plate.w / framed.cells.w), area.w);
    draw_resting(canvas, style, board, &grid);
}
