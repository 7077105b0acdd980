//! The locks, covers, badges and floors that scripts put on tiles and cells.

use super::{Canvas, Color, Icon, Point, Rect, TextStyle};
use crate::model::{Mark, Media, Tile};
use crate::theme::Art;

/// A mark as it is drawn: a picture, text, or both, as in "bomb 7".
struct Parts<'a> {
    picture: Option<Picture<'a>>,
    text: &'a str,
}

enum Picture<'a> {
    OfTheme(&'a str),
    OfPack(&'a Media),
}

impl Picture<'_> {
    fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        match *self {
            Self::OfTheme(name) => canvas.art(Art::Mark(name.into()), rect),
            Self::OfPack(media) => canvas.picture(media, rect),
        }
    }
}

fn parts<'a>(canvas: &Canvas, mark: &'a Mark) -> Parts<'a> {
    match mark {
        Mark::Picture(media) => Parts { picture: Some(Picture::OfPack(media)), text: "" },
        Mark::Literal(text) => Parts { picture: None, text },
        Mark::Named(words) => match name_and_rest(words) {
            (name, text) if canvas.theme.has_mark(name) => {
                Parts { picture: Some(Picture::OfTheme(name)), text }
            }
            _ => Parts { picture: None, text: words },
        },
    }
}

fn name_and_rest(words: &str) -> (&str, &str) {
    words.split_once(' ').unwrap_or((words, ""))
}

/// What follows the name, if `mark` is the theme's mark of that name.
fn after_name<'a>(mark: Option<&'a Mark>, name: &str) -> Option<&'a str> {
    let Some(Mark::Named(words)) = mark else { return None };
    let (first, rest) = name_and_rest(words);
    (first == name).then_some(rest)
}

/// The count on a tile's lit bomb, as in the badge "bomb 7".
pub(super) fn fuse(tile: &Tile) -> Option<u32> {
    after_name(tile.marks().badge.as_ref(), "bomb")?.parse().ok()
}

pub(super) fn is_frozen(tile: &Tile) -> bool {
    ["ice", "cracked_ice"].iter().any(|name| after_name(tile.marks().lock.as_ref(), name).is_some())
}

/// In the top right corner of `rect`. `zoom` swells its picture.
pub(super) fn draw_badge(canvas: &mut Canvas, badge: &Mark, rect: Rect, zoom: f32) {
    let Parts { picture, text } = parts(canvas, badge);
    let corner = Rect::around(rect.at(0.8, 0.17), rect.w * 0.46, rect.w * 0.46);
    if let Some(picture) = &picture {
        canvas.zoomed(corner.center(), zoom, |canvas| picture.draw(canvas, corner));
    }
    let center = if picture.is_some() { rect.at(0.85, 0.46) } else { corner.center() };
    draw_tag(canvas, text, center, rect.w * 0.33, rect, Color::BAD.darker(0.15));
}

/// A lock or a cover. `fallback` is the theme's mark for one that is only text.
pub(super) fn draw_overlay(canvas: &mut Canvas, mark: &Mark, fallback: &str, rect: Rect) {
    let Parts { picture, text } = parts(canvas, mark);
    picture.unwrap_or(Picture::OfTheme(fallback)).draw(canvas, rect);
    draw_tag(canvas, text, rect.at(0.2, 0.79), rect.w * 0.32, rect, Color::SHADE);
}

pub(super) fn draw_floor(canvas: &mut Canvas, mark: &Mark, cell: Rect) {
    let Parts { picture, text } = parts(canvas, mark);
    match picture {
        Some(picture) => {
            picture.draw(canvas, cell);
            draw_tag(canvas, text, cell.at(0.75, 0.75), cell.w * 0.32, cell, Color::SHADE);
        }
        None => canvas.label(text, cell.scaled(0.74), canvas.ink().faded(0.6)),
    }
}

/// The icon of a script's button: a picture, one of the theme's marks, one of the game's own icons,
/// or else text. `color` is for the last two.
pub fn draw_symbol(canvas: &mut Canvas, symbol: &Mark, rect: Rect, color: Color) {
    let Parts { picture, text } = parts(canvas, symbol);
    let icon = Icon::NAMED.iter().find(|(name, _)| after_name(Some(symbol), name).is_some());
    match (picture, icon) {
        (Some(picture), _) => picture.draw(canvas, rect),
        (None, Some(&(_, icon))) => canvas.icon(icon, rect.center(), rect.w.min(rect.h), color),
        (None, None) => canvas.label(text, rect.scaled(1.2), color),
    }
}

/// A few characters on a pill, which is moved sideways so that it stays on `tile`.
pub(super) fn draw_tag(
    canvas: &mut Canvas,
    text: &str,
    center: Point,
    height: f32,
    tile: Rect,
    color: Color,
) {
    if text.is_empty() {
        return;
    }
    let style = TextStyle::new(height * 0.74, Color::WHITE).bold().centered();
    let bounds = tile.scaled(1.04);
    let wanted = style.width(text) + height * 0.3;
    let mut tag = Rect::around(center, wanted.min(bounds.w).max(height), height);
    tag.x = tag.x.min(bounds.right() - tag.w).max(bounds.x);
    canvas.pill(tag.inset(-1.0), Color::WHITE);
    canvas.pill(tag, color);
    let size = style.size * (tag.w / wanted).max(0.6);
    canvas.unspoken_text(text, tag, TextStyle { size, ..style });
}
