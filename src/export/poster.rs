//! One picture of a game: the board that tells most about it, and the result.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::cannot_encode;
use super::painter::Painter;
use super::stage::Stage;
use crate::problem::Problem;
use crate::scene::{Canvas, Color, GameLayout, Grid, Icon, Motion, Pointers, TextStyle, Zoom};

const SCALE: f32 = 1.8;

pub fn png(stage: &Stage) -> Result<Vec<u8>, Problem> {
    let (width, height) = stage.size(SCALE);
    let mut canvas = stage.canvas((width, height));
    draw(stage, &mut canvas);
    let mut painter = Painter::new((width, height));
    painter.paint(&canvas.quads);
    let mut bytes = Vec::new();
    let pixels = painter.pixels.as_flattened();
    PngEncoder::new(&mut bytes)
        .write_image(pixels, width, height, ExtendedColorType::Rgb8)
        .map_err(cannot_encode)?;
    Ok(bytes)
}

fn draw(stage: &Stage, canvas: &mut Canvas) {
    let (ending, motion) = (&stage.ending, Motion::default());
    let pointers = Pointers { move_numbers: true, ..Pointers::default() };
    let is_cleared = ending.board.tiles().next().is_none();
    let shown = if is_cleared { &stage.frames()[0].state } else { ending };

    canvas.background();
    let mut area = canvas.bounds();
    let strip = area.cut_bottom(if ending.turn.is_none() { 84.0 } else { 0.0 });
    let layout = GameLayout::new(canvas, area, &stage.timeline.level, ending, 0);
    stage.scene(ending, &pointers, &motion, 0.0).draw_hud(canvas, &layout);
    let grid = Grid::fit(canvas, &stage.timeline.level, shown, layout.board, Zoom::default());
    stage.scene(shown, &pointers, &motion, 0.0).draw_board(canvas, &grid);

    let mut footer = match ending.turn {
        None => strip.moved(0.0, -6.0).centered(layout.hud.w, 72.0),
        Some(_) => { layout.notice }.cut_bottom(72.0),
    };
    let mark = footer.cut_right(if ending.turn.is_none() { 210.0 } else { footer.w });
    if ending.turn.is_none() {
        footer.cut_right(12.0);
        stage.draw_result(canvas, footer);
    }
    canvas.card(mark, 18.0);
    let mut mark = mark.centered(170.0, 44.0);
    canvas.icon(Icon::App, mark.cut_left(44.0).center(), 44.0, Color::WHITE);
    mark.cut_left(12.0);
    canvas.text("Lianlian", mark.cut_top(26.0), TextStyle::new(20.0, canvas.ink()).bold());
    canvas.text(&stage.date(), mark, TextStyle::new(13.0, canvas.soft_ink()));
}
