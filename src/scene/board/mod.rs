//! The board and all that stands on it, in any look.

mod guides;
mod hints;
mod standing;
pub(super) mod surface;

use super::marks::draw_floor;
use super::{BoardStyle, Canvas, GameScene, Grid};
use crate::level::Look;
use crate::model::{Board, Square};
use crate::theme::Art;

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene, grid: &Grid) {
    let style = BoardStyle::from(scene.level);
    let board = scene.motion.shown_board(scene.view, scene.now);
    // While a long move plays out, the guides would point at a board that is not there yet.
    let is_settled = std::ptr::eq(board, &scene.view.board);
    surface::draw(canvas, &style, board, grid);
    draw_fixtures(canvas, style.look, board, grid);
    if is_settled {
        guides::draw_under_pieces(canvas, scene, &style, grid);
    }
    standing::draw(canvas, scene, &style, board, grid);
    if is_settled {
        guides::draw_over_pieces(canvas, scene, &style, grid);
    }
    standing::draw_dragged(canvas, scene, &style, grid);
}

/// What does not move: floors and walls.
pub(super) fn draw_fixtures(canvas: &mut Canvas, look: Look, board: &Board, grid: &Grid) {
    for (cell, mark) in board.floors() {
        draw_floor(canvas, mark, grid.rect(cell));
    }
    for (cell, square) in board.squares() {
        if *square == Square::Wall && board.floor(cell).is_none() {
            canvas.art(Art::Wall, grid.rect(cell).scaled(if look == Look::Stones { 0.94 } else { 1.0 }));
        }
    }
}
