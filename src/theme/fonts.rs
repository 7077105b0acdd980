//! The shape of each character. The Latin font is built in, and the system's fonts are looked at only
//! once a character is missing from it.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, OutlineCurve};
use resvg::tiny_skia::{Color, FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::host;

type Face = &'static FontRef<'static>;

/// The space between characters, as a share of the type size.
const TRACKING: f32 = 0.025;
/// System fonts are heavier than ours already, and Chinese strokes lie close together. So they are
/// thickened by this share of the type size less.
const SYSTEM_WEIGHT: f32 = 0.04;

static LATIN: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is valid")
});

pub fn can_draw_chinese() -> bool {
    Glyph::of_system('连').is_some()
}

pub struct Glyph {
    /// How far the next character is from this one, as a share of the type size.
    pub advance: f32,
    /// Right and up from its place on the baseline, as shares of the type size.
    offset: (f32, f32),
    /// How much thicker than the built-in font it is, as a share of the type size.
    weight: f32,
    shape: Shape,
}

enum Shape {
    Outline(Face, GlyphId),
    #[cfg(target_family = "wasm")]
    DrawnByBrowser(char),
}

impl Glyph {
    /// The glyphs of one line, from left to right.
    pub fn of_line(text: &str) -> Vec<Self> {
        if text.contains(needs_shaping) {
            return Self::shaped(text);
        }
        text.chars().map(Self::of).collect()
    }

    #[cfg(not(target_family = "wasm"))]
    fn shaped(text: &str) -> Vec<Self> {
        let built_in = host::fonts::FontInFile { face: &LATIN, index: 0 };
        let font_for = |character| match LATIN.glyph_id(character).0 {
            0 => host::fonts::face_for(character).unwrap_or(built_in),
            _ => built_in,
        };
        let mut glyphs = Vec::new();
        for glyph in host::fonts::shape(&text.replace(char::is_control, " "), font_for) {
            let (face, unit) = (glyph.face, unit(glyph.face));
            // No tracking, which would part letters that join.
            glyphs.push(Self {
                advance: glyph.advance * unit,
                offset: (glyph.offset.0 * unit, glyph.offset.1 * unit),
                weight: if std::ptr::eq(face, &*LATIN) { 0.0 } else { SYSTEM_WEIGHT },
                shape: Shape::Outline(face, glyph.id),
            });
        }
        glyphs
    }

    #[cfg(target_family = "wasm")]
    fn shaped(text: &str) -> Vec<Self> {
        text.chars().map(Self::of).collect()
    }

    /// A character that no font has is shown as a question mark.
    pub fn of(character: char) -> Self {
        let character = if character.is_control() { ' ' } else { character };
        if LATIN.glyph_id(character).0 != 0 {
            return Self::in_face(&LATIN, character, 0.0);
        }
        Self::of_system(character).unwrap_or_else(|| Self::in_face(&LATIN, '?', 0.0))
    }

    #[cfg(not(target_family = "wasm"))]
    fn of_system(character: char) -> Option<Self> {
        Some(Self::in_face(host::fonts::face_for(character)?.face, character, SYSTEM_WEIGHT))
    }

    #[cfg(target_family = "wasm")]
    fn of_system(character: char) -> Option<Self> {
        let advance = host::fonts::advance(character)? + TRACKING;
        Some(Self {
            advance,
            offset: (0.0, 0.0),
            weight: SYSTEM_WEIGHT,
            shape: Shape::DrawnByBrowser(character),
        })
    }

    fn in_face(face: Face, character: char, weight: f32) -> Self {
        let id = face.glyph_id(character);
        let advance = face.h_advance_unscaled(id) * unit(face) + TRACKING;
        Self { advance, offset: (0.0, 0.0), weight, shape: Shape::Outline(face, id) }
    }

