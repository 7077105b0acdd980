//! The pieces on a board, each where and how its effects and the player's pointers have it.

use super::seated::{Seating, is_buried};
use crate::level::Look;
use crate::model::{Board, Cell, Tile, ZoneShape};
use crate::scene::easing::{ease_out, swell};
use crate::scene::marks::{draw_overlay, fuse};
use crate::scene::motion::{Exit, Pose, Visual};
use crate::scene::pieces::{self, Showing};
use crate::scene::{BoardStyle, Canvas, Color, GameScene, Grid, Rect, TextStyle, cards};
use crate::theme::Look as Lighting;

/// On a crowded board a hinted tile is enlarged to this many layout units, so that it can be found.
const SMALLEST_HINT: f32 = 34.0;

pub fn draw(canvas: &mut Canvas, scene: &GameScene, style: &BoardStyle, board: &Board, grid: &Grid) {
    let (pointers, poses) = (scene.pointers, scene.motion.poses(scene.now));
    let hinted = pointers.hinted_cells();
    let painter = PiecePainter {
        scene,
        style,
        board,
        grid,
        hinted: &hinted,
        refusals: scene.motion.refusals(scene.now),
    };
    draw_leavers(canvas, scene, style, grid, |exit| matches!(exit, Exit::MergedInto(_)));
    let mut raised = Vec::new();
    for (cell, tile) in
        grid.painting_order(board).into_iter().filter_map(|cell| Some((cell, board.tile(cell)?)))
    {
        let pose = poses.of(tile, grid.place_of(cell));
        // In a fan, a tile that came to the front would hide its neighbours.
        let keeps_rank = board.topology().zone_at(cell).is_some() && board.topology().piles_up(cell);
        let stands_out = pointers.selected == Some(cell) || hinted.contains(&cell) || fuse(tile).is_some();
        let is_raised = if keeps_rank {
            pose.place.changes_zone() || pose.is_moving && grid.tray(cell.row).is_none()
        } else {
            pose.is_moving || stands_out
        };
        if is_raised {
            raised.push((cell, pose));
        } else if !is_buried(board, grid, cell) {
            grid.clip_to(canvas, cell, |canvas| painter.draw(canvas, cell, pose));
        }
    }
    draw_leavers(canvas, scene, style, grid, |exit| exit == Exit::Removed);
    for (cell, pose) in raised {
        grid.clip_to(canvas, cell, |canvas| painter.draw(canvas, cell, pose));
    }
    draw_leavers(canvas, scene, style, grid, |exit| exit == Exit::Matched);
    draw_lifting_locks(canvas, scene, grid);
}

pub fn draw_dragged(canvas: &mut Canvas, scene: &GameScene, style: &BoardStyle, grid: &Grid) {
    let Some((cell, pointer)) = scene.pointers.dragged else { return };
    let Some(tile) = scene.view.board.tile(cell) else { return };
    let rect = pieces::rect_in(style.look, Rect::around(pointer, grid.ground(cell).w, grid.ground(cell).h));
    canvas.soft_dot(rect.at(0.56, 0.68), rect.w * 0.85, rect.w * 0.2, Color::BLACK.faded(0.3));
    canvas.zoomed(pointer, 1.15, |canvas| pieces::draw(canvas, style, tile, rect, Showing::PLAIN));
}

struct PiecePainter<'a> {
    scene: &'a GameScene<'a>,
    style: &'a BoardStyle,
    board: &'a Board,
    grid: &'a Grid,
    hinted: &'a [Cell],
    refusals: Vec<(Cell, f32)>,
}

