//! Joins, reorders and stacks characters as their script requires.

use std::ops::Range;

use ab_glyph::{Font, FontRef, GlyphId};
use rustybuzz::{Direction, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;

/// A font, with its place in its file, which may hold several.
#[derive(Clone, Copy)]
pub struct FontInFile {
    pub face: &'static FontRef<'static>,
    pub index: u32,
}

/// Lengths are in the font's own units.
pub struct ShapedGlyph {
    pub face: &'static FontRef<'static>,
    pub id: GlyphId,
    pub advance: f32,
    /// Right and up from where it would otherwise be.
    pub offset: (f32, f32),
}

/// The glyphs of one line, from left to right.
pub fn shape(text: &str, font_for: impl Fn(char) -> FontInFile) -> Vec<ShapedGlyph> {
    let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    let mut glyphs = Vec::new();
    for run in runs {
        let (is_right_to_left, text) = (levels[run.start].is_rtl(), &text[run]);
        let mut stretches = split_by_font(text, &font_for);
        if is_right_to_left {
            stretches.reverse();
        }
        for (font, range) in stretches {
            let text = &text[range];
            let mut shaped = shape_stretch(text, font, is_right_to_left);
            // The font has neither an accent nor the accented letter, so the accent's own font is tried.
            if shaped.iter().any(|glyph| glyph.id.0 == 0)
                && let Some(accent) = text.chars().find(|&character| is_accent(character))
            {
                shaped = shape_stretch(text, font_for(accent), is_right_to_left);
            }
            glyphs.extend(shaped);
        }
    }
    glyphs
}

fn is_accent(character: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&character)
}

/// A stretch stays in one font for as long as that has its characters. An accent stays with its letter.
fn split_by_font(text: &str, font_for: impl Fn(char) -> FontInFile) -> Vec<(FontInFile, Range<usize>)> {
    let mut stretches: Vec<(FontInFile, Range<usize>)> = Vec::new();
    for (start, character) in text.char_indices() {
        let end = start + character.len_utf8();
        match stretches.last_mut() {
            Some((font, range)) if is_accent(character) || font.face.glyph_id(character).0 != 0 => {
                range.end = end
            }
            _ => stretches.push((font_for(character), start..end)),
        }
    }
    stretches
}

fn shape_stretch(text: &str, font: FontInFile, is_right_to_left: bool) -> Vec<ShapedGlyph> {
    let Some(shaper) = rustybuzz::Face::from_slice(font.face.font_data(), font.index) else {
        return Vec::new();
    };
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(text);
    buffer.set_direction(if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
    let shaped = rustybuzz::shape(&shaper, &[], buffer);
    let mut glyphs = Vec::new();
    for (glyph, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
        glyphs.push(ShapedGlyph {
            face: font.face,
            id: GlyphId(glyph.glyph_id as u16),
            advance: place.x_advance as f32,
            offset: (place.x_offset as f32, place.y_offset as f32),
        });
    }
    glyphs
}
