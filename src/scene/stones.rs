//! The Gomoku board.

use super::grid::place_of;
use super::marks::{draw_badge, draw_overlay};
use super::{Canvas, Color, GameScene, Grid, Icon, Rect, TextStyle, ease_out};
use crate::rules::{Action, Board, Cell, Outcome, Reason, Side, Square, Tile, Turn};
use crate::theme::Art;

const STONE: f32 = 0.94;
/// A stone whose colour is covered.
const HIDDEN: Color = Color::hex(0x8f9bb3);

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene, turn: &Turn, grid: &Grid) {
    let (state, motion, pointers, now) = (scene.state, scene.motion, scene.pointers, scene.now);
    draw_empty_board(canvas, &state.board, grid);
    if !state.is_over() {
        draw_open_points(canvas, scene, turn, grid);
    }
    for (cell, tile) in state.board.tiles() {
        let stone = grid.rect_at(motion.place(tile, cell, now)).scaled(STONE);
        let shadow = stone.scaled(0.92).moved(stone.w * 0.04, stone.w * 0.07);
        canvas.glow(shadow, stone.w, stone.w * 0.1, Color::BLACK.faded(0.4 * motion.arrival(tile, now)));
    }
    for leaver in &motion.leavers {
        let stone = grid.rect_at(leaver.place).scaled(STONE);
        canvas.faded(1.0 - ease_out(leaver.span.progress(now)), |canvas| {
            canvas.art(art_of(&leaver.tile), stone)
        });
    }
    for (cell, square) in state.board.squares() {
        match square {
            Square::Wall => canvas.art(Art::Wall, grid.rect(cell).scaled(STONE)),
            Square::Tile(tile) => draw_stone(canvas, scene, grid, cell, tile),
            Square::Empty => {}
        }
        if let Some((swing, strength)) = motion.refusal(cell, now) {
            let rect = grid.rect(cell).moved(swing * grid.cell_width, 0.0);
            canvas.ring(rect, rect.w, rect.w * 0.12, Color::BAD.faded(strength));
        }
    }
    let hint = Color(canvas.theme.palette().hint);
    for (cells, icon, color) in
        [(&pointers.hinted, Icon::Hint, hint), (&pointers.blamed, Icon::Close, Color::BAD)]
    {
        for rect in cells.iter().map(|&cell| grid.rect(cell).scaled(0.72)) {
            canvas.pill(rect.inset(-2.0), Color::WHITE);
            canvas.pill(rect, color);
            canvas.icon(icon, rect.center(), rect.w * 0.72, Color::WHITE);
        }
    }
    if let Some(Outcome::Won(_, Reason::Line(line))) = &state.outcome {
        draw_winning_line(canvas, scene, grid, line);
    }
}

fn art_of(stone: &Tile) -> Art {
    Art::Stone(Side::of_kind(stone.kind).unwrap_or(Side::Black))
}

fn draw_empty_board(canvas: &mut Canvas, board: &Board, grid: &Grid) {
    let (rows, cols, ink) = (board.rows(), board.cols(), Color(canvas.theme.palette().grid));
    canvas.glow(grid.plate.moved(0.0, 5.0), 8.0, 10.0, Color::SHADE.faded(0.4));
    canvas.big_art(Art::Wood, grid.plate.intersection(grid.area.inset(-2.0)).unwrap_or(grid.plate));
    canvas.ring(grid.plate.inset(-4.0), 7.0, 5.0, Color::hex(0x8a5a2b));

    let point = |row, col| grid.rect(Cell::new(row, col)).center();
    let (thin, margin) = (canvas.floor((grid.cell_width * 0.03).max(1.0)), grid.cell_width * 0.76);
    let label = TextStyle::new((grid.cell_width * 0.32).clamp(9.0, 15.0), ink).centered();
    let mut rule = |from, to, outer: bool, text: String, at| {
        canvas.fill(Rect::spanning(from, to).inset(if outer { -thin } else { -thin / 2.0 }), ink);
        canvas.text(&text, Rect::around(at, 30.0, 20.0), label);
    };
    for row in 1..=rows {
        let left = point(row, 1);
        rule(
            left,
            point(row, cols),
            row == 1 || row == rows,
            (rows + 1 - row).to_string(),
            left.moved(-margin, 0.0),
        );
    }
    for col in 1..=cols {
        let (foot, letter) = (point(rows, col), char::from(b'A' + (col - 1) % 26));
        rule(point(1, col), foot, col == 1 || col == cols, letter.into(), foot.moved(0.0, margin));
    }
    for star in star_points(rows, cols) {
        canvas.disc(grid.rect(star).center(), grid.cell_width * 0.2, ink);
    }
}

