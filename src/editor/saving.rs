//! Opening a level's file, and saving to it.

use std::path::Path;

use super::document::Document;
use super::own_pack::{OwnPack, supporting_files};
use super::{binning, drafts, pack_files, whereabouts};
use crate::content::{
    Home, Lesson, MAX_SCRIPT_BYTES, Script, decode, io_problem, is_media, pack_around, read_bytes, too_large,
    write_durably,
};
use crate::host::storage;
use crate::library::bin::{self, Sort};
use crate::problem::Problem;
use crate::text::Language;

/// Opens a file to edit it in place, with any edits of it that were never saved.
pub fn open(home: &Home, file: &Path) -> Result<Document, Problem> {
    let whole_path = storage::absolute(file).map_err(|error| io_problem("cannot open this", &error))?;
    if let Some(draft) = drafts::of_file(home, &whole_path) {
        return Ok(draft);
    }
    let mut document = Document::checked(Script::from_file(file)?)?;
    document.file = Some(whole_path);
    Ok(document)
}

/// Opens a level of one of the author's own packs in place, and any other as a copy.
pub fn open_listed(home: &Home, level: &Script) -> Result<Document, Problem> {
    match own_file(level) {
        Some(file) => open(home, file),
        None => Document::copy_of(level.clone()),
    }
}

fn own_file(level: &Script) -> Option<&Path> {
    let file = Path::new(level.origin.as_deref()?);
    OwnPack::open(file.parent()?).map(|_| file)
}

/// Has a new level be saved as `file`, which need not exist yet.
pub fn bind(home: &Home, mut document: Document, file: &Path) -> Document {
    let file = storage::absolute(file).unwrap_or_else(|_| file.into());
    document.file = Some(file.clone());
    drafts::of_file(home, &file).unwrap_or(document)
}

fn bytes_on_disk(document: &Document) -> Option<Vec<u8>> {
    read_bytes(document.file()?, MAX_SCRIPT_BYTES, "script").ok()
}

/// Follows a level of the player's folder that another window has moved or deleted.
pub fn find_again(document: &mut Document, home: &Home) {
    let place = document.file().and_then(|file| whereabouts::place_in(home, file));
    if let Some(place) = place.filter(|place| place.starts_with("mods/")) {
        document.file = whereabouts::of_place(home, &place, &document.baseline);
    }
}

/// Whether another program has saved the file since the editor read or wrote it.
/// The same goes for its other files that the author has edited.
pub fn has_changed_on_disk(document: &Document) -> bool {
    has_level_changed(document) || document.edited_files().any(|(path, _)| has_file_changed(document, path))
}

fn has_file_changed(document: &Document, path: &str) -> bool {
    let (Some(saved), Some(original)) = (pack_files::saved(document, path), document.originals.get(path))
    else {
        return false;
    };
    *saved != **original && document.held_file(path) != Some(&saved[..])
}

fn has_level_changed(document: &Document) -> bool {
    let text = bytes_on_disk(document).map(|bytes| decode(&bytes));
    text.is_some_and(|text| {
        !text.is_ok_and(|text| text == document.baseline || text == document.script().source)
    })
}

/// Takes up what is in the file now. Undo brings back the author's own version, which is also in the bin.
pub fn reload(document: &mut Document, home: &Home) -> Result<(), Problem> {
    let Some(file) = document.file() else { return Ok(()) };
    let script = Script::from_file(file)?;
    let fresh = if document.is_typed { Document::unread(script) } else { Document::checked(script)? };
    drafts::discard(document, home)?;
    let before = document.version();
    (document.baseline, document.reading) = (fresh.baseline, fresh.reading);
    document.manifests.clear();
    document.record(before, None);
    note_as_saved(document);
    Ok(())
}

