//! A racer's board, small.

use super::field::{Entrant, Miniature, racer_color};
use crate::level::Presentation;
use crate::room::race::{Silhouette, Spot};
use crate::scene::{Canvas, Color, Icon, Rect, draw_thumbnail};

/// In pixels: the narrowest cell on which a picture can be made out, and the narrowest that gets a gap.
const PICTURED_CELL: f32 = 9.0;
const PARTED_CELL: f32 = 4.0;
const WIDEST_CELL: f32 = 18.0;

pub(super) fn draw(canvas: &mut Canvas, entrant: &Entrant, level: &Presentation, area: Rect) {
    let (color, side) = (racer_color(entrant.racer), area.w.min(area.h).min(56.0));
    match entrant.miniature {
        _ if entrant.progress.finished_at.is_some() => {
            let icon = if entrant.place == 1 { Icon::Trophy } else { Icon::Check };
            canvas.icon(
                icon,
                area.center(),
                side * 0.8,
                if entrant.place == 1 { Color::GOLD.darker(0.1) } else { color },
            );
        }
        Miniature::Hidden => canvas.icon(Icon::Person, area.center(), side * 0.7, color),
        Miniature::Silhouette(silhouette) => draw_silhouette(canvas, silhouette, color, area),
        Miniature::Board(board) => {
            let cell = (area.w / f32::from(board.cols())).min(area.h / f32::from(board.rows()));
            if cell * canvas.scale() >= PICTURED_CELL {
                draw_thumbnail(canvas, board, level, area);
            } else {
                draw_silhouette(canvas, &Silhouette::of(board), color, area);
            }
        }
    }
}

fn draw_silhouette(canvas: &mut Canvas, silhouette: &Silhouette, color: Color, area: Rect) {
    let rows = silhouette.rows();
    let (across, down) =
        (rows.iter().map(Vec::len).max().unwrap_or(0).max(1) as f32, rows.len().max(1) as f32);
    let fitting = (area.w / across).min(area.h / down).min(WIDEST_CELL);
    let is_parted = fitting * canvas.scale() >= PARTED_CELL;
    let (cell, gap) = if is_parted { (canvas.floor(fitting), 1.0 / canvas.scale()) } else { (fitting, 0.0) };
    let plate = area.centered(cell * across, cell * down);
    canvas.rounded(plate.inset(-1.0), 3.0, canvas.ink().faded(0.07));
    for (row, spots) in rows.iter().enumerate() {
        let mut left = plate.x;
        // Where there are no gaps, equal neighbours are one quad.
        for run in spots.chunk_by(|one, next| !is_parted && one == next) {
            let rect =
                Rect::new(left, plate.y + row as f32 * cell, cell * run.len() as f32 - gap, cell - gap);
            left += cell * run.len() as f32;
            match run[0] {
                Spot::Empty => {}
                Spot::Wall => canvas.fill(rect, canvas.ink().faded(0.45)),
                Spot::Tile => canvas.fill(rect, color),
                Spot::Covered => canvas.fill(rect, Color::hex(0xb4bccd)),
                Spot::Locked => canvas.fill(rect, Color::hex(0x9fdcff)),
            }
        }
    }
}
