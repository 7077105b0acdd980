//! What is drawn on a board to guide the player: legal targets, the last move, hints and refusals.

use super::hints;
use super::outline::Outline;
use super::seated::draw_bar;
use super::standing::corner_radius;
use crate::level::{Gestures, Look};
use crate::model::{Action, Cell, Outcome, Reason, Tile, ZoneShape};
use crate::scene::easing::ease_out;
use crate::scene::motion::Visual;
use crate::scene::{BoardStyle, Canvas, Color, GameScene, Grid, Icon, Rect, pieces};

/// With more pieces to choose from than this, a ring round each would only be noise.
const MOST_RINGS: usize = 24;

pub fn draw_under_pieces(canvas: &mut Canvas, scene: &GameScene, style: &BoardStyle, grid: &Grid) {
    let pointers = scene.pointers;
    if matches!(style.look, Look::Squares | Look::Stones) {
        if let Some(Action::Move(from, to)) = pointers.last_move {
            highlight(canvas, style.look, grid, from, Color::GOLD.faded(0.3));
            highlight(canvas, style.look, grid, to, Color::GOLD.faded(0.45));
        }
        if let Some(cell) = last_placed(scene).filter(|_| style.look == Look::Squares) {
            highlight(canvas, style.look, grid, cell, Color::GOLD.lighter(0.3).faded(0.6));
        }
        if let Some(cell) = pointers.selected {
            highlight(canvas, style.look, grid, cell, Color::GOLD.faded(0.85));
        }
    }
    if scene.view.is_over() {
        return;
    }
    if scene.level.traits.gestures == Gestures::Points {
        draw_barred_points(canvas, scene, grid);
    }
    draw_open_targets(canvas, scene, style, grid);
    draw_ghost(canvas, scene, style, grid);
}

pub fn draw_over_pieces(canvas: &mut Canvas, scene: &GameScene, style: &BoardStyle, grid: &Grid) {
    let (pointers, look) = (scene.pointers, style.look);
    match scene.view.outcome.as_ref().map(Outcome::reason) {
        Some(Reason::Line(line)) => draw_winning_line(canvas, scene, grid, line),
        _ if look == Look::Stones => draw_last_placed(canvas, scene, grid),
        _ => {}
    }
    draw_piece_rings(canvas, scene, look, grid);
    if let Some(hint) = pointers.hint {
        hints::draw(canvas, scene, look, grid, hint);
    }
    for &cell in &pointers.blamed {
        hints::point_out(canvas, scene, look, grid, cell, Color::BAD, Some(Icon::Close));
    }
    for (cell, progress) in scene.motion.refusals(scene.now) {
        let (rect, color) = (grid.rect(cell), Color::BAD.faded(1.0 - progress * progress));
        if look == Look::Stones {
            canvas.ring(rect, rect.w, rect.w * 0.12, color);
        } else {
            canvas.rounded(rect, corner_radius(look, rect), color.faded(0.35));
        }
    }
    if let Some(cursor) = pointers.cursor {
        let (frame, radius) = (grid.rect(cursor).inset(-2.0), grid.rect(cursor).w * 0.22);
        canvas.ring(frame.inset(-2.0), radius + 2.0, 7.0, Color::WHITE);
        canvas.ring(frame, radius, 3.0, canvas.ink());
    }
}

fn highlight(canvas: &mut Canvas, look: Look, grid: &Grid, cell: Cell, color: Color) {
    let (outline, rect) = (Outline::of(grid, look, cell), grid.ground(cell));
    let share = match outline {
        Outline::Disc if look == Look::Stones => 1.14,
        Outline::Hexagon => 0.95,
        _ => 1.0,
    };
    if !is_overlapping_zone(grid, cell) {
        grid.clip_to(canvas, cell, |canvas| outline.fill(canvas, rect.scaled(share), color));
    }
}

/// Whether `cell` is in a fan, a column or a pile, where it has no ground of its own.
fn is_overlapping_zone(grid: &Grid, cell: Cell) -> bool {
    grid.topology().zone_at(cell).is_some_and(|zone| zone.shape != ZoneShape::Row)
}

