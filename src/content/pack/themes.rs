//! Which folders of a pack are themes.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::contents::Pack;
use super::layout::{THEMES, is_script, split_path};
use crate::content::files::Files;
use crate::content::theme_files::{THEME_MANIFEST, theme_folder};

pub struct PackTheme {
    pub id: String,
    pub files: Files,
}

impl Pack {
    pub fn themes(&self) -> Vec<PackTheme> {
        let files = if self.is_base() { Files::builtin_themes() } else { self.files.clone() };
        let folders = theme_folders(&files, || self.named_media());
        let themes = self.ids(&folders).into_iter().zip(&folders);
        themes.map(|(id, folder)| PackTheme { id, files: files.subtree(folder) }).collect()
    }
}

/// Each folder with a theme's manifest, and each other folder of pictures outside those. A folder that
/// holds any of `named_media`, the files that the pack uses itself, is a theme only under `themes/`.
fn theme_folders(files: &Files, named_media: impl FnOnce() -> Vec<String>) -> Vec<&str> {
    let with_manifest =
        files.paths().map(split_path).filter(|(_, name)| name.eq_ignore_ascii_case(THEME_MANIFEST));
    let mut folders: BTreeMap<_, _> =
        with_manifest.map(|(folder, _)| (folder.to_lowercase(), folder)).collect();
    let described = folders.clone();
    // Worked out only if it is needed, since it reads every script.
    let art_folders = LazyCell::new(|| {
        named_media()
            .iter()
            .filter_map(|path| theme_folder(path))
            .map(str::to_lowercase)
            .collect::<HashSet<_>>()
    });
    let has_scripts = files.paths().any(is_script);
    // A picture beside the levels is more likely a cover than a tile, unless it has a number.
    let is_cover =
        |path: &str| has_scripts && !path.contains('/') && !path.starts_with(|c: char| c.is_ascii_digit());
    for folder in files.paths().filter(|path| !is_cover(path)).filter_map(theme_folder) {
        let key = folder.to_lowercase();
        let mut holders = Path::new(&key).ancestors().filter_map(Path::to_str);
        let is_in_a_theme = holders.any(|holder| described.contains_key(holder));
        if split_path(&key).0 == THEMES || !(is_in_a_theme || art_folders.contains(&key)) {
            folders.entry(key).or_insert(folder);
        }
    }
    folders.into_values().collect()
}
