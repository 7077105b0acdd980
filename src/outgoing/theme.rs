//! The files of a theme that goes along with a level, made small enough for a link.

use std::collections::BTreeMap;

use crate::content::{CarriedTheme, Files, MIB};
use crate::model::Media;
use crate::theme::{Purpose, THEME_MANIFEST, Theme};

/// In a link these are 800,000 characters, and Firefox opens no address of over a million.
const MAX_PICTURE_BYTES: usize = 600_000;
/// With its sounds. A server then takes it together with a level that has as much of its own.
const MAX_THEME_BYTES: usize = 2 * MIB as usize;
/// Each halves the pixels of the pictures. After this many, a tile has 40×40.
const MAX_HALVINGS: u32 = 7;

/// `key` is what the level calls it. A file that cannot be used, or is too large, keeps only its name, so
/// that the others keep their kinds.
pub fn of_theme(key: &str, files: &Files) -> CarriedTheme {
    let (theme, mut purposes) = (Theme::load(key, files).0, BTreeMap::new());
    for (path, purpose) in theme.used_files() {
        let known = purposes.entry(path).or_insert(purpose);
        *known = purpose.max(*known);
    }
    let strip = |(path, purpose): (&str, Purpose)| {
        let stripped = files.read(path).ok().and_then(|file| purpose.stripped(&file));
        (Media::new(path, stripped.unwrap_or_default()), purpose)
    };
    let (mut sounds, pictures): (Vec<_>, Vec<_>) =
        purposes.into_iter().map(strip).partition(|(_, purpose)| *purpose >= Purpose::Effect);
    sounds.sort_by_key(|(sound, _)| sound.bytes.len());

    let manifest =
        files.read_text(THEME_MANIFEST).ok().map(|text| Media::new(THEME_MANIFEST, text.into_bytes()));
    let mut room = MAX_THEME_BYTES;
    let fit = |file: Media| match room.checked_sub(file.bytes.len()) {
        Some(rest) => {
            room = rest;
            file
        }
        None => Media::new(&file.path, []),
    };
    let sounds = sounds.into_iter().map(|(sound, _)| sound);
    let files = manifest.into_iter().chain(small_enough(&pictures)).chain(sounds).map(fit).collect();
    CarriedTheme { key: key.into(), files }
}

/// Scales all the bitmaps down alike, no further than it takes. The smallest come first.
fn small_enough(pictures: &[(Media, Purpose)]) -> Vec<Media> {
    let bytes = |files: &[Media]| files.iter().map(|file| file.bytes.len()).sum::<usize>();
    let mut smaller: Vec<_> = pictures.iter().map(|(picture, _)| picture.clone()).collect();
    // An SVG cannot be made smaller, and must not cost the photos beside it all their pixels.
    let is_svg = |file: &&Media| file.path.to_lowercase().ends_with(".svg");
    let svg_bytes: usize = smaller.iter().filter(is_svg).map(|file| file.bytes.len()).sum();
    let allowed = MAX_PICTURE_BYTES.max(svg_bytes + MAX_PICTURE_BYTES / 2);
    for halvings in 1..=MAX_HALVINGS {
        if bytes(&smaller) <= allowed {
            break;
        }
        for (file, (picture, purpose)) in smaller.iter_mut().zip(pictures) {
            let shrunk = purpose.shrunk(&picture.bytes, halvings);
            if let Some(shrunk) = shrunk.filter(|shrunk| shrunk.len() < file.bytes.len()) {
                *file = Media::new(&picture.path, shrunk);
            }
        }
    }
    smaller.sort_by_key(|file| file.bytes.len());
    smaller
}
