//! The files that a shared pack holds: those that it can use, and its readme and licence.

use std::collections::HashMap;

use super::Contents;
use crate::content::{Files, LearnedFile, MANIFEST_NAME, MediaNames, Naming, Pack};
use crate::problem::Problem;
use crate::theme::{Purpose, THEME_MANIFEST, Theme};

const NOTES: [&str; 6] = ["readme", "license", "licence", "copying", "notice", "credits"];
const NOTE_TYPES: [&str; 3] = ["txt", "md", "rst"];

/// The pack as it is sent, in memory. A picture or sound that cannot be decoded is sent as an empty file,
/// so that the script that names it still loads.
pub fn of_pack(pack: &Pack) -> Result<(Pack, Contents), Problem> {
    let used = used_files(pack);
    let (mut files, mut contents) = (Vec::new(), Contents::default());
    for path in pack.files.paths() {
        let bytes = match used.get(&pack.files.shown_path(path)) {
            Some(Some(purpose)) => purpose.stripped(&pack.files.read(path)?),
            Some(None) => Some(pack.files.read(path)?),
            None if is_text_of_pack(path) => Some(pack.files.read(path)?),
            None => {
                contents.left_out.push(path.into());
                continue;
            }
        };
        match &bytes {
            Some(bytes) => contents.sent.push((path.into(), bytes.len())),
            None => contents.left_out.push(path.into()),
        }
        files.push((path.to_owned(), bytes.unwrap_or_default()));
    }
    let files = Files::in_memory(pack.files.shown_path(""), files);
    Ok((Pack { files, ..pack.clone() }, contents))
}

/// By the path that errors show, which is the same from every folder of the pack. Text has no purpose.
fn used_files(pack: &Pack) -> HashMap<String, Option<Purpose>> {
    let mut used = HashMap::new();
    let mut add = |files: &Files, path: &str, purpose: Option<Purpose>| {
        let known = used.entry(files.shown_path(path)).or_insert(purpose);
        *known = purpose.max(*known);
    };
    if let Ok(Some(cover)) = pack.cover(&pack.manifest().unwrap_or_default()) {
        add(&pack.files, &cover.path, Some(Purpose::Tile));
    }
    for file in pack.scripts() {
        add(&pack.files, file.path(), None);
        let Ok(script) = pack.read_code(&file) else { continue };
        let (root, names) = (pack.root_files(&file), MediaNames::of(&script));
        if let Ok(Some(_)) = LearnedFile::of(&script) {
            add(&pack.files, &file.learned_path(), None);
        }
        for module in script.modules.keys() {
            add(&root, &format!("lib/{module}.lua"), None);
        }
        for path in names.among(root.paths()).filter(|path| names.naming(path) != Naming::ByChance) {
            add(&root, path, Some(Purpose::in_script(path)));
        }
    }
    for theme in pack.themes() {
        for (path, purpose) in Theme::load(&theme.id, &theme.files).0.used_files() {
            add(&theme.files, path, Some(purpose));
        }
    }
    used
}

/// A manifest, or a note for people such as `README.zh.md` or `LICENSE-MIT`.
fn is_text_of_pack(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let is_text = name.rsplit_once('.').is_none_or(|(_, extension)| NOTE_TYPES.contains(&extension));
    let first_word = name.split(['.', '-']).next().unwrap_or_default();
    name == MANIFEST_NAME || name == THEME_MANIFEST || is_text && NOTES.contains(&first_word)
}
