//! The device's fonts. A page cannot read them, so the browser draws each character for us.

use std::cell::RefCell;
use std::collections::HashMap;

use super::page;

/// The width of a character as a share of the type size, or `None` if no font has it.
pub fn advance(character: char) -> Option<f32> {
    thread_local! {
        static KNOWN: RefCell<HashMap<char, f32>> = RefCell::default();
    }
    let ask = || page::glyph_advance(character.into());
    let advance = KNOWN.with_borrow_mut(|known| *known.entry(character).or_insert_with(ask));
    (advance >= 0.0).then_some(advance)
}

/// How much of each pixel of a square the character covers, row by row. It starts from `origin` on its
/// baseline, and is thickened by `stroke`. All are in pixels.
pub fn coverage(character: char, size: f32, stroke: f32, origin: (f32, f32), side: u32) -> Vec<u8> {
    let mut pixels = vec![0; (side * side) as usize];
    // SAFETY: the page writes exactly `side` times `side` bytes.
    unsafe {
        page::glyph_coverage(character.into(), size, stroke, origin.0, origin.1, side, pixels.as_mut_ptr())
    };
    pixels
}
