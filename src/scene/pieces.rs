//! One tile, stone or piece, with its face and its marks.

use super::marks::{draw_badge, draw_overlay, draw_tag};
use super::{BoardStyle, Canvas, Color, Rect, cards};
use crate::level::{Look, Presentation};
use crate::model::{Face, Mark, Player, Side, Tile};
use crate::theme::{Art, Look as Lighting, Theme};

/// A stone whose colour is covered.
const HIDDEN_STONE: Color = Color::hex(0x8f9bb3);

/// Under a small piece that lies on a photo. Both dark and light pieces show on it.
const CORNER_PLATE: Color = Color::hex(0xe9dcc0);

/// How a piece is shown at this moment.
#[derive(Clone, Copy)]
pub(super) struct Showing {
    pub lighting: Lighting,
    /// Whether its face shows in spite of a cover.
    pub is_revealed: bool,
    pub badge_zoom: f32,
}

impl Showing {
    pub const PLAIN: Self = Self { lighting: Lighting::Normal, is_revealed: false, badge_zoom: 1.0 };
}

/// The part of its cell that a piece takes.
pub(super) fn rect_in(look: Look, cell: Rect) -> Rect {
    cell.scaled(match look {
        Look::Tiles => 0.98,
        Look::Stones => 0.94,
        Look::Squares => 1.0,
        Look::Cards => 0.95,
    })
}

pub(super) fn draw(canvas: &mut Canvas, style: &BoardStyle, tile: &Tile, rect: Rect, showing: Showing) {
    let marks = tile.marks();
    let mark_rect = if style.look == Look::Stones { rect.scaled(0.7) } else { rect };
    match (marks.cover.as_ref().filter(|_| !showing.is_revealed), style.look) {
        (Some(Mark::Named(name)), _)
            if name == "back"
                && let Some(back) = &style.decor.back =>
        {
            let rect = if style.look == Look::Cards { cards::draw_blank(canvas, rect) } else { rect };
            canvas.picture(back, rect);
        }
        (Some(cover), Look::Cards) => {
            let card = cards::draw_blank(canvas, rect);
            cards::draw_back(canvas, card);
            if &**cover != "back" {
                draw_overlay(canvas, cover, "fog", card);
            }
        }
        (Some(cover), Look::Stones) => {
            canvas.gradient(rect, rect.w, HIDDEN_STONE.lighter(0.3), HIDDEN_STONE);
            draw_overlay(canvas, cover, "fog", mark_rect);
        }
        (Some(cover), _) => {
            // Most marks let the face show through, which a cover must not.
            canvas.art(Art::Mark("back".into()), rect);
            draw_overlay(canvas, cover, "back", rect);
        }
        (None, _) if is_dressed(&canvas.theme, style.look, tile) => {
            draw_dressed(canvas, style, tile, rect, showing.lighting)
        }
        (None, _) => draw_plain(canvas, style, tile, rect, showing.lighting),
    }
    if let Some(lock) = &marks.lock {
        draw_overlay(canvas, lock, "chain", mark_rect);
    }
    if let Some(badge) = &marks.badge {
        draw_badge(canvas, badge, rect, showing.badge_zoom);
    }
}

fn draw_plain(canvas: &mut Canvas, style: &BoardStyle, tile: &Tile, rect: Rect, lighting: Lighting) {
    match style.look {
        Look::Tiles => draw_tile(canvas, style, tile, rect, lighting),
        Look::Stones => draw_stone(canvas, style, tile, rect),
        Look::Squares => draw_figure(canvas, style, tile, rect),
        Look::Cards => draw_card(canvas, style, tile, rect),
    }
}

/// Whether the theme puts its own picture on a piece that would not show one. Words are there to be read.
pub fn is_dressed(theme: &Theme, look: Look, tile: &Tile) -> bool {
    let has_another_look = match (&tile.marks().face, look) {
        (Some(Face::Theme(_)), _) | (None, Look::Tiles | Look::Cards) => false,
        (Some(Face::Text(text)), Look::Tiles) => text.is_whole_number(),
        _ => true,
    };
    has_another_look && theme.dresses_piece(tile.kind)
}

/// The game's own piece still tells whose it is and what it can do: a stone shows round the picture, and
/// any other piece in its corner.
fn draw_dressed(canvas: &mut Canvas, style: &BoardStyle, tile: &Tile, rect: Rect, lighting: Lighting) {
    let (kind, mut corner) = (tile.kind, Rect::around(rect.at(0.22, 0.22), rect.w * 0.46, rect.h * 0.46));
    match style.look {
        Look::Tiles => canvas.art(Art::Tile { kind, look: lighting }, rect),
        Look::Cards => {
            let card = cards::draw_blank(canvas, rect);
            canvas.art(Art::Face(kind), Rect::around(card.at(0.5, 0.66), card.w * 0.88, card.w * 0.88));
            corner = Rect::around(card.at(0.27, 0.27), rect.w * 0.52, rect.h * 0.52);
        }
        Look::Stones | Look::Squares if tile.marks().face.is_none() => {
            draw_stone(canvas, style, tile, rect.scaled(if style.look == Look::Stones { 1.0 } else { 0.94 }));
            return canvas.art(Art::Piece(kind), rect.scaled(0.72));
        }
        Look::Stones | Look::Squares => {
            canvas.art(Art::Piece(kind), rect.scaled(0.94));
            canvas.dot(corner.center(), corner.w, CORNER_PLATE);
        }
    }
    draw_plain(canvas, style, tile, corner, Lighting::Normal);
}

