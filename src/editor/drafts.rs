//! Edits that have not been saved. They are written after every change, so a crash loses none.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::document::Document;
use crate::content::{Home, MIB, Script, read_text, write_atomic};
use crate::host::storage;
use crate::problem::Problem;

const FOLDER: &str = "drafts";
const MAX_DRAFT_BYTES: u64 = 256 * MIB;

#[derive(Serialize, Deserialize)]
struct Draft {
    id: u64,
    file: Option<PathBuf>,
    /// The text that the edits started from.
    baseline: String,
    script: Script,
}

fn path_of(document: &Document, home: &Home) -> PathBuf {
    home.file(FOLDER).join(format!("{:016x}.ron", document.draft_id))
}

/// Writes the document's draft, or removes it if nothing is unsaved.
pub fn keep(document: &Document, home: &Home) -> Result<(), Problem> {
    if !document.has_unsaved_edits() {
        discard(document, home);
        return Ok(());
    }
    let draft = Draft {
        id: document.draft_id,
        file: document.file.clone(),
        baseline: document.baseline.clone(),
        script: document.script().clone(),
    };
    let text =
        ron::to_string(&draft).map_err(|error| Problem::error(format!("cannot keep a draft: {error}")))?;
    write_atomic(path_of(document, home), text)
}

pub fn discard(document: &Document, home: &Home) {
    // Most often there is none.
    storage::remove_file(&path_of(document, home)).ok();
}

/// The newest first. One undo goes back to where the edits started.
pub fn all(home: &Home) -> Vec<Document> {
    read_all(home).into_iter().map(restored).collect()
}

/// The unsaved edits of a file, if there are any.
pub fn of_file(home: &Home, file: &Path) -> Option<Document> {
    read_all(home).into_iter().find(|draft| draft.file.as_deref() == Some(file)).map(restored)
}

fn read_all(home: &Home) -> Vec<Draft> {
    let mut files = storage::list(&home.file(FOLDER)).unwrap_or_default();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "ron"));
    files.sort_by_cached_key(|file| storage::metadata(file).ok().map(|found| found.modified));
    let read = |file: &PathBuf| ron::from_str(&read_text(file, MAX_DRAFT_BYTES, "draft").ok()?).ok();
    files.iter().rev().filter_map(read).collect()
}

fn restored(Draft { id, file, baseline, script }: Draft) -> Document {
    let mut document = Document::new(Script { source: baseline, ..script.clone() });
    (document.draft_id, document.file) = (id, file);
    document.commit(document.read(script), None);
    document
}
