//! The author's levels on their way into the bin, and all things on their way out of it.

use std::path::Path;

use super::document::Document;
use super::drafts;
use super::own_pack::{OwnPack, supporting_files};
use crate::content::lexer::{self, Token};
use crate::content::{Home, MAX_SCRIPT_BYTES, MIB, Script, read_bytes, read_text, write_durably};
use crate::host::storage;
use crate::library::backup;
use crate::library::bin::{self, Entry, Sort};
use crate::library::progress::Progress;
use crate::problem::Problem;
use crate::text::{Language, Text};

/// Takes a level out of its pack, and its drafts with it. The pack goes along with its last level.
pub fn delete_level(home: &Home, pack: &mut OwnPack, stem: &str) -> Result<(), Problem> {
    let file = pack.file_of(stem);
    drafts::discard_all_of(home, &file)?;
    if pack.has_only(stem) {
        bin::discard(home, &pack.folder, Sort::Level, name_of(&file))?;
    } else {
        put_in(&file, |name| bin::discard(home, &file, Sort::Level, name))?;
    }
    pack.forget(stem)
}

/// For a level's file that is about to be written over, and that the author has not seen.
pub fn keep_copy(home: &Home, file: &Path) -> Result<(), Problem> {
    put_in(file, |name| bin::keep_copy(home, file, Sort::Level, name))
}

/// The level's modules, pictures and learned file are copied beside it, since its pack may be gone when it comes back.
fn put_in(file: &Path, make_entry: impl FnOnce(Text) -> Result<Entry, Problem>) -> Result<(), Problem> {
    let files_of = |level: Script| {
        [supporting_files(&level), Vec::from_iter(level.learned_file(&stem_of(file)))].concat()
    };
    let needed = Script::from_file(file).map(files_of).unwrap_or_default();
    let item = make_entry(name_of(file))?.item();
    needed.into_iter().try_for_each(|(path, bytes)| write_durably(item.with_file_name(path), bytes))
}

/// The name of the level in a file, or if that does not run, of the file.
pub fn name_of(file: &Path) -> Text {
    let name = Script::from_file(file).and_then(Document::checked).map(|level| level.name());
    name.unwrap_or_else(|_| stem_of(file).as_str().into())
}

fn stem_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Takes something out of the bin. It never replaces anything.
pub fn restore(home: &Home, entry: &Entry, language: Language) -> Result<(), Problem> {
    match entry.sort() {
        Sort::Level if storage::is_file(&entry.item()) => restore_level(home, entry, language),
        // The file's name is the game's identity, so the two are versions of one game.
        Sort::Replay if storage::exists(&entry.origin(home)) => {
            let bytes = read_bytes(&entry.item(), 256 * MIB, "replay")?;
            backup::merge_file(home, &entry.origin(home), &bytes)?;
            entry.erase_once_copied()
        }
        Sort::Replay => entry.put_back(home).and_then(|_| Progress::relink(home)),
        _ => entry.put_back(home).map(drop),
    }
}

/// To the end of its own pack, or if that is gone, of the pack that a new level would join.
fn restore_level(home: &Home, entry: &Entry, language: Language) -> Result<(), Problem> {
    let (item, stem) = (entry.item(), stem_of(&entry.item()));
    // A broken level comes back too, so that it can be mended.
    let level = Script::from_file(&item)
        .or_else(|_| read_text(&item, MAX_SCRIPT_BYTES, "script").map(|text| Script::inline(&stem, &text)))?;
    let own = entry.origin(home).parent().and_then(OwnPack::open).filter(|pack| pack.has_room_for(&level));
    let pack = own.or_else(|| pack_with_modules_for(&level, home));
    pack.unwrap_or_else(|| OwnPack::with_room_for(&level, home, language)).add(&level, &stem)?;
    entry.erase_once_copied()
}

/// The first release kept a deleted level without its modules, and without the name of its pack.
fn pack_with_modules_for(level: &Script, home: &Home) -> Option<OwnPack> {
    let tokens = lexer::tokens(&level.source);
    let has_module = |pack: &OwnPack, token: &Token| matches!(token, Token::String(name) if storage::is_file(&pack.folder.join(format!("lib/{name}.lua"))));
    let score = |pack: &OwnPack| tokens.iter().filter(|(_, token)| has_module(pack, token)).count();
    OwnPack::all(home).into_iter().rev().filter(|pack| pack.has_room_for(level)).max_by_key(score)
}