/// The piece that stands for a player.
pub fn draw_player(canvas: &mut Canvas, level: &Presentation, player: Player, rect: Rect) {
    // Beside a player's name, a number would be read as a score.
    let is_number = |face: &Face| matches!(face, Face::Text(text) if text.is_whole_number());
    match level.pieces.get(player.index()).and_then(Option::as_ref).filter(|face| !is_number(face)) {
        Some(face) => draw_face(canvas, face, rect.scaled(1.15), canvas.ink()),
        None => match level.sides.colour(player) {
            Some(colour) => canvas.tinted_art(Art::Stone(Side::White), rect, colour.into()),
            None => canvas.art(Art::Stone(Side::of(player)), rect),
        },
    }
}

fn draw_tile(canvas: &mut Canvas, style: &BoardStyle, tile: &Tile, rect: Rect, lighting: Lighting) {
    let color = style.kind_colors.get(&tile.kind).copied().filter(|_| lighting == Lighting::Normal);
    let face = tile.marks().face.as_ref();
    let pictured_kind = match face {
        None => Some(tile.kind),
        Some(Face::Theme(kind)) => Some(*kind),
        Some(_) => None,
    };
    if let (Some(kind), None) = (pictured_kind, color) {
        canvas.art(Art::Tile { kind, look: lighting }, rect);
    } else {
        canvas.tinted_art(Art::Body(lighting), rect, color.unwrap_or(Color::WHITE));
        let [left, top, right, bottom] = canvas.theme.face_area();
        let area = Rect::spanning(rect.at(left, top), rect.at(right, bottom));
        // The theme's ink is made for its panels, and its tiles may be of another colour.
        let ink = color.unwrap_or(Color::WHITE).legible_ink();
        draw_face(canvas, face.unwrap_or(&Face::Theme(tile.kind)), area, ink);
    }
    if let Some(kind) = pictured_kind.filter(|&kind| canvas.theme.needs_number(kind)) {
        draw_tag(canvas, &kind.to_string(), rect.at(0.27, 0.74), rect.w * 0.4, rect, Color::SHADE);
    }
}

/// A picture takes the place of a stone, and anything else is drawn on it.
fn draw_stone(canvas: &mut Canvas, style: &BoardStyle, tile: &Tile, rect: Rect) {
    let (face, side) = (tile.marks().face.as_ref(), Side::of_kind(tile.kind));
    if let Some(Face::Picture(picture)) = face {
        return canvas.picture(picture, rect);
    }
    canvas.soft_dot(rect.at(0.54, 0.57), rect.w * 0.92, rect.w * 0.1, Color::BLACK.faded(0.4));
    let color = style.kind_colors.get(&tile.kind).copied();
    let ink = match (color, side) {
        (None, Some(Side::Black)) => {
            canvas.art(Art::Stone(Side::Black), rect);
            Color::WHITE
        }
        _ => {
            let color = color.unwrap_or(Color::WHITE);
            canvas.tinted_art(Art::Stone(Side::White), rect, color);
            color.legible_ink()
        }
    };
    match face {
        Some(face) => draw_face(canvas, face, rect.scaled(0.72), ink),
        None if side.is_none() && color.is_none() => canvas.art(Art::Face(tile.kind), rect.scaled(0.72)),
        None => {}
    }
}

/// On a square, a face is the whole piece.
fn draw_figure(canvas: &mut Canvas, style: &BoardStyle, tile: &Tile, rect: Rect) {
    let color = style.kind_colors.get(&tile.kind).copied();
    match &tile.marks().face {
        Some(Face::Picture(picture)) => canvas.picture(picture, rect),
        Some(face) => {
            let square = style.square_colors.map_or(Color::WHITE, |[first, _]| first);
            draw_face(canvas, face, rect.scaled(0.88), color.unwrap_or(square.legible_ink()));
        }
        None if Side::of_kind(tile.kind).is_some() || color.is_some() => {
            draw_stone(canvas, style, tile, rect.scaled(0.82));
        }
        None => canvas.art(Art::Face(tile.kind), rect.scaled(0.88)),
    }
}

/// A picture is the whole card. Any other face is also shown in the corner, which a fan leaves open.
fn draw_card(canvas: &mut Canvas, style: &BoardStyle, tile: &Tile, rect: Rect) {
    let card = cards::draw_blank(canvas, rect);
    let face = tile.marks().face.clone().unwrap_or(Face::Theme(tile.kind));
    if let Face::Picture(picture) = &face {
        return canvas.picture(picture, card);
    }
    let ink = style.kind_colors.get(&tile.kind).copied().unwrap_or(Color::SHADE);
    draw_face(canvas, &face, Rect::around(card.at(0.25, 0.17), card.w * 0.42, card.w * 0.36), ink);
    draw_face(canvas, &face, Rect::around(card.at(0.54, 0.62), card.w * 0.74, card.w * 0.74), ink);
}

pub fn draw_face(canvas: &mut Canvas, face: &Face, area: Rect, ink: Color) {
    match face {
        Face::Text(text) => canvas.label(text.get(canvas.language), area, ink),
        Face::Picture(picture) => canvas.picture(picture, area),
        Face::Theme(kind) => canvas.art(Art::Face(*kind), area),
    }
}
