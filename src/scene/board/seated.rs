//! A piece as its cell has it drawn: as a bar on an edge, with depth in a layer, or not at all deep in a pile.

use super::outline::{Outline, bar};
use crate::level::Look;
use crate::model::{Board, Cell, Player, Tile, ZoneShape};
use crate::scene::grid::LIFT;
use crate::scene::pieces::{self, Showing};
use crate::scene::place::rank_of;
use crate::scene::{BoardStyle, Canvas, Color, Grid, Rect};
use crate::theme::{Art, Look as Lighting};

const TILE_BACK: Color = Color::hex(0x58b585);
const TILE_SIDE: Color = Color::hex(0xe6cfa3);

/// How the piece on one cell is drawn, wherever it is at the moment.
#[derive(Clone, Copy)]
pub struct Seating {
    outline: Outline,
    has_depth: bool,
    is_blocked: bool,
}

impl Seating {
    pub fn of(board: &Board, grid: &Grid, look: Look, cell: Cell) -> Self {
        let topology = board.topology();
        let is_on_board = topology.plan().is_some() && topology.zone_at(cell).is_none();
        let has_layers = is_on_board && grid.has_layers();
        let may_block = has_layers || is_on_board && topology.plan().is_some_and(|plan| plan.needs_open_side);
        Self {
            outline: Outline::of(grid, look, cell),
            has_depth: has_layers,
            is_blocked: may_block && matches!(look, Look::Tiles | Look::Cards) && !board.is_free(cell),
        }
    }

    /// The part of its cell that the piece takes.
    pub fn rect_in(self, look: Look, cell: Rect) -> Rect {
        match self.outline {
            Outline::Bar { .. } => cell,
            Outline::Hexagon if look != Look::Squares => cell.scaled(0.78),
            _ if self.has_depth && look == Look::Tiles => cell,
            _ => pieces::rect_in(look, cell),
        }
    }

    pub fn draw(self, canvas: &mut Canvas, style: &BoardStyle, tile: &Tile, rect: Rect, showing: Showing) {
        if let Outline::Bar { is_upright } = self.outline {
            let owner = Player::try_from(tile.kind).ok().and_then(|player| style.color_of(player));
            let color = style.kind_colors.get(&tile.kind).copied().or(owner).filter(|_| !tile.is_covered());
            return draw_bar(canvas, rect, is_upright, color);
        }
        if self.has_depth {
            draw_depth(canvas, style.look, rect);
        }
        pieces::draw(canvas, style, tile, rect, showing);
        if self.is_blocked {
            canvas.rounded(rect, rect.w * 0.14, Color::SHADE.faded(0.21));
        }
    }
}

/// In `color`, or else in ink.
pub fn draw_bar(canvas: &mut Canvas, cell: Rect, is_upright: bool, color: Option<Color>) {
    let (bar, color) = (bar(cell, is_upright, 0.27), color.unwrap_or(Color::SHADE.lighter(0.2)));
    canvas.pill(bar, color.darker(0.4));
    canvas.pill(bar.inset((cell.w * 0.035).max(0.7)), color);
}

/// The shadow of a piece in a layer, and the sides of a tile.
fn draw_depth(canvas: &mut Canvas, look: Look, rect: Rect) {
    let sunk = |share: f32| rect.moved(LIFT.x * rect.w * share, LIFT.y * rect.h * share);
    let radius = rect.w * if matches!(look, Look::Tiles | Look::Cards) { 0.14 } else { 0.5 };
    canvas.glow(sunk(1.3).scaled(0.94), radius, rect.w * 0.1, Color::BLACK.faded(0.5));
    if look == Look::Tiles {
        canvas.tinted_art(Art::Body(Lighting::Normal), sunk(1.0), TILE_BACK);
        canvas.tinted_art(Art::Body(Lighting::Normal), sunk(0.4), TILE_SIDE);
    }
}

/// Whether nothing of the tile on `cell` shows. Each fourth tile of a pile is a step of it.
pub fn is_buried(board: &Board, grid: &Grid, cell: Cell) -> bool {
    let Some(zone) = board.topology().zone_at(cell) else {
        // A miniature shows only the first player's board.
        return board.topology().own_boards() > 1 && grid.rect(cell).w == 0.0;
    };
    let (rank, count) = rank_of(board, cell);
    zone.site.is_none() && grid.tray(cell.row).is_none()
        || zone.shape == ZoneShape::Pile && rank + 3 < count && rank % 4 != 0
}
