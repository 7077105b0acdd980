//! What a theme's files are for, judged by their names alone.

use super::art::{Art, Look, Slot};
use crate::content::theme_files::{
    FACE_FOLDERS, PICTURE_TYPES, SHOWCASE_NAMES, SOUND_TYPES, is_lesser_picture,
};
use crate::model::Side;

/// The sound of this name is the theme's music.
pub const MUSIC: &str = "music";
/// The names of the game's own effects, which a theme can replace.
pub const SOUNDS: [&str; 16] = [
    "select", "match", "refuse", "shuffle", "hint", "undo", "place", "win", "lose", "click", "tick", "slide",
    "star", "coin", "crack", "explode",
];
const UNREADABLE_TYPES: [&str; 7] = ["avif", "heic", "ico", "jxl", "svgz", "tif", "tiff"];
const UNPLAYABLE_TYPES: [&str; 8] = ["aac", "aif", "aiff", "flac", "m4a", "mid", "opus", "wma"];

#[derive(Default)]
pub(super) struct Discovery {
    /// The looks of each face, in the order of the kinds.
    pub faces: Vec<Vec<(Look, String)>>,
    /// Every other picture with a well-known name.
    pub parts: Vec<(Slot, String)>,
    pub sounds: Vec<(String, String)>,
    /// Pictures in a format that the game cannot read.
    pub unreadable: Vec<String>,
    /// Sounds in such a format.
    pub unplayable: Vec<String>,
}

pub(super) fn discover<'a>(paths: impl Iterator<Item = &'a str>) -> Discovery {
    let mut found = Discovery::default();
    let mut faces = Vec::new();
    for path in paths {
        let lower = path.to_lowercase();
        let (folder, file) = lower.rsplit_once('/').unwrap_or(("", &lower));
        let Some((stem, extension)) = file.rsplit_once('.') else { continue };
        let names_a_sound = matches!(folder, "" | "sounds") && (SOUNDS.contains(&stem) || stem == MUSIC);
        if names_a_sound && SOUND_TYPES.contains(&extension) {
            found.sounds.push((stem.to_owned(), path.to_owned()));
        } else if names_a_sound && UNPLAYABLE_TYPES.contains(&extension) {
            found.unplayable.push(path.to_owned());
        } else if UNREADABLE_TYPES.contains(&extension) && FACE_FOLDERS.contains(&folder) {
            found.unreadable.push(path.to_owned());
        } else if !PICTURE_TYPES.contains(&extension) || SHOWCASE_NAMES.contains(&stem) {
            continue;
        } else if let Some(slot) = well_known(folder, stem) {
            found.parts.push((slot, path.to_owned()));
        } else if FACE_FOLDERS.contains(&folder) {
            let (name, look) = split_look(stem);
            faces.push((name.to_owned(), look, path.to_owned()));
        }
    }
    found.parts.sort_by_key(|(_, path)| is_lesser_picture(path));
    faces.sort_by_cached_key(|(name, ..)| natural_key(name));
    for namesakes in faces.chunk_by(|a, b| a.0 == b.0) {
        // A WebP, GIF or BMP beside a PNG, JPEG or SVG of its name is the same face, not another kind.
        let has_usual =
            namesakes.iter().any(|(_, look, path)| *look == Look::Normal && !is_lesser_picture(path));
        let (normal, other): (Vec<_>, Vec<_>) = (namesakes.iter())
            .filter(|(_, look, path)| !(has_usual && *look == Look::Normal && is_lesser_picture(path)))
            .map(|(_, look, path)| (*look, path.clone()))
            .partition(|(look, _)| *look == Look::Normal);
        found.faces.extend(normal.into_iter().map(|normal| [vec![normal], other.clone()].concat()));
    }
    found
}

fn well_known(folder: &str, stem: &str) -> Option<Slot> {
    let art = match (folder, split_look(stem)) {
        ("marks", _) => Art::Mark(stem.to_owned()),
        ("backdrops", _) => Art::Backdrop(stem.to_owned()),
        ("", ("tile" | "body", look)) => return Some(Slot::Body(look)),
        ("", ("background" | "bg", Look::Normal)) => Art::Background,
        ("", ("wall", Look::Normal)) => Art::Wall,
        ("", ("wood", Look::Normal)) => Art::Wood,
        ("", ("black_stone", Look::Normal)) => Art::Stone(Side::Black),
        ("", ("white_stone", Look::Normal)) => Art::Stone(Side::White),
        _ => return None,
    };
    Some(Slot::Art(art))
}

fn split_look(stem: &str) -> (&str, Look) {
    match stem.rsplit_once(['_', '-']) {
        Some((name, "selected")) => (name, Look::Selected),
        Some((name, "matched")) => (name, Look::Matched),
        _ => (stem, Look::Normal),
    }
}

/// Pads each run of digits, so that `2` sorts before `10`.
pub fn natural_key(name: &str) -> Vec<u8> {
    const DIGITS: usize = 24;
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + DIGITS.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}
