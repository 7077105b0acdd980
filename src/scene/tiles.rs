//! The link game's board.

use std::f32::consts::TAU;

use super::grid::place_of;
use super::marks::{draw_badge, draw_overlay, draw_tag};
use super::motion::Leaver;
use super::{Canvas, Color, GameScene, Grid, Icon, Rect, TextStyle, ease_out, pop_in};
use crate::rules::link::{Link, LinkGame};
use crate::rules::{Cell, Square, Tile};
use crate::theme::{Art, Look};

/// In layout units.
const SMALLEST_HINT: f32 = 34.0;

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene, grid: &Grid) {
    let (board, motion, pointers, now) = (&scene.state.board, scene.motion, scene.pointers, scene.now);
    draw_tray(canvas, scene, grid);
    let is_raised = |cell: Cell| {
        pointers.selected == Some(cell) || pointers.hinted.contains(&cell) || pointers.blamed.contains(&cell)
    };
    for (cell, square) in board.squares() {
        match square {
            Square::Wall => canvas.art(Art::Wall, grid.rect(cell)),
            Square::Tile(tile) if !is_raised(cell) => draw_standing(canvas, scene, grid, cell, tile),
            _ => {}
        }
    }
    for (cell, tile) in board.tiles().filter(|&(cell, _)| is_raised(cell)) {
        draw_standing(canvas, scene, grid, cell, tile);
    }

    for leaver in &motion.leavers {
        draw_leaver(canvas, grid, leaver, leaver.span.progress(now));
    }
    for (link, span) in &motion.links {
        draw_link(canvas, grid, link, span.progress(now), motion.reduced);
    }
    for (points, place, span) in &motion.points {
        let progress = span.progress(now);
        let rise = grid.cell_height * 0.45 + if motion.reduced { 0.0 } else { 30.0 * ease_out(progress) };
        let style =
            TextStyle::new(22.0, Color::WHITE).bold().centered().outlined(canvas.accent().darker(0.2));
        let rect = Rect::around(grid.point(*place).moved(0.0, -rise), 200.0, 30.0);
        let opacity = (progress * 10.0).min((1.0 - progress) * 8.0).min(1.0);
        canvas.faded(opacity, |canvas| canvas.text(&format!("{points:+}"), rect, style));
    }
}

/// Where links may not run outside the board, a fence hugs it.
fn draw_tray(canvas: &mut Canvas, scene: &GameScene, grid: &Grid) {
    let tray = Color(canvas.theme.palette().tray);
    if scene.level.rules::<LinkGame>().is_some_and(|rules| !rules.reach.ring) {
        let (width, wood) = (grid.cell_width * 0.17, Color::hex(0xb9793f));
        let (fence, radius) = (grid.cells.inset(-width * 1.4), width * 2.4);
        canvas.rounded(fence, radius, tray);
        canvas.ring(fence, radius, width, wood.darker(0.3));
        canvas.ring(fence.inset(width * 0.18), radius - width * 0.18, width * 0.64, wood.lighter(0.15));
    } else {
        let radius = (grid.cell_width * 0.4).min(24.0);
        canvas.rounded(grid.plate, radius, tray);
        canvas.ring(grid.plate, radius, 1.5, Color::WHITE.faded(0.55));
    }
}

fn draw_standing(canvas: &mut Canvas, scene: &GameScene, grid: &Grid, cell: Cell, tile: &Tile) {
    let (motion, pointers) = (scene.motion, scene.pointers);
    let (selected, hovered) =
        (pointers.selected == Some(cell), pointers.hover == Some(cell) && !tile.is_locked());
    let (swing, refused) = motion.refusal(cell, scene.now).unwrap_or_default();
    let lift = if selected {
        0.06
    } else if hovered {
        0.04
    } else {
        0.0
    };
    let rect = grid
        .rect_at(motion.place(tile, cell, scene.now))
        .moved(swing * grid.cell_width, -lift * grid.cell_height);
    // On a crowded board a small ring is hard to find.
    let hinted_size = pointers.hinted.contains(&cell).then(|| (SMALLEST_HINT / rect.w).clamp(0.98, 1.5));
    let rect = rect.scaled(hinted_size.unwrap_or(0.98).max(if selected { 1.08 } else { 0.0 }));
    let (radius, edge) = (rect.w * 0.2, (rect.w * 0.07).max(2.0));

    let arrival = motion.arrival(tile, scene.now);
    if arrival < 1.0 {
        return canvas
            .faded(arrival * 3.0, |canvas| draw_tile(canvas, tile, rect, Look::Normal, pop_in(arrival)));
    }
    let hint = Color(canvas.theme.palette().hint);
    let face_up = tile.marks().cover.is_none();
    let kin = pointers.highlighted_kind.map(|kind| kind == tile.kind && face_up);
    let marked = pointers
        .hinted
        .contains(&cell)
        .then_some(hint)
        .or(pointers.blamed.contains(&cell).then_some(Color::BAD));
    if let Some(color) = marked.or(selected.then_some(Color::GOLD)) {
        canvas.glow(rect.inset(-edge), radius, edge * 2.0, color);
    }
    let look = if selected { Look::Selected } else { Look::Normal };
    canvas.faded(if kin == Some(false) && !selected { 0.4 } else { 1.0 }, |canvas| {
        draw_tile(canvas, tile, rect, look, 1.0)
    });
    if hovered && !selected {
        canvas.ring(rect, radius, edge * 0.6, Color::GOLD);
    }
    if let Some(color) = marked.or(selected.then(|| canvas.accent())).or((kin == Some(true)).then_some(hint))
    {
        canvas.ring(rect.inset(-edge * 0.3), radius, edge, color);
    }
    if marked.is_some() {
        let (corner, size) = (rect.at(0.1, 0.08), rect.w * 0.4);
        canvas.disc(corner, size, marked.unwrap_or(hint));
        canvas.icon(
            if marked == Some(hint) { Icon::Hint } else { Icon::Close },
            corner,
            size * 0.72,
            Color::WHITE,
        );
    }
    if refused > 0.0 {
        canvas.rounded(rect, radius, Color::BAD.faded(0.35 * refused));
    }
}

