//! A board in miniature, for lists.

use super::{Canvas, Color, Rect};
use crate::rules::{Board, Side, Square};
use crate::theme::{Art, Look};

/// Under this many pixels a face cannot be made out, and a dot of colour stands for it.
const SMALLEST_FACE: f32 = 13.0;
const DOTS: [u32; 6] = [0xf26d6d, 0xf7b23b, 0x5fc27e, 0x53a8f0, 0xa983ee, 0xf58fc0];

/// Returns where its cells lie.
pub fn draw_thumbnail(canvas: &mut Canvas, board: &Board, of_stones: bool, area: Rect) -> Rect {
    let (rows, cols) = (f32::from(board.rows()), f32::from(board.cols()));
    let margin = if of_stones { 0.3 } else { 0.0 };
    let size = canvas.floor((area.w / (cols + 2.0 * margin)).min(area.h / (rows + 2.0 * margin)).min(34.0));
    let whole = area.centered(cols * size, rows * size);
    let cells = whole.table(board.rows().into(), board.cols().into(), 0.0);
    if of_stones {
        canvas.rounded(whole.inset(-size * margin), 3.0, Color::hex(0xe6b873));
        let (lines, ink) = (whole.inset(size / 2.0), Color(canvas.theme.palette().grid).faded(0.3));
        let hair = 1.0 / canvas.scale();
        (0..board.rows())
            .for_each(|n| canvas.fill(Rect { h: hair, ..lines.moved(0.0, f32::from(n) * size) }, ink));
        (0..board.cols())
            .for_each(|n| canvas.fill(Rect { w: hair, ..lines.moved(f32::from(n) * size, 0.0) }, ink));
    }
    let gap = if size * canvas.scale() > 3.0 { 0.5 / canvas.scale() } else { 0.0 };
    for ((_, square), rect) in board.squares().zip(cells) {
        match square {
            Square::Empty => {}
            Square::Wall => canvas.fill(rect.inset(gap), Color::hex(0x6b7280)),
            Square::Tile(tile) if of_stones => {
                canvas.art(Art::Stone(Side::of_kind(tile.kind).unwrap_or(Side::Black)), rect);
            }
            Square::Tile(tile) if size * canvas.scale() >= SMALLEST_FACE => {
                canvas.art(Art::Tile { kind: tile.kind, look: Look::Normal }, rect);
            }
            Square::Tile(tile) => {
                canvas.fill(rect.inset(gap), Color::hex(DOTS[usize::from(tile.kind) % DOTS.len()]))
            }
        }
    }
    whole
}
