//! Playing cards, face up and face down.

use super::grid::CARD_ASPECT;
use super::{Canvas, Color, Icon, Rect};

const EDGE: Color = Color::hex(0x8b93a7);
const BACK: Color = Color::hex(0x3f6fd1);

/// The largest card that fits in `room`.
pub(super) fn rect_in(room: Rect) -> Rect {
    let width = room.w.min(room.h * CARD_ASPECT);
    room.centered(width, width / CARD_ASPECT)
}

/// Draws a blank card in `room`, and returns where.
pub(super) fn draw_blank(canvas: &mut Canvas, room: Rect) -> Rect {
    let card = rect_in(room);
    let width = card.w;
    canvas.glow(card.moved(0.0, 1.0), width * 0.1, width * 0.03, Color::SHADE.faded(0.3));
    canvas.rounded(card.inset(0.4), width * 0.1, EDGE);
    canvas.rounded(card.inset(1.4), width * 0.1 - 1.0, Color::WHITE);
    card
}

/// The pattern on the back of a blank card.
pub(super) fn draw_back(canvas: &mut Canvas, card: Rect) {
    let (inner, radius) = (card.inset(card.w * 0.08), card.w * 0.06);
    canvas.gradient(inner, radius, BACK.lighter(0.12), BACK.darker(0.2));
    canvas.ring(inner.inset(card.w * 0.06), radius, card.w * 0.018, Color::WHITE.faded(0.5));
    canvas.icon(Icon::Star, card.center(), card.w * 0.42, Color::WHITE.faded(0.75));
}
