//! Text as a tile's face: as large as fits, wrapped between words.

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use super::typeset::{self, blank};
use super::{Color, Point, TextStyle};

const MOST_LINES: usize = 5;
/// As shares of the type size.
const LINE_HEIGHT: f32 = 1.12;
const STROKE: f32 = 0.075;
/// A long word is narrowed by up to this much before its type is made smaller.
const NARROWEST: f32 = 0.8;
/// One more line must make the type this much larger to be worth it.
const WORTH_A_LINE: f32 = 1.25;
/// The same for text with no letters, such as a sum, which reads badly when it is broken.
const WORTH_BREAKING_A_SUM: f32 = 1.8;

struct Fitted {
    size: f32,
    lines: Vec<String>,
}

/// White, and centred in a picture of exactly this size.
pub(super) fn draw(text: &str, width: u32, height: u32) -> Pixmap {
    let room = width as f32 * 0.92;
    let Fitted { size, lines } = fit(text, room, height as f32);
    let style = TextStyle::new(size, Color::WHITE);
    let widest = lines.iter().map(|line| style.width(line)).fold(room, f32::max);

    let mut unsqueezed = blank((width as f32 * widest / room).round() as u32, height);
    let top = (height as f32 - size * LINE_HEIGHT * lines.len() as f32) / 2.0;
    for (index, line) in lines.iter().enumerate() {
        let left = (unsqueezed.width() as f32 - style.width(line)) / 2.0;
        let start = Point::new(left, top + size * LINE_HEIGHT * (index as f32 + 0.5));
        typeset::paint(&mut unsqueezed, line, start, size, size * STROKE);
    }
    if unsqueezed.width() == width {
        return unsqueezed;
    }
    let mut pixmap = blank(width, height);
    let squeeze = Transform::from_scale(width as f32 / unsqueezed.width() as f32, 1.0);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    pixmap.draw_pixmap(0, 0, unsqueezed.as_ref(), &paint, squeeze, None);
    pixmap
}

fn fit(text: &str, width: f32, height: f32) -> Fitted {
    let smallest = height / (LINE_HEIGHT * MOST_LINES as f32) * 0.8;
    let worth = if text.contains(char::is_alphabetic) { WORTH_A_LINE } else { WORTH_BREAKING_A_SUM };
    let mut best: Option<Fitted> = None;
    for line_count in 1..=MOST_LINES {
        let Some(fitted) = largest(text, width, height, line_count, smallest) else { continue };
        if best.as_ref().is_none_or(|best| fitted.size > best.size * worth) {
            best = Some(fitted);
        }
    }
    // Only a word that is too long for any readable size is broken.
    best.unwrap_or_else(|| {
        let size = height / (LINE_HEIGHT * MOST_LINES as f32);
        Fitted { size, lines: TextStyle::new(size, Color::BLACK).wrap(text, width / NARROWEST, MOST_LINES) }
    })
}

/// The largest type in which `text` takes no more than `line_count` lines, with its words whole.
fn largest(text: &str, width: f32, height: f32, line_count: usize, smallest: f32) -> Option<Fitted> {
    let mut size = (height / (LINE_HEIGHT * line_count as f32)).min(height * 0.74);
    while size >= smallest {
        let style = TextStyle::new(size, Color::BLACK);
        // Short text is large already, and looks wrong when it is narrowed.
        let room = if size < height * 0.36 { width / NARROWEST } else { width };
        if style.widest_word(text) <= room {
            let lines = style.wrap(text, room, line_count + 1);
            if lines.len() <= line_count {
                return Some(Fitted { size, lines });
            }
        }
        size *= 0.96;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_whole_and_short_text_stays_on_one_line() {
        assert_eq!(fit("3 + 4", 70.0, 70.0).lines, ["3 + 4"]);
        assert_eq!(fit("12 + 13", 70.0, 70.0).lines, ["12 + 13"]);
        assert_eq!(fit("strawberry", 70.0, 70.0).lines, ["strawberry"]);
        assert_eq!(fit("ice cream", 70.0, 70.0).lines, ["ice", "cream"]);
        assert_eq!(fit("a\nb", 70.0, 70.0).lines, ["a", "b"]);
        assert!(fit("7", 70.0, 70.0).size > 50.0);
    }

    #[test]
    fn a_word_too_long_for_any_size_is_broken_and_nothing_is_lost() {
        let word = "Donaudampfschifffahrtsgesellschaft";
        assert_eq!(fit(word, 70.0, 70.0).lines.concat(), word);
    }

    #[test]
    fn nothing_is_drawn_past_the_edges() {
        for text in ["W", "WWW", "watermelon", "the quick brown fox jumps over the lazy dog"] {
            let picture = draw(text, 60, 64);
            let is_inked = |x: u32, y: u32| picture.pixel(x, y).unwrap().alpha() > 100;
            assert!((0..64).any(|y| (0..60).any(|x| is_inked(x, y))), "{text}");
            assert!(!(0..64).any(|y| is_inked(0, y) || is_inked(59, y)), "{text}");
        }
    }
}
