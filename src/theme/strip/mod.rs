//! Strips a picture or a sound down to what is drawn or heard.
//!
//! Cameras and editors add places, names, paths and previews to a file. Each format here keeps only the
//! parts that are known to be needed. Stripping a stripped file changes nothing.

mod bitmap;
mod sound;
mod svg;
#[cfg(test)]
pub mod tests;

pub(super) use self::bitmap::{as_jpeg, as_png};
pub(super) use self::sound::sound;
use super::picture::Picture;

/// `decoded` is what `file` decodes to.
pub(super) fn picture(file: &[u8], decoded: &Picture) -> Option<Vec<u8>> {
    match decoded.bitmap() {
        Some(pixels) => bitmap::stripped(file, pixels, decoded),
        None => svg::stripped(file),
    }
}
