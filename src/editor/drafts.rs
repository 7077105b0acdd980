//! Work that has not been saved. It is written after every change, so a crash loses none.
//!
//! Each open level writes a file of its own, so two windows never overwrite each other. The draft that a
//! level was opened from is removed once its own is written, unless another window has changed it since.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::change::{Manifests, Unfinished};
use super::document::Document;
use super::history::History;
use super::whereabouts;
use crate::content::{Home, MIB, Script, decode, read_bytes, write_atomic};
use crate::host::storage;
use crate::library::bin::{self, Sort};
use crate::model::{Media, MediaFiles};
use crate::problem::Problem;

const FOLDER: &str = "drafts";
const MAX_DRAFT_BYTES: u64 = 256 * MIB;

#[derive(Serialize, Deserialize)]
struct Draft {
    /// The level's file if that is in the player's folder: its path from there, with `/` between the parts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    /// The whole path of any other file. The first release wrote this for all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<PathBuf>,
    /// The text that the edits started from.
    baseline: String,
    script: Script,
    #[serde(default, skip_serializing_if = "Unfinished::is_empty")]
    unfinished: Unfinished,
    #[serde(default, skip_serializing_if = "Manifests::is_empty")]
    manifests: Manifests,
    /// What the edits of other files started from.
    #[serde(default, skip_serializing_if = "MediaFiles::is_empty")]
    originals: MediaFiles,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    typed: Option<Typed>,
    /// The first release kept none.
    #[serde(default)]
    history: Option<History>,
}

/// What is known of code that was typed.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Typed {
    /// It comes to an end quickly, if only with an error.
    Ends,
    MayLoop,
}

/// A draft as it was read, with the file that it is to be saved to.
struct Found {
    path: PathBuf,
    bytes: Vec<u8>,
    draft: Draft,
    file: Option<PathBuf>,
}

fn path_of(document: &Document, home: &Home) -> PathBuf {
    home.file(FOLDER).join(format!("{:016x}.ron", document.draft_id))
}

/// Writes the document's draft, or removes it if there is nothing to lose.
pub fn keep(document: &Document, home: &Home) -> Result<(), Problem> {
    let own = path_of(document, home);
    if document.has_work_to_lose() {
        write_atomic(&own, text_of(document, home)?)?;
    } else {
        // Most often there is none.
        storage::remove_file(&own).ok();
    }
    if let Some((path, bytes)) = &document.opened_from
        && read_bytes(path, MAX_DRAFT_BYTES, "draft").is_ok_and(|held| held == *bytes)
    {
        storage::remove_file(path).ok();
    }
    Ok(())
}

/// As [`keep`], under one of the names that [`names_of`] gave, if there is one.
pub(super) fn keep_as(document: &mut Document, home: &Home, name: Option<&str>) -> Result<(), Problem> {
    if let Some(id) = name.and_then(|name| u64::from_str_radix(name.strip_suffix(".ron")?, 16).ok()) {
        document.draft_id = id;
    }
    keep(document, home)
}

fn text_of(document: &Document, home: &Home) -> Result<String, Problem> {
    let place = document.file().and_then(|file| whereabouts::place_in(home, file));
    let draft = Draft {
        file: document.file.clone().filter(|_| place.is_none()),
        place,
        baseline: document.baseline.clone(),
        script: document.script().clone(),
        unfinished: document.unfinished.clone(),
        manifests: document.manifests.clone(),
        originals: document.originals.iter().map(|(path, bytes)| Media::new(path, bytes.clone())).collect(),
        typed: document.is_typed.then_some(if document.reading.is_behind {
            Typed::MayLoop
        } else {
            Typed::Ends
        }),
        history: Some(document.history.for_draft()),
    };
    ron::to_string(&draft).map_err(|error| Problem::error(format!("cannot keep a draft: {error}")))
}

/// Puts the document's draft into the bin.
pub fn discard(document: &Document, home: &Home) -> Result<(), Problem> {
    keep(document, home)?;
    if document.has_work_to_lose() {
        bin::discard(home, &path_of(document, home), Sort::Draft, document.name())?;
    }
    Ok(())
}

