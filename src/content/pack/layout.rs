//! What the names of a pack's files and folders mean.

use crate::content::files::Files;
use crate::content::theme_files::{PICTURE_TYPES, SOUND_TYPES, is_lesser_picture, theme_folder};

pub(super) const LIB: &str = "lib";
pub(super) const THEMES: &str = "themes";
/// In how many folders, from a script's own upward, its pack's manifest is looked for.
pub(super) const MANIFEST_REACH: usize = 4;

/// Whether the name is that of a level or a modifier. `*.d.lua` only describes the API to editors.
pub fn is_script(path: &str) -> bool {
    script_stem(path).is_some_and(|stem| !has_extension(stem, &["d"]))
}

/// Whether the name is that of a picture or a sound.
pub fn is_media(path: &str) -> bool {
    has_extension(path, &PICTURE_TYPES) || has_extension(path, &SOUND_TYPES)
}

pub(super) fn script_stem(path: &str) -> Option<&str> {
    has_extension(path, &["lua"]).then(|| &path[..path.len() - ".lua".len()])
}

pub(super) fn has_extension(path: &str, known: &[&str]) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, found)| known.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub(super) fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// Steps into each folder that alone holds everything of use.
pub(super) fn unwrapped(mut files: Files) -> Files {
    while let Some(folder) = only_folder(&files).filter(|folder| folder != LIB && folder != THEMES) {
        files = files.subtree(&folder);
    }
    files
}

fn only_folder(files: &Files) -> Option<String> {
    let is_useful =
        |path: &&str| is_script(path) || has_extension(path, &["ron"]) || theme_folder(path).is_some();
    let mut useful: Vec<_> = files.paths().filter(is_useful).collect();
    // A `demo.gif` beside the pack's folder does not make the wrapping the pack.
    if !useful.iter().all(|path| is_lesser_picture(path)) {
        useful.retain(|path| !is_lesser_picture(path));
    }
    let top = |path: &str| Some(path.split_once('/')?.0.to_lowercase());
    let first = top(useful.first()?)?;
    useful.iter().all(|path| top(path).as_ref() == Some(&first)).then_some(first)
}
