//! Merges a second copy of one of the player's files with the first, wherever it comes from: another
//! window, another tab or an import.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::progress::Progress;
use super::{favourites, unfinished};
use crate::content::{Home, write_atomic};
use crate::host::storage;
use crate::problem::Problem;
use crate::replay::{Novelty, Replay, Store, file_name};

/// Copies that belong together. Replays must come first, since the others name them.
pub(super) struct Merger<'a> {
    home: &'a Home,
    /// The replays that have another name here than in the copies.
    replays: BTreeMap<String, String>,
    /// Likewise the ids of levels and modifiers, in lower case.
    pub scripts: BTreeMap<String, String>,
    /// How many games are new here, or have been played further.
    pub new_games: usize,
    /// How many results are better than those that were here.
    pub new_results: usize,
}

impl<'a> Merger<'a> {
    pub fn new(home: &'a Home) -> Self {
        Self { home, replays: BTreeMap::new(), scripts: BTreeMap::new(), new_games: 0, new_results: 0 }
    }

    pub fn merge(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let home = self.home;
        if path == home.file("progress.ron") {
            self.new_results += Progress::merge_copy(home, bytes, &self.replays, |id| self.id_here(id))?;
            Ok(())
        } else if path == home.file(favourites::FILE) {
            favourites::merge_copy(home, bytes, &self.replays)
        } else if path == home.file(unfinished::FILE) {
            unfinished::merge_copy(home, bytes, &self.replays)
        } else if path.parent() == Some(&home.replays()) {
            self.merge_replay(path, bytes)
        } else if path == home.file("settings.ron") && storage::exists(path) {
            Ok(())
        } else {
            keep_both(path, bytes).map(drop)
        }
    }

    fn merge_replay(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let name = file_name(path);
        let replay = str::from_utf8(bytes).ok().filter(|_| name.ends_with(".ron")).map(Replay::parse);
        let (name_here, is_new) = if let Some(Ok(replay)) = replay {
            let place = Store::of(self.home).add(&name, &replay)?;
            (place.name, place.novelty != Novelty::Known)
        } else {
            let (kept, is_new) = keep_both(path, bytes)?;
            (file_name(&kept), is_new)
        };
        self.new_games += usize::from(is_new);
        self.replays.insert(name, name_here);
        Ok(())
    }

    /// The id that a level or modifier of the copies has here.
    fn id_here(&self, id: &str) -> String {
        self.scripts.get(id).map_or(id, String::as_str).into()
    }
}

/// Returns where the copy is, and whether it had to be written.
fn keep_both(path: &Path, bytes: &[u8]) -> Result<(PathBuf, bool), Problem> {
    let is_taken = storage::exists(path) && !holds(path, bytes);
    let target = if is_taken { name_for_second_version(path, bytes) } else { path.into() };
    let is_new = !storage::exists(&target);
    if is_new {
        write_atomic(&target, bytes)?;
    }
    Ok((target, is_new))
}

pub(super) fn holds(path: &Path, bytes: &[u8]) -> bool {
    let mut held = Vec::new();
    storage::open(path).and_then(|mut file| file.read_to_end(&mut held)).is_ok() && held == bytes
}

/// It follows from the contents, so that importing twice makes no third version.
fn name_for_second_version(path: &Path, bytes: &[u8]) -> PathBuf {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let named = path.with_file_name(format!("{stem}-{:08x}", hasher.finish() as u32));
    named.with_added_extension(path.extension().unwrap_or_default())
}
