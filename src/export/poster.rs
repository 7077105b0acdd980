//! One picture of a game: the board that tells most about it, and the result.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::painter::Painter;
use super::progress::cannot_encode;
use super::recording::Recording;
use crate::level::Look;
use crate::problem::Problem;
use crate::scene::{Canvas, Color, GameLayout, Grid, Icon, Motion, Pointers, TextStyle};

const SCALE: f32 = 1.8;

pub fn png(recording: &Recording) -> Result<Vec<u8>, Problem> {
    png_at(recording, SCALE)
}

pub fn png_at(recording: &Recording, scale: f32) -> Result<Vec<u8>, Problem> {
    let size = recording.size(scale);
    let mut canvas = recording.canvas(size);
    draw(recording, &mut canvas);
    encode(&canvas, size)
}

pub fn encode(canvas: &Canvas, (width, height): (u32, u32)) -> Result<Vec<u8>, Problem> {
    let mut painter = Painter::new((width, height));
    painter.paint(&canvas.quads);
    let mut bytes = Vec::new();
    let pixels = painter.pixels.as_flattened();
    PngEncoder::new(&mut bytes)
        .write_image(pixels, width, height, ExtendedColorType::Rgb8)
        .map_err(cannot_encode)?;
    Ok(bytes)
}

fn draw(recording: &Recording, canvas: &mut Canvas) {
    let (ending, motion) = (&recording.ending, Motion::default());
    let pointers = Pointers {
        move_numbers: recording.level().traits.look == Look::Stones,
        bottom: Some(recording.bottom),
        ..Pointers::default()
    };
    let is_cleared = ending.board.tiles().next().is_none();
    let shown = if is_cleared { &recording.frames()[0].view } else { ending };

    let (level, is_for_two) = (recording.level(), recording.is_for_two());
    let mut area = recording.draw_setting(canvas, None);
    let strip = area.cut_bottom(if is_for_two { 0.0 } else { 80.0 });
    let mut layout = GameLayout::new(canvas, area, level, shown, 0);
    let mark = if is_for_two {
        layout.notice.cut_bottom(72.0)
    } else {
        let mut footer = strip.padded(10.0, 0.0).no_wider_than(1040.0).cut_top(70.0);
        let mark = footer.cut_right(210.0);
        footer.cut_right(10.0);
        recording.draw_result(canvas, footer);
        mark
    };
    let scene = recording.scene(shown, &pointers, &motion, 0.0);
    let grid = Grid::fit(canvas, level, shown, layout.board, scene.zoom());
    scene.draw_board(canvas, &grid);
    recording.scene(ending, &pointers, &motion, 0.0).draw_hud(canvas, &layout);

    canvas.card(mark, 18.0);
    let mut mark = mark.centered(170.0, 44.0);
    canvas.icon(Icon::App, mark.cut_left(44.0).center(), 44.0, Color::WHITE);
    mark.cut_left(12.0);
    canvas.text("Lianlian", mark.cut_top(26.0), TextStyle::new(20.0, canvas.ink()).bold());
    canvas.text(&recording.date(), mark, TextStyle::new(13.0, canvas.soft_ink()));
}
