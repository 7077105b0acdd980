//! The kinds of text other than games.

use std::path::Path;

use super::kind::FileKind;
use crate::content::theme_files::THEME_MANIFEST;
use crate::content::word_list::is_word_list;
use crate::content::{MANIFEST_NAME, is_script};
use crate::replay::CodeOf;

/// Packs know these files by their names, and a broken one must get the error of its own reader.
pub(super) fn by_name(path: &Path) -> Option<FileKind> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    match name.as_str() {
        MANIFEST_NAME => Some(FileKind::PackManifest),
        THEME_MANIFEST => Some(FileKind::ThemeManifest),
        _ => is_script(&name).then_some(FileKind::Script),
    }
}

/// For searching a folder: whether the extension is that of Othello, Pente or draughts records.
pub fn is_named_as_record(path: &Path) -> bool {
    path.extension().is_some_and(|end| ["pgn", "pdn"].iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// A script's layout can look like a Sokoban room, so this is asked before that is believed.
pub(super) fn is_lua(text: &str) -> bool {
    let returns_a_table = |line: &str| {
        let value = line.strip_prefix("return").unwrap_or_default().trim_start();
        ["{", "require(", "require \"", "function("].iter().any(|start| value.starts_with(start))
    };
    text.lines().any(returns_a_table)
}

/// For text that holds no game.
pub(super) fn of_other(text: &str) -> FileKind {
    let start: String = text.trim_start().chars().take(1000).flat_map(char::to_lowercase).collect();
    let has_tag = |tags: &[&str]| start.starts_with('<') && tags.iter().any(|tag| start.contains(tag));
    if start.is_empty() {
        FileKind::Empty
    } else if CodeOf::Pack.find(text).is_some() {
        FileKind::PackCode
    } else if is_lua(text) {
        FileKind::LuaText
    } else if has_tag(&["<!doctype html", "<html", "<head"]) {
        FileKind::WebPage
    } else if has_tag(&["<svg"]) {
        FileKind::Picture
    } else if start.starts_with("{\\rtf") {
        FileKind::Document
    } else if is_word_list(text) {
        FileKind::WordList
    } else {
        FileKind::Unknown
    }
}