impl PiecePainter<'_> {
    fn draw(&self, canvas: &mut Canvas, cell: Cell, pose: Pose) {
        let (scene, look, pointers) = (self.scene, self.style.look, self.scene.pointers);
        let is_selected = pointers.selected == Some(cell);
        let seating = Seating::of(self.board, self.grid, look, cell);
        let rect = self.rect_of(cell, &pose, seating);
        if rect.scaled(2.0).intersection(canvas.bounds()).is_none() {
            return;
        }
        let beat = fuse(pose.tile).map(|left| fuse_beat(scene, left));
        let showing = Showing {
            lighting: if is_selected { Lighting::Selected } else { Lighting::Normal },
            // Tiles are matched by what they show, and the end of a game shows how the stones stood.
            is_revealed: pose.tile.kind != Tile::UNSEEN
                && if look == Look::Tiles {
                    is_selected
                } else {
                    look == Look::Stones && scene.view.is_over()
                },
            badge_zoom: beat.map_or(1.0, |beat| 1.15 + 0.35 * beat),
        };
        let zoom = if look == Look::Tiles || pose.arrival == 1.0 {
            pose.zoom
        } else {
            // A stone is put down from above, where a tile springs up.
            1.0 + 0.3 * (1.0 - ease_out(pose.arrival))
        };
        let zoom = zoom * self.grid.rect_at(pose.place).w / self.grid.rect(cell).w.max(0.1);
        canvas.faded(self.opacity_of(cell, &pose), |canvas| {
            canvas.stretched(rect.center(), zoom * pose.width, zoom, |canvas| {
                let glow = match beat {
                    Some(beat) => Some(Color::BAD.faded(0.35 + 0.65 * beat)),
                    None if look != Look::Tiles => None,
                    None if self.hinted.contains(&cell) => Some(Color(canvas.theme.palette().hint)),
                    None => is_selected.then_some(Color::GOLD),
                };
                if let Some(color) = glow {
                    let edge = (rect.w * 0.07).max(2.0);
                    canvas.glow(rect.inset(-edge), corner_radius(look, rect), edge * 2.0, color);
                }
                if look == Look::Cards && (is_selected || self.is_playable(cell)) {
                    let card = cards::rect_in(rect).inset(-(rect.w * 0.04).max(2.0));
                    canvas.rounded(card, card.w * 0.13, Color::GOLD);
                }
                seating.draw(canvas, self.style, pose.tile, rect, showing);
                if look == Look::Tiles {
                    self.draw_tile_ring(canvas, cell, pose.tile, rect);
                } else if pointers.move_numbers && pose.tile.number > 0 && pose.tile.marks().face.is_none() {
                    draw_number(canvas, pose.tile, rect, showing.is_revealed);
                }
            });
        });
    }

    fn rect_of(&self, cell: Cell, pose: &Pose, seating: Seating) -> Rect {
        let (scene, grid) = (self.scene, self.grid);
        let swing = self.refusal_swing(cell) * grid.cell_width;
        let rect = grid.rect_at(pose.place);
        // A piece whose size is changing is stretched, so that no new picture is made for each frame.
        let resting = grid.rect(cell);
        let rect = seating.rect_in(self.style.look, rect.centered(resting.w, resting.h)).moved(swing, 0.0);
        if self.style.look == Look::Cards {
            let is_pointed_at = self.is_playable(cell) && scene.pointers.hover == Some(cell);
            let lift = if scene.pointers.selected == Some(cell) {
                0.14
            } else if is_pointed_at {
                0.07
            } else {
                0.0
            };
            rect.moved(0.0, -lift * rect.h)
        } else if self.style.look != Look::Tiles {
            rect
        } else if scene.pointers.selected == Some(cell) {
            rect.moved(0.0, -0.06 * grid.cell_height).scaled(1.1)
        } else if self.hinted.contains(&cell) {
            rect.scaled((SMALLEST_HINT / rect.w).clamp(1.0, 1.5))
        } else if self.is_hovered(cell, pose.tile) {
            rect.moved(0.0, -0.04 * grid.cell_height)
        } else {
            rect
        }
    }

    /// How far a piece has swung while it is refused, in cells.
    fn refusal_swing(&self, cell: Cell) -> f32 {
        match self.refusals.iter().find(|(refused, _)| *refused == cell) {
            Some((_, progress)) if !self.scene.motion.reduced => {
                (progress * 19.0).sin() * 0.1 * (1.0 - progress)
            }
            _ => 0.0,
        }
    }

    fn opacity_of(&self, cell: Cell, pose: &Pose) -> f32 {
        let pointers = self.scene.pointers;
        let is_dragged = pointers.dragged.is_some_and(|(dragged, _)| dragged == cell);
        let is_other_kind =
            self.scene.pointers.highlights(pose.tile) == Some(false) && pointers.selected != Some(cell);
        let dimmed = if is_dragged || is_other_kind { 0.4 } else { 1.0 };
        // A piece that drops in from above the board fades in as it enters.
        let entered =
            if pose.is_falling { ((pose.place.position().y - 0.35) / 0.5).clamp(0.0, 1.0) } else { 1.0 };
        dimmed * entered * (pose.arrival * 3.0).min(1.0)
    }

    fn is_hovered(&self, cell: Cell, tile: &Tile) -> bool {
        self.scene.pointers.hover == Some(cell) && !tile.is_locked() && self.board.is_free(cell)
    }

    /// Whether the card on `cell` has a move, or is the top of a pile that has one.
    fn is_playable(&self, cell: Cell) -> bool {
        let (topology, pointers) = (self.board.topology(), self.scene.pointers);
        let is_pile = topology.zone_at(cell).is_some_and(|zone| zone.shape == ZoneShape::Pile);
        let has_move = if is_pile {
            self.board.is_free(cell)
                && pointers.movable.iter().any(|&other| topology.share_a_pile(cell, other))
        } else {
            pointers.movable.contains(&cell)
        };
        has_move
            && pointers.selected.is_none()
            && !self.scene.view.is_over()
            && !self.scene.level.traits.is_solo()
    }

    fn draw_tile_ring(&self, canvas: &mut Canvas, cell: Cell, tile: &Tile, rect: Rect) {
        let (radius, edge) = (corner_radius(Look::Tiles, rect), (rect.w * 0.07).max(2.0));
        let hint = Color(canvas.theme.palette().hint);
        if self.hinted.contains(&cell) {
            canvas.ring(rect.inset(-edge * 0.3), radius, edge, hint);
        } else if self.scene.pointers.selected == Some(cell) {
            canvas.ring(rect.inset(-edge * 0.3), radius, edge, canvas.accent());
        } else if self.scene.pointers.highlights(tile) == Some(true) {
            canvas.ring(rect.inset(-edge * 0.3), radius, edge, hint);
        } else if self.is_hovered(cell, tile) {
            canvas.ring(rect, radius, edge * 0.6, Color::GOLD);
        }
    }
}