fn is_barred(scene: &GameScene, cell: Cell) -> bool {
    scene.view.barred.contains(&cell)
}

fn is_foul(scene: &GameScene, cell: Cell) -> bool {
    scene.view.guide.fouls.contains(&(scene.view.turn.to_move, cell))
}

/// Marks what may not be played, or, where that is most of the board, what may.
fn draw_barred_points(canvas: &mut Canvas, scene: &GameScene, grid: &Grid) {
    let board = &scene.view.board;
    let open: Vec<_> = board.cells().filter(|&cell| board.is_empty_at(cell)).collect();
    let is_mostly_barred = scene.view.barred.len() * 2 > open.len();
    for cell in open {
        let center = grid.rect(cell).center();
        if is_foul(scene, cell) || is_barred(scene, cell) && !is_mostly_barred {
            canvas.icon(Icon::Close, center, grid.cell_width * 0.6, Color::BAD.darker(0.15));
        } else if is_mostly_barred && !is_barred(scene, cell) {
            canvas.dot(center, grid.cell_width * 0.3, Color::GOOD);
        }
    }
}

/// Where a move can go almost anywhere, marking each cell would only be noise.
fn has_few_targets(scene: &GameScene) -> bool {
    scene.pointers.targets.len() * 2 <= scene.view.board.cells().count()
}

fn draw_open_targets(canvas: &mut Canvas, scene: &GameScene, style: &BoardStyle, grid: &Grid) {
    if !has_few_targets(scene) {
        return;
    }
    for &cell in scene.pointers.targets.iter().filter(|&&cell| scene.view.board.tile(cell).is_none()) {
        let (center, size) = (grid.ground(cell).center(), grid.ground(cell).w * 0.26);
        if !grid.room_of(cell).contains(center) || is_overlapping_zone(grid, cell) {
            continue;
        }
        let is_on_light = match style.look {
            Look::Squares => !grid.topology().has_full_squares() || style.decor.picture.is_some(),
            look => look != Look::Cards,
        };
        canvas.dot(center, size * 1.25, Color::SHADE.faded(if is_on_light { 0.15 } else { 0.3 }));
        canvas.dot(center, size, if is_on_light { Color::GOOD } else { Color::WHITE.faded(0.8) });
    }
}

/// The piece that a click would put down.
fn draw_ghost(canvas: &mut Canvas, scene: &GameScene, style: &BoardStyle, grid: &Grid) {
    let (view, pointers) = (scene.view, scene.pointers);
    let Some(cell) = pointers.hover else { return };
    let is_playable = match scene.level.traits.gestures {
        Gestures::Points => view.board.is_empty_at(cell) && !is_foul(scene, cell) && !is_barred(scene, cell),
        Gestures::Listed if !view.board.topology().is_plain() && pointers.selected.is_none() => {
            view.offer.moves.allows(Action::Place(cell))
        }
        Gestures::Pairs | Gestures::Listed => pointers.targets.contains(&cell),
    };
    let puts_a_piece =
        view.board.is_empty_at(cell) && pointers.selected.is_none() && pointers.dragged.is_none();
    let rect = grid.rect(cell);
    if let Outline::Bar { is_upright } = Outline::of(grid, style.look, cell)
        && is_playable
    {
        canvas.faded(0.5, |canvas| draw_bar(canvas, rect, is_upright, style.color_of(view.turn.to_move)));
    } else if is_playable && puts_a_piece && !view.turn.is_solo() && style.look != Look::Cards {
        let rect = rect.scaled(if style.look == Look::Stones { 0.94 } else { 0.84 });
        canvas.faded(0.55, |canvas| pieces::draw_player(canvas, scene.level, view.turn.to_move, rect));
    } else if is_playable {
        highlight(canvas, style.look, grid, cell, Color::WHITE.faded(0.35));
    }
}

