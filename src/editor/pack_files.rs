//! The files of a level and of its pack, as the code editor lists and changes them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::document::{Document, module_at};
use super::own_pack::file_stem;
use crate::content::{
    Files, MANIFEST_NAME, MAX_SCRIPT_BYTES, MIB, Manifest, Script, decode, is_media, is_script, pack_around,
    read_bytes, too_large,
};
use crate::host::storage;
use crate::model::{Media, MediaFiles};
use crate::problem::Problem;
use crate::theme::media;

/// A draft holds every picture and sound, and is written after each edit.
pub const MAX_MEDIA_BYTES: u64 = 16 * MIB;
/// The topic of the edits that one step of undo may join.
const TYPING: &str = "typing";
const NEW_MODULE: &str = "local M = {}\n\nreturn M\n";

/// The path by which the level's own file is known, here and in its errors.
pub fn own_path(document: &Document) -> String {
    document.script().shown_name()
}

fn is_text(path: &str) -> bool {
    module_at(path).is_some() || path.ends_with(".ron")
}

/// Whether the file is a level or a modifier, and so a document of its own.
pub fn is_other_level(path: &str) -> bool {
    is_script(path) && module_at(path).is_none()
}

/// The modules, pictures and sounds that go with the level.
pub fn held_paths(document: &Document) -> impl Iterator<Item = String> {
    let script = document.script();
    let modules = script.modules.keys().map(|name| format!("lib/{name}.lua"));
    modules.chain(script.media.iter().map(|media| media.path.to_string()))
}

/// What can be opened in the pack that the level is saved in, besides the level.
pub fn saved_paths(document: &Document) -> BTreeSet<String> {
    let Some(file) = document.file() else { return BTreeSet::new() };
    let root = pack_around(file);
    let Ok(files) = Files::open(&root) else { return BTreeSet::new() };
    // A module's name is in lower case, whatever its file's is.
    let spelt = |path: &str| {
        Some(path.to_lowercase()).filter(|path| module_at(path).is_some()).unwrap_or(path.into())
    };
    let paths = files.paths().filter(|path| root.join(path) != file).map(spelt);
    paths.filter(|path| is_text(path) || is_media(path) || is_script(path)).collect()
}

/// Where a file of the pack around `level` is, in any letter case, or else where it would go.
pub fn place_of(level: &Path, path: &str) -> PathBuf {
    path.split('/').fold(pack_around(level), |folder, name| {
        let is_it = |child: &PathBuf| child.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name));
        storage::list(&folder)
            .unwrap_or_default()
            .into_iter()
            .find(is_it)
            .unwrap_or_else(|| folder.join(name))
    })
}

/// A file as it is in the level's pack. Text is given as UTF-8.
pub(super) fn saved(document: &Document, path: &str) -> Option<Vec<u8>> {
    let bytes = read_bytes(&place_of(document.file()?, path), MAX_MEDIA_BYTES, "file").ok()?;
    if is_media(path) { Some(bytes) } else { decode(&bytes).ok().map(String::into_bytes) }
}

/// A file with the author's edits.
pub fn contents(document: &Document, path: &str) -> Option<Vec<u8>> {
    if path == own_path(document) {
        return Some(document.script().source.clone().into());
    }
    document.held_file(path).map(Vec::from).or_else(|| saved(document, path))
}

/// Gives a file this text. If it `joins` the last typing, one Undo takes back both. The script is not run.
pub fn type_in(document: &mut Document, path: &str, text: String, joins: bool) -> Result<(), Problem> {
    let (before, mut script) = (document.version(), document.script().clone());
    if path == own_path(document) {
        script.source = text;
    } else if is_text(path) && contents(document, path).is_some() {
        note_original(document, path);
        match module_at(path) {
            Some(name) => script.modules.insert(name.into(), text),
            None => document.manifests.insert(path.into(), text),
        };
    } else {
        return Err(Problem::said("code.no_such_file", &[&path]));
    }
    let added = document.file().map_or(Ok(()), |file| script.add_missing_files(file));
    if !joins {
        document.history.end_step();
    }
    document.is_typed = true;
    document.reading.fall_behind(script);
    document.record(before, Some(TYPING));
    added
}

