//! The board and all that stands on it, in any look.

mod guides;
mod hints;
mod outline;
mod seated;
mod shapes;
mod standing;
mod surface;
mod wood;
mod zones;

use self::seated::{Seating, is_buried};
use super::marks::draw_floor;
use super::pieces::Showing;
use super::{BoardStyle, Canvas, GameScene, Grid};
use crate::level::Look;
use crate::model::{Board, Cell, Player, Square};
use crate::theme::Art;

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene, grid: &Grid) {
    let style = BoardStyle::from(scene.level);
    let board = scene.motion.shown_board(scene.view, scene.now);
    // While a long move plays out, the guides would point at a board that is not there yet.
    let is_settled = std::ptr::eq(board, &scene.view.board);
    draw_empty(canvas, &style, grid);
    draw_fixtures(canvas, style.look, board, grid);
    if is_settled {
        guides::draw_under_pieces(canvas, scene, &style, grid);
    }
    standing::draw(canvas, scene, &style, board, grid);
    within_window(canvas, grid, |canvas| shapes::draw_corners(canvas, grid));
    let language = canvas.language;
    let name_of = |player: Player| {
        let seated =
            scene.players.get(scene.view.turn.seat_of(player).index()).filter(|name| !name.is_empty());
        seated.cloned().unwrap_or_else(|| scene.level.sides.of(player, language))
    };
    zones::draw_labels(canvas, &style, board, grid, &name_of);
    if is_settled {
        guides::draw_over_pieces(canvas, scene, &style, grid);
    }
    standing::draw_dragged(canvas, scene, &style, grid);
}

/// The board and its zones, with nothing on them.
pub(super) fn draw_empty(canvas: &mut Canvas, style: &BoardStyle, grid: &Grid) {
    surface::draw_table(canvas, style, grid);
    within_window(canvas, grid, |canvas| surface::draw(canvas, style, grid));
    zones::draw_under(canvas, style, grid, false);
}

/// What is on a board on which nothing moves.
pub(super) fn draw_resting(canvas: &mut Canvas, style: &BoardStyle, board: &Board, grid: &Grid) {
    draw_fixtures(canvas, style.look, board, grid);
    for cell in grid.painting_order(board).into_iter().filter(|&cell| !is_buried(board, grid, cell)) {
        let (Some(tile), seating) = (board.tile(cell), Seating::of(board, grid, style.look, cell)) else {
            continue;
        };
        let is_whole = style.look == Look::Tiles && board.topology().has_full_squares();
        let rect = if is_whole { grid.rect(cell) } else { seating.rect_in(style.look, grid.rect(cell)) };
        seating.draw(canvas, style, tile, rect, Showing::PLAIN);
    }
    shapes::draw_corners(canvas, grid);
}

/// A zoomed board must not reach over the zones beside it.
fn within_window(canvas: &mut Canvas, grid: &Grid, draw: impl FnOnce(&mut Canvas)) {
    if grid.zoom.factor > 1.0 { canvas.clipped(grid.window, draw) } else { draw(canvas) }
}

/// What does not move: floors and walls.
fn draw_fixtures(canvas: &mut Canvas, look: Look, board: &Board, grid: &Grid) {
    let is_shown = |&cell: &Cell| grid.ground(cell).w > 0.0;
    for (cell, mark) in board.floors().filter(|(cell, _)| is_shown(cell)) {
        grid.clip_to(canvas, cell, |canvas| draw_floor(canvas, mark, grid.ground(cell)));
    }
    for (cell, square) in board.squares() {
        if *square == Square::Wall && board.floor(cell).is_none() && is_shown(&cell) {
            let rect = grid.ground(cell).scaled(if look == Look::Stones { 0.94 } else { 1.0 });
            grid.clip_to(canvas, cell, |canvas| canvas.art(Art::Wall, rect));
        }
    }
}