/// Rings round the pieces that can move, and round those that are targets.
fn draw_piece_rings(canvas: &mut Canvas, scene: &GameScene, look: Look, grid: &Grid) {
    let (board, pointers) = (&scene.view.board, scene.pointers);
    if scene.view.is_over() || scene.now < scene.motion.settles_at() {
        return;
    }
    let mut ring = |cell: Cell, rect: Rect, color: Color| {
        let rect = rect.scaled(0.96);
        let width = rect.w.min(rect.h);
        let radius = if matches!(look, Look::Tiles | Look::Cards) {
            corner_radius(look, rect).min(width * 0.2)
        } else {
            width
        };
        grid.clip_to(canvas, cell, |canvas| canvas.ring(rect, radius, (width * 0.055).max(1.5), color));
    };
    // In a game for one, finding the move is often the whole game.
    let is_choosing = pointers.selected.is_none() && pointers.dragged.is_none();
    // A card that can be played glows instead, so that no ring lies over its neighbours.
    if !scene.level.traits.is_solo() && is_choosing && look != Look::Cards {
        let are_few = pointers.movable.len() <= MOST_RINGS;
        for &cell in pointers.movable.iter().filter(|&&cell| are_few || pointers.hover == Some(cell)) {
            ring(
                cell,
                grid.rect(cell),
                Color::GOLD.faded(if pointers.hover == Some(cell) { 1.0 } else { 0.7 }),
            );
        }
    }
    let has_few = has_few_targets(scene) && (look != Look::Squares || pointers.selected.is_some());
    for &cell in
        pointers.targets.iter().filter(|&&cell| board.tile(cell).is_some() || is_overlapping_zone(grid, cell))
    {
        if is_overlapping_zone(grid, cell) {
            let tiles = board.pile(cell).into_iter().map(|cell| grid.rect(cell));
            ring(cell, tiles.fold(grid.rect(cell), Rect::union).inset(-4.0), Color::GOLD);
        } else if has_few || pointers.hover == Some(cell) {
            ring(cell, grid.ground(cell), Color::GOOD);
        }
    }
}

/// Where the newest piece of a game for two stands. A script may have moved it since it was placed.
fn last_placed(scene: &GameScene) -> Option<Cell> {
    let view = scene.view;
    let is_newest = |stone: &Tile| stone.number > 0 && u32::from(stone.number) == view.moves;
    match (view.board.tiles().find(|(_, stone)| is_newest(stone)), scene.pointers.last_move) {
        _ if scene.level.traits.is_solo() => None,
        (_, Some(Action::Move(..))) => None,
        (Some((cell, _)), _) | (None, Some(Action::Place(cell))) => Some(cell),
        _ => None,
    }
}

fn draw_last_placed(canvas: &mut Canvas, scene: &GameScene, grid: &Grid) {
    let Some(cell) = last_placed(scene) else { return };
    let Some(stone) = scene.view.board.tile(cell) else { return };
    let rect = grid.rect_at(scene.motion.poses(scene.now).of(stone, grid.place_of(cell)).place).scaled(0.94);
    if scene.pointers.move_numbers && stone.number > 0 {
        canvas.ring(rect, rect.w, rect.w * 0.09, Color::BAD);
    } else {
        let size = (rect.w * 0.28).min(13.0);
        canvas.dot(rect.center(), size + 2.5, Color::WHITE.faded(0.8));
        canvas.dot(rect.center(), size, Color::BAD);
    }
}

fn draw_winning_line(canvas: &mut Canvas, scene: &GameScene, grid: &Grid, line: &[Cell]) {
    let (Some(&first), Some(&last)) = (line.first(), line.last()) else { return };
    let tracing = scene.motion.showing(scene.now).find(|(visual, _)| matches!(visual, Visual::Victory));
    let progress = tracing.map_or(1.0, |(_, progress)| ease_out(progress));
    for &cell in &line[..(line.len() as f32 * progress).ceil() as usize] {
        let rect = grid.rect(cell);
        canvas.ring(rect.inset(-1.5), rect.w, rect.w * 0.1 + 3.0, Color::WHITE);
        canvas.ring(rect, rect.w, rect.w * 0.1, Color::BAD);
    }
    if !scene.pointers.move_numbers && progress > 0.0 {
        let (from, to) = (grid.ground(first).center(), grid.ground(last).center());
        for (width, color) in [(0.2, Color::WHITE), (0.13, Color::BAD)] {
            canvas.line(from, from.toward(to, progress), grid.cell_width * width, color);
        }
    }
}