/// For a level that is being deleted, so that no later level of its name opens with its edits.
pub fn discard_all_of(home: &Home, file: &Path) -> Result<(), Problem> {
    let file = storage::absolute(file).ok();
    for found in read_all(home).filter(|found| found.file.is_some() && found.file == file) {
        let path = found.path.clone();
        bin::discard(home, &path, Sort::Draft, restored(found).name())?;
    }
    Ok(())
}

/// The newest first.
pub fn all(home: &Home) -> Vec<Document> {
    read_all(home).map(restored).collect()
}

/// The latest unsaved edits of a file, if there are any.
pub fn of_file(home: &Home, file: &Path) -> Option<Document> {
    read_all(home).find(|found| found.file.as_deref() == Some(file)).map(restored)
}

/// The names of the drafts that may hold the document's work: its own, and the one that it was opened from.
pub fn names_of(document: &Document, home: &Home) -> Vec<String> {
    let paths = [path_of(document, home)]
        .into_iter()
        .chain(document.opened_from.iter().map(|(path, _)| path.clone()));
    paths.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
}

/// The first of these drafts that is still there.
pub fn named(home: &Home, names: &[String]) -> Option<Document> {
    names.iter().find_map(|name| read_all(home).find(|found| found.path.ends_with(name))).map(restored)
}

/// The files of the levels that have unsaved edits.
pub fn edited_files(home: &Home) -> Vec<PathBuf> {
    let is_edited = |document: &Document| document.has_unsaved_edits() || document.has_unfinished_text();
    read_all(home).map(unread).filter(is_edited).filter_map(|document| document.file).collect()
}

/// When the draft that a document was opened from was written, in Unix seconds.
pub fn date_of(document: &Document) -> Option<i64> {
    let (path, _) = document.opened_from.as_ref()?;
    Some(storage::metadata(path).ok()?.modified.as_second())
}

fn read_all(home: &Home) -> impl Iterator<Item = Found> {
    let mut paths = storage::list(&home.file(FOLDER)).unwrap_or_default();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
    paths.sort_by_cached_key(|path| storage::metadata(path).ok().map(|found| found.modified));
    paths.into_iter().rev().filter_map(|path| {
        let bytes = read_bytes(&path, MAX_DRAFT_BYTES, "draft").ok()?;
        let draft: Draft = ron::from_str(&decode(&bytes).ok()?).ok()?;
        let file = match (&draft.place, &draft.file) {
            (Some(place), _) => whereabouts::of_place(home, place, &draft.baseline),
            (None, Some(file)) => whereabouts::of_path(home, file, &draft.baseline),
            (None, None) => None,
        };
        Some(Found { path, bytes, draft, file })
    })
}

fn restored(found: Found) -> Document {
    let (typed, baseline) = (found.draft.typed, found.draft.baseline.clone());
    let mut document = unread(found);
    let script = document.script().clone();
    if typed.is_none() {
        // The script may stop with an error by now. What it computes is then taken from the baseline.
        document.reading = document.read_text(baseline);
    }
    if typed != Some(Typed::MayLoop) {
        document.reading = document.read(script);
    }
    document
}

/// The draft's document, with no script run.
fn unread(Found { path, bytes, draft, file }: Found) -> Document {
    let mut document = Document::unread(Script { source: draft.baseline, ..draft.script.clone() });
    let before = document.version();
    document.reading.fall_behind(draft.script);
    document.record(before, None);
    if let Some(history) = draft.history {
        document.history = history;
    }
    (document.unfinished, document.manifests) = (draft.unfinished, draft.manifests);
    document.originals =
        draft.originals.iter().map(|file| (file.path.to_string(), file.bytes.clone())).collect();
    document.is_typed = draft.typed.is_some();
    (document.file, document.opened_from, document.is_touched) = (file, Some((path, bytes)), true);
    document
}