/// Makes a module with a name like `wanted`, and returns its path.
pub fn add_module(document: &mut Document, wanted: &str) -> Result<String, Problem> {
    let path = format!("lib/{}.lua", plain_stem(wanted));
    if contents(document, &path).is_some() {
        return Err(Problem::said("code.name_taken", &[&path]));
    }
    add_text(document, &path, NEW_MODULE.into());
    Ok(path)
}

/// Takes in a picture, a sound or a Lua module, and returns its path. It replaces the level's file of that name.
pub fn add(document: &mut Document, name: &str, bytes: Vec<u8>) -> Result<String, Problem> {
    let limit = if is_media(name) { MAX_MEDIA_BYTES } else { MAX_SCRIPT_BYTES };
    if !is_media(name) && !is_script(name) {
        return Err(Problem::said("code.cannot_add", &[]).in_file(name));
    } else if bytes.len() as u64 > limit {
        return Err(too_large("file", limit).in_file(name));
    }
    let namesake = held_paths(document)
        .find(|path| path.rsplit('/').next().is_some_and(|held| held.eq_ignore_ascii_case(name)));
    let folder = if is_script(name) {
        "lib"
    } else if Media::names_sound(name) {
        "sounds"
    } else {
        "art"
    };
    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let path = namesake.unwrap_or_else(|| format!("{folder}/{}.{extension}", plain_stem(name)));
    if is_script(name) {
        add_text(document, &path, decode(&bytes).map_err(|problem| problem.in_file(name))?);
        return Ok(path);
    }
    let added = Media::new(&path, bytes);
    if let Some(problem) = media::verify(&added).into_iter().next() {
        return Err(problem.into_error());
    }
    note_original(document, &path);
    let added = MediaFiles::from_iter([added]);
    change(document, |script| script.media = MediaFiles::overlaid([&script.media, &added]));
    Ok(path)
}

/// Whether the author has added this file, and not saved it yet.
pub fn is_new(document: &Document, path: &str) -> bool {
    document.originals.get(path).is_some_and(|original| original.is_empty())
}

/// Only a new file can be removed, since other levels of the pack may use one that is saved.
pub fn remove(document: &mut Document, path: &str) {
    if is_new(document, path) {
        change(document, |script| {
            script.modules.retain(|name, _| module_at(path) != Some(name.as_str()));
            let rest: MediaFiles =
                script.media.iter().filter(|media| &*media.path != path).cloned().collect();
            script.media = rest.partial(script.media.is_partial());
        });
    }
}

/// What is wrong with the pack's manifest, as it has been typed.
pub fn fault_of_manifest(document: &Document) -> Option<Problem> {
    let fault = Manifest::parse(document.manifests.get(MANIFEST_NAME)?.clone()).err()?;
    Some(fault.in_file(MANIFEST_NAME))
}

/// A file's name with no extension, as `require` and any system take it.
fn plain_stem(name: &str) -> String {
    file_stem(name.rsplit_once('.').map_or(name, |(stem, _)| stem)).replace('-', "_")
}

fn add_text(document: &mut Document, path: &str, text: String) {
    note_original(document, path);
    change(document, |script| script.modules.extend(module_at(path).map(|name| (name.to_owned(), text))));
}

fn note_original(document: &mut Document, path: &str) {
    if !document.originals.contains_key(path) {
        let original = contents(document, path).unwrap_or_default();
        document.originals.insert(path.into(), original.into());
    }
}

/// One step of undo, after which the script has yet to be run.
pub(super) fn change(document: &mut Document, edit: impl FnOnce(&mut Script)) {
    let (before, mut script) = (document.version(), document.script().clone());
    edit(&mut script);
    document.is_typed = true;
    document.reading.fall_behind(script);
    document.record(before, None);
}