/// A tile with its marks. A cover lifts for any look but the normal one.
fn draw_tile(canvas: &mut Canvas, tile: &Tile, rect: Rect, look: Look, zoom: f32) {
    let marks = tile.marks();
    if let Some(cover) = marks.cover.as_ref().filter(|_| look == Look::Normal) {
        // Most marks let the face show through, which a cover must not.
        canvas.art_zoomed(Art::Mark("back".into()), rect, zoom);
        draw_overlay(canvas, cover, "back", rect, zoom);
    } else {
        canvas.art_zoomed(Art::Tile { kind: tile.kind, look }, rect, zoom);
        if canvas.theme.needs_number(tile.kind) && zoom == 1.0 {
            draw_tag(canvas, &tile.kind.to_string(), rect.at(0.27, 0.74), rect.w * 0.4, Color::SHADE);
        }
    }
    if let Some(lock) = &marks.lock {
        draw_overlay(canvas, lock, "chain", rect, zoom);
    }
    if let Some(badge) = marks.badge.as_ref().filter(|_| zoom == 1.0) {
        draw_badge(canvas, badge, rect);
    }
}

fn draw_link(canvas: &mut Canvas, grid: &Grid, link: &Link, progress: f32, reduced: bool) {
    let corners: Vec<_> = link.points.iter().map(|&cell| grid.point(place_of(cell))).collect();
    let length: f32 = corners.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let drawn = if reduced { length } else { length * (progress * 3.5 + 0.1).min(1.0) };
    // It ends by thinning, not fading, so that the joints never show through.
    let width = (grid.cell_width * 0.17).max(4.0) * ((1.0 - progress) * 3.0).min(1.0);
    if width < 1.0 {
        return;
    }
    let color = Color(canvas.theme.palette().link);
    for (width, color) in [(width * 1.5, Color::WHITE), (width, color), (width * 0.3, color.lighter(0.65))] {
        let mut left = drawn;
        for ends in corners.windows(2) {
            let stretch = ends[0].distance(ends[1]);
            if left > 0.0 {
                canvas.line(ends[0], ends[0].toward(ends[1], (left / stretch).min(1.0)), width, color);
            }
            left -= stretch;
        }
    }
}

fn draw_leaver(canvas: &mut Canvas, grid: &Grid, leaver: &Leaver, progress: f32) {
    let rect = grid.rect_at(leaver.place).scaled(0.98);
    let swell = (progress / 0.55).min(1.0);
    let zoom = 1.0 + swell * (1.4 - 2.4 * swell);
    let look = if leaver.matched { Look::Matched } else { Look::Normal };
    if swell < 1.0 {
        draw_tile(canvas, &leaver.tile, rect, look, zoom);
    }
    if !leaver.matched || progress == 0.0 {
        return;
    }
    for spark in 0..7_u8 {
        let angle = TAU * f32::from(spark) / 7.0 + leaver.tile.id as f32;
        let reach = rect.w * ease_out(progress) * if spark % 2 == 0 { 0.95 } else { 0.68 };
        let center = rect.center().moved(angle.cos() * reach, angle.sin() * reach);
        let color = [Color::GOLD, Color::WHITE, Color(canvas.theme.palette().link)][usize::from(spark % 3)];
        canvas.icon_turned(
            Icon::Star,
            center,
            rect.w * 0.36,
            1.0 - progress * progress,
            angle + progress * 3.0,
            color,
        );
    }
}