fn star_points(rows: u8, cols: u8) -> Vec<Cell> {
    let mut stars = Vec::new();
    if rows % 2 == 1 && cols % 2 == 1 {
        stars.push(Cell::new(rows / 2 + 1, cols / 2 + 1));
    }
    if rows.min(cols) >= 9 {
        let line = if rows.min(cols) >= 13 { 4 } else { 3 };
        stars.extend(
            [line, rows + 1 - line]
                .into_iter()
                .flat_map(|row| [line, cols + 1 - line].map(|col| Cell::new(row, col))),
        );
    }
    stars
}

/// Marks what may not be played, or, where that is most of the board, what may; and the ghost stone.
fn draw_open_points(canvas: &mut Canvas, scene: &GameScene, turn: &Turn, grid: &Grid) {
    let state = scene.state;
    let is_foul = |cell: Cell| turn.to_move == Side::Black && turn.forbidden.contains(&cell);
    let is_barred = |cell: Cell| state.barred.contains_key(&Action::Place(cell));
    let open: Vec<_> = state.board.cells().filter(|&cell| state.board.is_empty_at(cell)).collect();
    let mostly_barred = state.barred.len() * 2 > open.len();
    for &cell in &open {
        let center = grid.rect(cell).center();
        if is_foul(cell) || is_barred(cell) && !mostly_barred {
            canvas.icon(Icon::Close, center, grid.cell_width * 0.6, Color::BAD.darker(0.15));
        } else if mostly_barred && !is_barred(cell) {
            canvas.disc(center, grid.cell_width * 0.3, Color::GOOD);
        }
    }
    if let Some(cell) =
        scene.pointers.hover.filter(|&cell| open.contains(&cell) && !is_foul(cell) && !is_barred(cell))
    {
        canvas.faded(0.55, |canvas| canvas.art(Art::Stone(turn.to_move), grid.rect(cell).scaled(STONE)));
    }
}

fn draw_stone(canvas: &mut Canvas, scene: &GameScene, grid: &Grid, cell: Cell, stone: &Tile) {
    let rect = grid.rect_at(scene.motion.place(stone, cell, scene.now)).scaled(STONE);
    let arrival = ease_out(scene.motion.arrival(stone, scene.now));
    let marks = stone.marks();
    let cover = marks.cover.as_ref().filter(|_| !scene.state.is_over());
    canvas.faded(0.4 + arrival * 0.6, |canvas| match cover {
        Some(cover) => {
            canvas.gradient(rect, rect.w, HIDDEN.lighter(0.3), HIDDEN);
            draw_overlay(canvas, cover, "fog", rect.scaled(0.7), 1.0);
        }
        None => canvas.art_zoomed(art_of(stone), rect, 1.0 + 0.3 * (1.0 - arrival)),
    });
    if let Some(lock) = &marks.lock {
        draw_overlay(canvas, lock, "chain", rect.scaled(0.7), 1.0);
    }
    let has_line = matches!(scene.state.outcome, Some(Outcome::Won(_, Reason::Line(_))));
    let is_last = !has_line && stone.number > 0 && u32::from(stone.number) == scene.state.moves;
    if scene.pointers.move_numbers && stone.number > 0 {
        let contrast =
            if cover.is_none() && stone.kind == Side::Black.kind() { Color::WHITE } else { Color::SHADE };
        canvas.text(
            &stone.number.to_string(),
            rect.scaled(0.86),
            TextStyle::new(rect.w * 0.42, contrast).bold().centered(),
        );
        if is_last {
            canvas.ring(rect, rect.w, rect.w * 0.09, Color::BAD);
        }
    } else if is_last {
        canvas.disc(rect.center(), rect.w * 0.3, Color::BAD);
    }
    if let Some(badge) = &marks.badge {
        draw_badge(canvas, badge, rect);
    }
}

fn draw_winning_line(canvas: &mut Canvas, scene: &GameScene, grid: &Grid, line: &[Cell]) {
    let (Some(&first), Some(&last)) = (line.first(), line.last()) else { return };
    let progress = scene.motion.victory.map_or(1.0, |span| ease_out(span.progress(scene.now)));
    for &cell in &line[..(line.len() as f32 * progress).ceil() as usize] {
        let rect = grid.rect(cell);
        canvas.ring(rect.inset(-1.5), rect.w, rect.w * 0.1 + 3.0, Color::WHITE);
        canvas.ring(rect, rect.w, rect.w * 0.1, Color::BAD);
    }
    if !scene.pointers.move_numbers {
        let (from, to) = (grid.point(place_of(first)), grid.point(place_of(last)));
        for (width, color) in [(0.2, Color::WHITE), (0.13, Color::BAD)] {
            canvas.line(from, from.toward(to, progress), grid.cell_width * width, color);
        }
    }
}