/// Writes over the level's file. A new level goes into the first of the author's packs that has room.
/// What another program has saved in the file goes to the bin. Unfinished text stays in the draft.
pub fn save(document: &mut Document, home: &Home, language: Language) -> Result<(), Problem> {
    find_again(document, home);
    let level = document.script();
    if level.source.len() as u64 > MAX_SCRIPT_BYTES {
        return Err(too_large("script", MAX_SCRIPT_BYTES));
    }
    if let Some(problem) = pack_files::fault_of_manifest(document) {
        return Err(problem);
    }
    match document.file() {
        Some(file) => {
            if has_level_changed(document) {
                binning::keep_copy(home, file)?;
            }
            write_edited_files(document, file, home)?;
            write_over(file, level, &bytes_on_disk(document).unwrap_or_default())?;
        }
        None => {
            let mut pack = OwnPack::with_room_for(level, home, language);
            let file = pack.add(level, document.name().get(language))?;
            document.file = Some(storage::absolute(&file).unwrap_or(file));
        }
    }
    (document.baseline, document.is_touched) = (document.script().source.clone(), false);
    document.manifests.clear();
    note_as_saved(document);
    drafts::keep(document, home)
}

/// Saves what the computer has learned about a level that has been saved. That lives only in its file, so no
/// undo and no draft can lose it.
pub fn save_learned(document: &Document, lesson: &Lesson, home: &Home) -> Result<(), Problem> {
    let Some(file) = document.file() else { return Ok(()) };
    lesson.save(file, &document.bundle().level, home)?;
    file.parent().and_then(OwnPack::open).map_or(Ok(()), |pack| pack.raise_revision())
}

/// The other files are now as the document holds them.
fn note_as_saved(document: &mut Document) {
    // One that is not held now may come back with Redo, and is then an edit.
    let present =
        |path: &String| (path.clone(), pack_files::contents(document, path).unwrap_or_default().into());
    document.originals = document.originals.keys().map(present).collect();
}

/// A picture or sound that is replaced goes to the bin, as does whatever another program has saved.
fn write_edited_files(document: &Document, file: &Path, home: &Home) -> Result<(), Problem> {
    for (path, bytes) in document.edited_files() {
        let target = pack_files::place_of(file, path);
        if has_file_changed(document, path) || is_media(path) && storage::exists(&target) {
            bin::keep_copy(home, &target, Sort::Pack, path.into())?;
        }
        if is_media(path) {
            write_durably(target, bytes)?;
        } else {
            let old = read_bytes(&target, MAX_SCRIPT_BYTES, "script").unwrap_or_default();
            write_durably(target, encoded_like(&old, &String::from_utf8_lossy(bytes)))?;
        }
    }
    let pack = file.parent().and_then(OwnPack::open).filter(|_| document.edited_files().next().is_some());
    pack.map_or(Ok(()), |pack| pack.raise_revision())
}

fn write_over(file: &Path, level: &Script, old_bytes: &[u8]) -> Result<(), Problem> {
    // Only what the editor has added is written. The pack's other files are the author's.
    let had = Script::from_file(file).map(|old| supporting_files(&old)).unwrap_or_default();
    for (path, bytes) in supporting_files(level) {
        let target = pack_around(file).join(&path);
        if !had.iter().any(|(known, _)| *known == path) && !storage::exists(&target) {
            write_durably(target, bytes)?;
        }
    }
    if decode(old_bytes).is_ok_and(|old| old == level.source) {
        return Ok(());
    }
    write_durably(file, encoded_like(old_bytes, &level.source))?;
    file.parent().and_then(OwnPack::open).map_or(Ok(()), |pack| pack.raise_revision())
}

/// With the line ends of `model`, and the encoding that its byte order mark names.
fn encoded_like(model: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = encoding_rs::Encoding::for_bom(model).unwrap_or((encoding_rs::UTF_8, 0));
    let has_returns = encoding.decode(model).0.contains("\r\n");
    let text = if has_returns { text.replace('\n', "\r\n") } else { text.to_owned() };
    let mut bytes = model[..mark_length].to_vec();
    if encoding == encoding_rs::UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == encoding_rs::UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.bytes());
    }
    bytes
}
