//! A level whose file is also open in the author's own text editor.

use std::path::{Path, PathBuf};

use super::document::Document;
use super::own_pack::OwnPack;
use super::{drafts, pack_files, saving};
use crate::content::{Home, MAX_SCRIPT_BYTES, Script, read_text, write_atomic};
use crate::host::storage;
use crate::library::catalog::EDITOR_FILES;
use crate::problem::Problem;
use crate::text::Language;

/// Saves the level, and in one of the editor's packs, the files that give a text editor its completions.
pub fn prepare(document: &mut Document, home: &Home, language: Language) -> Result<PathBuf, Problem> {
    if document.file.is_none() && !document.has_unsaved_edits() {
        document.file = earlier_copy(document.script(), home);
    }
    saving::save(document, home, language)?;
    let file = document.file.clone().unwrap_or_default();
    // Errors must name the file that the author has open.
    document.reading.script.id = Script::from_file(&file)?.id;
    if let Some(pack) = file.parent().and_then(OwnPack::open) {
        for (name, text) in
            EDITOR_FILES.into_iter().filter(|(name, _)| !storage::exists(&pack.folder.join(name)))
        {
            write_atomic(pack.folder.join(name), text)?;
        }
    }
    Ok(file)
}

/// Looking at the same code twice makes one copy.
fn earlier_copy(level: &Script, home: &Home) -> Option<PathBuf> {
    let is_same =
        |file: &PathBuf| read_text(file, MAX_SCRIPT_BYTES, "script").is_ok_and(|text| text == level.source);
    let mut packs = OwnPack::all(home).into_iter().filter(|pack| pack.has_room_for(level));
    storage::absolute(
        &packs.find_map(|pack| pack.levels.iter().map(|stem| pack.file_of(stem)).find(is_same))?,
    )
    .ok()
}

/// What to watch for the text editor's saves.
pub fn watched(file: &Path) -> Vec<PathBuf> {
    Script::from_file(file).map_or_else(|_| vec![file.into()], |script| script.disk_paths())
}

/// Takes up what the text editor has saved, as a step of undo. Edits that are not saved yet are never replaced.
pub fn follow(document: &mut Document, home: &Home) -> Result<(), Problem> {
    let Some(file) = document.file().filter(|_| !document.has_unsaved_edits()) else { return Ok(()) };
    let Script { source, modules, media, .. } = Script::from_file(file)?;
    let old = document.script();
    if (&source, &modules, &media) == (&old.source, &old.modules, &old.media) {
        return Ok(());
    }
    document.baseline.clone_from(&source);
    pack_files::change(document, |script| {
        (script.source, script.modules, script.media) = (source, modules, media)
    });
    drafts::keep(document, home)
}