pub fn corner_radius(look: Look, rect: Rect) -> f32 {
    rect.w
        * match look {
            Look::Stones => 0.5,
            Look::Cards => 0.1,
            Look::Tiles | Look::Squares => 0.2,
        }
}

/// From 0 to 1 and back, faster as the fuse burns down. It stays under three beats a second, which
/// is the usual limit for flashing.
fn fuse_beat(scene: &GameScene, left: u32) -> f32 {
    let beats_a_second = match left {
        0..=3 => 2.9,
        4..=7 => 1.8,
        _ => 1.0,
    };
    if scene.motion.reduced || scene.view.is_over() {
        return if left <= 3 { 1.0 } else { 0.0 };
    }
    swell((scene.now * beats_a_second).fract() as f32).powi(2)
}

fn draw_number(canvas: &mut Canvas, stone: &Tile, rect: Rect, is_revealed: bool) {
    let is_black = stone.kind == 1 && (is_revealed || stone.marks().cover.is_none());
    let style = TextStyle::new(rect.w * 0.42, if is_black { Color::WHITE } else { Color::SHADE });
    canvas.text(&stone.number.to_string(), rect.scaled(0.86), style.bold().centered());
}

fn draw_leavers(
    canvas: &mut Canvas,
    scene: &GameScene,
    style: &BoardStyle,
    grid: &Grid,
    wanted: fn(Exit) -> bool,
) {
    for (visual, progress) in scene.motion.showing(scene.now) {
        let Visual::Leave { tile, place, exit } = visual else { continue };
        if !wanted(*exit) {
            continue;
        }
        let (mut place, mut showing) = (*place, Showing::PLAIN);
        // It swells a little, and then shrinks to nothing.
        let mut zoom = 1.0 + progress * (1.4 - 2.4 * progress);
        match *exit {
            Exit::Matched => showing = Showing { lighting: Lighting::Matched, is_revealed: true, ..showing },
            Exit::MergedInto(target) => (place, zoom) = (place.toward(target, ease_out(progress)), 1.0),
            Exit::Removed => {}
        }
        let rect = pieces::rect_in(style.look, grid.rect_at(place));
        canvas.zoomed(rect.center(), zoom, |canvas| pieces::draw(canvas, style, tile, rect, showing));
    }
}

fn draw_lifting_locks(canvas: &mut Canvas, scene: &GameScene, grid: &Grid) {
    for (visual, progress) in scene.motion.showing(scene.now) {
        let Visual::Unlock { was, place } = visual else { continue };
        let Some(lock) = &was.marks().lock else { continue };
        let rect = grid.rect_at(*place).moved(0.0, -0.25 * ease_out(progress) * grid.cell_height);
        canvas.faded(1.0 - progress, |canvas| {
            canvas.zoomed(rect.center(), 1.0 + 0.3 * progress, |canvas| {
                draw_overlay(canvas, lock, "chain", rect)
            });
        });
    }
}
