//! Measures, wraps and draws text. Every weight is the one light font with a round stroke, which
//! also gives headings their outline.

use resvg::tiny_skia::Pixmap;

use super::{Color, Point};
use crate::theme::fonts::Glyph;

/// As shares of the type size.
const LINE_BOX: f32 = 1.4;
const CAP_HEIGHT: f32 = 0.7;
/// No more of a stranger's text is ever looked at.
const MAX_CHARS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub size: f32,
    pub color: Color,
    pub align: Align,
    /// The stroke, as a share of the size.
    pub(super) weight: f32,
    pub(super) outline: Option<Color>,
}

impl TextStyle {
    pub fn new(size: f32, color: Color) -> Self {
        Self { size, color, align: Align::Left, weight: 0.034, outline: None }
    }

    pub fn bold(self) -> Self {
        Self { weight: 0.072, ..self }
    }

    pub fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub fn outlined(self, color: Color) -> Self {
        Self { outline: Some(color), ..self }
    }

    pub fn width(&self, text: &str) -> f32 {
        width(text, self.size)
    }

    pub fn line_height(&self) -> f32 {
        self.size * 1.35
    }

    /// `text`, cut short with an ellipsis if it is wider than `room`.
    pub fn fit(&self, text: &str, room: f32) -> String {
        let mut kept: String = text.chars().take(MAX_CHARS).collect();
        if self.width(&kept) > room + 0.5 {
            kept.truncate(self.fitting_length(&kept, room - self.width("…")));
            kept = format!("{}…", kept.trim_end());
        }
        kept
    }

    /// As [`TextStyle::fit`], but keeping the end, which in a path is what matters.
    pub fn fit_end(&self, text: &str, room: f32) -> String {
        let backwards: String = text.chars().rev().take(MAX_CHARS).collect();
        self.fit(&backwards, room).chars().rev().collect()
    }

    /// Breaks at spaces and between Chinese characters. The last of `max_lines` is cut short.
    pub fn wrap(&self, text: &str, room: f32, max_lines: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() && lines.len() + 1 < max_lines {
            let paragraph = rest.lines().next().unwrap_or(rest);
            let fits = self.fitting_length(paragraph, room).max(rest.ceil_char_boundary(1));
            let mut places =
                paragraph.char_indices().filter(|&(at, c)| at > 0 && at <= fits && may_break_before(c));
            let end =
                if fits >= paragraph.len() { fits } else { places.next_back().map_or(fits, |(at, _)| at) };
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines.extend((!rest.is_empty()).then(|| self.fit(rest, room)));
        lines
    }

    /// The width of the longest stretch that [`TextStyle::wrap`] would rather not break.
    pub(super) fn widest_word(&self, text: &str) -> f32 {
        let (mut widest, mut word) = (0.0_f32, 0.0);
        for character in text.chars().take(MAX_CHARS) {
            if may_break_before(character) || character == '\n' {
                word = 0.0;
            }
            if !character.is_whitespace() {
                word += Glyph::of(character).advance * self.size;
            }
            widest = widest.max(word);
        }
        widest
    }

    /// How many bytes of `text` fit in `room`.
    fn fitting_length(&self, text: &str, room: f32) -> usize {
        let mut used = 0.0;
        let overflows = |&(count, (_, character)): &(usize, (usize, char))| {
            used += Glyph::of(character).advance * self.size;
            used > room + 0.5 || count == MAX_CHARS
        };
        text.char_indices().enumerate().find(overflows).map_or(text.len(), |(_, (at, _))| at)
    }
}

fn may_break_before(character: char) -> bool {
    character == ' ' || ('\u{3040}'..='\u{9fff}').contains(&character)
}

fn width(text: &str, size: f32) -> f32 {
    let end = text.char_indices().nth(MAX_CHARS).map_or(text.len(), |(at, _)| at);
    Glyph::of_line(&text[..end]).iter().map(|glyph| glyph.advance * size).sum()
}

/// A transparent picture.
pub(super) fn blank(width: u32, height: u32) -> Pixmap {
    let side = |pixels: u32| pixels.clamp(1, 8192);
    Pixmap::new(side(width), side(height)).expect("the size is within bounds")
}

fn margin(stroke: u32) -> u32 {
    stroke.div_ceil(128) + 1
}

/// The width and height of the picture that [`draw`] makes.
pub(super) fn extent(text: &str, size: u32, stroke: u32) -> (u32, u32) {
    let half_height = (size as f32 * LINE_BOX / 2.0).ceil() as u32 + margin(stroke);
    (width(text, size as f32).ceil() as u32 + 2 * margin(stroke), 2 * half_height)
}

/// White text, with its capitals centred from top to bottom.
pub(super) fn draw(text: &str, size: u32, stroke: u32) -> Pixmap {
    let (width, height) = extent(text, size, stroke);
    let mut pixmap = blank(width, height);
    let start = Point::new(margin(stroke) as f32, height as f32 / 2.0);
    paint(&mut pixmap, text, start, size as f32, stroke as f32 / 64.0);
    pixmap
}

/// Paints white text from `start`, which is level with the middle of its capitals. All is in pixels.
pub(super) fn paint(pixmap: &mut Pixmap, text: &str, start: Point, size: f32, stroke: f32) {
    let (mut x, baseline) = (start.x, (start.y + size * CAP_HEIGHT / 2.0).round());
    for glyph in Glyph::of_line(text) {
        glyph.draw(pixmap, (x, baseline), size, stroke);
        x += glyph.advance * size;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_breaks_at_spaces_and_cuts_the_last_line_short() {
        let style = TextStyle::new(10.0, Color::BLACK);
        let room = style.width("one two");
        assert_eq!(style.wrap("one two six\nten", room, 5), ["one two", "six", "ten"]);
        assert_eq!(style.wrap("one two six ten eleven", room, 2), ["one two", "six te…"]);
        assert_eq!(style.wrap("abc", 0.0, 9), ["a", "b", "c"]);
    }
}