    /// Draws it in white from a point on the baseline, thickened by `stroke`. All are in pixels.
    pub fn draw(&self, pixmap: &mut Pixmap, (x, baseline): (f32, f32), size: f32, stroke: f32) {
        let (x, baseline) = (x + self.offset.0 * size, baseline - self.offset.1 * size);
        let stroke = stroke - size * self.weight;
        match self.shape {
            Shape::Outline(face, id) => {
                let place = Transform::from_row(size, 0.0, 0.0, size, x, baseline);
                let place = place.pre_scale(unit(face), -unit(face));
                if let Some(path) = outline(face, id).and_then(|path| path.transform(place)) {
                    fill(pixmap, &path, stroke);
                }
            }
            #[cfg(target_family = "wasm")]
            Shape::DrawnByBrowser(character) => {
                // A square with room all round, since a glyph may reach outside its own box.
                let side = (size * (self.advance.max(1.0) + 0.6) + 2.0 * stroke.max(0.0)).ceil() + 2.0;
                let (left, top) = (
                    (x + (self.advance * size - side) / 2.0).floor(),
                    (baseline - size * 0.35 - side / 2.0).floor(),
                );
                let coverage =
                    host::fonts::coverage(character, size, stroke, (x - left, baseline - top), side as u32);
                let Some(mut square) = Pixmap::new(side as u32, side as u32) else { return };
                for (pixel, covered) in square.data_mut().chunks_exact_mut(4).zip(coverage) {
                    pixel.fill(covered);
                }
                pixmap.draw_pixmap(
                    left as i32,
                    top as i32,
                    square.as_ref(),
                    &Default::default(),
                    Transform::identity(),
                    None,
                );
            }
        }
    }
}

/// Whether a character joins its neighbours, sits on one, or is written from right to left: combining
/// accents, and the scripts from Hebrew and Arabic to those of South and Southeast Asia.
fn needs_shaping(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{590}'..='\u{109f}' | '\u{1780}'..='\u{18af}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// One of the font's units, as a share of the type size.
fn unit(face: Face) -> f32 {
    1.0 / face.units_per_em().unwrap_or(1000.0)
}

/// In the font's units.
fn outline(face: Face, id: GlyphId) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let mut pen = None;
    for curve in face.outline(id)?.curves {
        let (OutlineCurve::Line(start, end)
        | OutlineCurve::Quad(start, _, end)
        | OutlineCurve::Cubic(start, _, _, end)) = curve;
        if pen != Some(start) {
            builder.close();
            builder.move_to(start.x, start.y);
        }
        match curve {
            OutlineCurve::Line(..) => builder.line_to(end.x, end.y),
            OutlineCurve::Quad(_, pull, _) => builder.quad_to(pull.x, pull.y, end.x, end.y),
            OutlineCurve::Cubic(_, one, two, _) => builder.cubic_to(one.x, one.y, two.x, two.y, end.x, end.y),
        }
        pen = Some(end);
    }
    builder.close();
    builder.finish()
}

fn fill(pixmap: &mut Pixmap, path: &Path, stroke: f32) {
    let mut paint = Paint::default();
    paint.set_color(Color::WHITE);
    pixmap.fill_path(path, &paint, FillRule::Winding, Transform::identity(), None);
    let pen = Stroke { width: stroke, line_join: LineJoin::Round, ..Stroke::default() };
    if stroke > 0.0
        && let Some(edge) = path.stroke(&pen, 1.0)
    {
        fill(pixmap, &edge, 0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(glyphs: impl IntoIterator<Item = Glyph>) -> Vec<u16> {
        glyphs.into_iter().map(|Glyph { shape: Shape::Outline(_, id), .. }| id.0).collect()
    }

    #[test]
    fn an_accent_that_is_written_apart_joins_its_letter() {
        assert!(Glyph::of_line("cafe\u{301}").iter().filter(|glyph| glyph.advance > 0.0).count() == 4);
    }

    /// Needs a system font with both scripts, such as DejaVu Sans.
    #[test]
    fn hebrew_runs_from_right_to_left_and_arabic_letters_join() {
        let one_by_one = |text: &str| ids(text.chars().map(Glyph::of));
        assert_eq!(ids(Glyph::of_line("שלום")), one_by_one("םולש"));
        assert_eq!(Glyph::of_line("لا").len(), 1);
    }
}
