//! The main menu's pictures. They are made of the theme's own tiles and stones.

use crate::app::ui::Ui;
use crate::model::{Racer, Side};
use crate::scene::{Color, Point, Prose, Rect, TextStyle, racer_color};
use crate::theme::{Art, Look};

/// The title is laid out for this height, and scaled to its room.
const TITLE_HEIGHT: f32 = 170.0;

/// The name, between two tiles whose link runs over it.
pub fn draw_title(ui: &mut Ui, area: Rect) {
    let name = ui.text("menu.title");
    ui.canvas.transcribe(&name, area, Prose::Heading, 0.0);
    let full_width = TextStyle::new(76.0, Color::WHITE).width(&name) + 210.0;
    let zoom = (area.h / TITLE_HEIGHT).min(area.w / full_width).min(1.0);
    let style = TextStyle::new(76.0 * zoom, ui.canvas.accent()).bold().centered().outlined(Color::WHITE);
    let center = area.center().moved(0.0, 6.0 * zoom);
    let (reach, rise) = (style.width(&name) / 2.0 + 62.0 * zoom, 72.0 * zoom);

    let corners =
        [(-reach, 0.0), (-reach, -rise), (reach, -rise), (reach, 0.0)].map(|(x, y)| center.moved(x, y));
    let link = Color(ui.canvas.theme.palette().link);
    for (width, color) in [(14.0, Color::WHITE), (8.0, link)] {
        for ends in corners.windows(2) {
            ui.canvas.line(ends[0], ends[1], width * zoom, color);
        }
    }
    for end in [corners[0], corners[3]] {
        let tile = Rect::around(end, 76.0 * zoom, 76.0 * zoom / ui.canvas.theme.tile_aspect());
        ui.canvas.glow(tile.inset(3.0).moved(0.0, 4.0), 16.0, 7.0, Color::SHADE.faded(0.25));
        ui.canvas.art(Art::Tile { kind: 1, look: Look::Matched }, tile);
    }

    let (line, shadow) = (Rect::around(center, area.w, 90.0), ui.canvas.accent().darker(0.45).faded(0.3));
    ui.canvas.unspoken_text(&name, line.moved(0.0, 4.0 * zoom), style.outlined(shadow));
    ui.canvas.unspoken_text(&name, line, style);
    let tagline = ui.body((17.0 * zoom).max(14.0)).bold().centered().outlined(ui.canvas.paper());
    ui.canvas.text(&ui.text("menu.tagline"), line.moved(0.0, 52.0 * zoom + 9.0), tagline);
}

/// Three tiles, with the middle one in front.
pub fn draw_tiles(ui: &mut Ui, area: Rect, [left, middle, right]: [u8; 3]) {
    let aspect = ui.canvas.theme.tile_aspect();
    let height = area.h.min(area.w / (1.75 * aspect));
    let reach = ((area.w - height * aspect * 0.8) / 2.0).min(height * aspect * 0.78);
    for (kind, across, size) in [(left, -reach, 0.8), (right, reach, 0.8), (middle, 0.0, 1.0)] {
        let rect = Rect::around(area.center().moved(across, 0.0), height * size * aspect, height * size);
        ui.canvas.art(Art::Tile { kind, look: Look::Normal }, rect);
    }
}

/// The cells of a little board of two rows and three columns that fits `area`.
fn little_board(ui: &Ui, area: Rect) -> (Rect, Vec<Rect>) {
    let cell = ui.canvas.floor(((area.w - 8.0) / 3.0).min((area.h - 8.0) / 2.0));
    let cells = area.centered(cell * 3.0, cell * 2.0);
    (cells.inset(-4.0), cells.table(2, 3, 0.0))
}

pub fn draw_stones(ui: &mut Ui, area: Rect) {
    let (board, points) = little_board(ui, area);
    let ink = Color(ui.canvas.theme.palette().grid).faded(0.6);
    ui.canvas.gradient(board, 8.0, Color::hex(0xf0c884), Color::hex(0xdfab5f));
    for point in [points[0], points[3]] {
        ui.canvas.fill(Rect::around(Point::new(board.center().x, point.center().y), board.w - 6.0, 1.2), ink);
    }
    for point in &points[..3] {
        ui.canvas.fill(Rect::around(Point::new(point.center().x, board.center().y), 1.2, board.h - 6.0), ink);
    }
    for (index, side) in [(0, Side::Black), (1, Side::Black), (2, Side::White), (4, Side::White)] {
        ui.canvas.art(Art::Stone(side), points[index].scaled(0.94));
    }
}

pub fn draw_chequers(ui: &mut Ui, area: Rect) {
    let (board, squares) = little_board(ui, area);
    ui.canvas.rounded(board, 8.0, Color::hex(0x27694a));
    for (index, square) in squares.iter().enumerate() {
        ui.canvas.fill(*square, Color::hex(if index % 2 == 0 { 0x4aa876 } else { 0xe9f1d8 }));
    }
    for (index, side) in [(0, Side::White), (2, Side::White), (4, Side::Black)] {
        ui.canvas.art(Art::Stone(side), squares[index].scaled(0.84));
    }
}

/// Three tiles in their lanes, on the way to a chequered line.
pub fn draw_lanes(ui: &mut Ui, area: Rect) {
    let mut track = area.centered(area.w.min(area.h * 1.8), area.h.min(area.w));
    let line = track.cut_right(track.h / 3.0);
    for (index, square) in line.table(6, 2, 0.0).into_iter().enumerate() {
        ui.canvas.fill(
            square,
            if (index + index / 2).is_multiple_of(2) { Color::SHADE } else { Color::hex(0xdfe4ee) },
        );
    }
    for ((lane, racer), (kind, share)) in
        track.table(3, 1, 0.0).into_iter().zip(Racer::all(3)).zip([(2, 0.62), (1, 0.95), (4, 0.78)])
    {
        let mut run = Rect { w: lane.w * share, ..lane };
        ui.canvas.pill(run.padded(2.0, lane.h * 0.28), racer_color(racer));
        ui.canvas.art(
            Art::Tile { kind, look: Look::Normal },
            run.cut_right(lane.h * ui.canvas.theme.tile_aspect()),
        );
    }
}

/// A leaf of a tear-off calendar.
pub fn draw_leaf(ui: &mut Ui, area: Rect, day: i8) {
    let side = area.h.min(area.w).min(66.0);
    let mut leaf = area.centered(side, side);
    ui.canvas.rounded(leaf.inset(-1.0), side * 0.18, ui.canvas.accent().darker(0.15));
    ui.canvas.rounded(leaf, side * 0.18, ui.canvas.accent());
    let head = leaf.cut_top(side * 0.28);
    for across in [0.28, 0.72] {
        ui.canvas.disc(head.at(across, 0.5), side * 0.11, Color::WHITE);
    }
    ui.canvas.rounded(leaf.inset(1.5), side * 0.14, Color::WHITE);
    ui.canvas.unspoken_text(
        &day.to_string(),
        leaf,
        TextStyle::new(side * 0.5, Color::SHADE).bold().centered(),
    );
}
