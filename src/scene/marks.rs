//! The locks, covers and badges that scripts put on tiles and stones.

use super::{Canvas, Color, Point, Rect, TextStyle};
use crate::theme::Art;

pub(super) fn draw_badge(canvas: &mut Canvas, badge: &str, rect: Rect) {
    let (name, text) = split_mark(canvas, badge);
    let corner = Rect::around(rect.at(0.8, 0.17), rect.w * 0.46, rect.w * 0.46);
    if let Some(name) = name {
        canvas.art(Art::Mark(name.into()), corner);
    }
    let center = if name.is_some() { rect.at(0.85, 0.46) } else { corner.center() };
    draw_tag(canvas, text, center, rect.w * 0.33, Color::BAD.darker(0.15));
}

/// A mark is the name of a picture, text, or a name and then text, as in "bomb 7".
fn split_mark<'a>(canvas: &Canvas, mark: &'a str) -> (Option<&'a str>, &'a str) {
    let (first, rest) = mark.split_once(' ').unwrap_or((mark, ""));
    if canvas.theme.has_mark(first) { (Some(first), rest) } else { (None, mark) }
}

pub(super) fn draw_overlay(canvas: &mut Canvas, mark: &str, fallback: &str, rect: Rect, zoom: f32) {
    let (name, text) = split_mark(canvas, mark);
    canvas.art_zoomed(Art::Mark(name.unwrap_or(fallback).into()), rect, zoom);
    draw_tag(canvas, text, rect.at(0.2, 0.79), rect.w * 0.32, Color::SHADE);
}

pub(super) fn draw_tag(canvas: &mut Canvas, text: &str, center: Point, height: f32, color: Color) {
    if !text.is_empty() {
        let style = TextStyle::new(height * 0.74, Color::WHITE).bold().centered();
        let tag =
            Rect::around(center, (style.width(text) + height * 0.3).clamp(height, height * 2.7), height);
        canvas.pill(tag.inset(-1.0), Color::WHITE);
        canvas.pill(tag, color);
        canvas.text(text, tag, style);
    }
}
