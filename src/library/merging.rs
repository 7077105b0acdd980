//! Merges a second copy of one of the player's files with the first, wherever it comes from: another
//! window, another tab or an import.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::bin::{self, Sort};
use super::progress::Progress;
use super::{favourites, following, keys, rooms, seen_deals, unfinished};
use crate::content::{Home, MANIFEST_NAME, is_script, write_atomic};
use crate::host::storage;
use crate::problem::Problem;
use crate::replay::{Novelty, Replay, Store, file_name};

/// Adds another copy of one of the player's files to the one at `path`. A replay that holds all of the
/// other replaces it. Progress and favourites are merged. Of the settings, those at `path` stay. Two
/// versions of anything else are both kept.
pub fn merge_file(home: &Home, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    Merger::new(home).merge(path, bytes)?;
    Progress::relink(home)
}

/// Copies that belong together. Replays must come first, since the others name them.
pub(super) struct Merger<'a> {
    home: &'a Home,
    /// The replays that have another name here than in the copies.
    replays: BTreeMap<String, String>,
    /// Likewise the ids of levels and modifiers, in lower case.
    pub scripts: BTreeMap<String, String>,
    pub new: Additions,
}

/// How much the copies have added.
#[derive(Debug, Default)]
pub struct Additions {
    /// New here, or played further.
    pub replays: usize,
    /// Better than those that were here.
    pub results: usize,
    pub drafts: usize,
}

impl<'a> Merger<'a> {
    pub fn new(home: &'a Home) -> Self {
        Self { home, replays: BTreeMap::new(), scripts: BTreeMap::new(), new: Additions::default() }
    }

    pub fn merge(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let home = self.home;
        let name = path.strip_prefix(home.file("")).unwrap_or(path);
        let parts: Vec<_> = name.iter().map(|part| part.to_str().unwrap_or_default()).collect();
        match parts[..] {
            ["progress.ron"] => {
                self.new.results += Progress::merge_copy(home, bytes, &self.replays, |id| self.id_here(id))?;
            }
            [favourites::FILE] => favourites::merge_copy(home, bytes, &self.replays)?,
            [keys::FILE] => keys::merge_copy(home, bytes)?,
            [following::FILE] => following::merge_copy(home, bytes)?,
            [unfinished::FILE] => unfinished::merge_copy(home, bytes, &self.replays)?,
            [seen_deals::FILE] => seen_deals::merge_copy(home, bytes, |id| self.id_here(id))?,
            ["replays", _] => self.merge_replay(path, bytes)?,
            ["drafts", _] => self.new.drafts += usize::from(keep_both(path, bytes)?.1),
            // An entry of the bin never changes, and a pack's manifest need not list all its levels.
            ["settings.ron"] | ["bin", ..] | ["mods", _, MANIFEST_NAME] if storage::exists(path) => {}
            // The seat that was taken here stays this player's.
            [rooms::FOLDER, _] if storage::exists(path) => {}
            ["mods", ..] => merge_into_pack(home, path, bytes)?,
            _ => drop(keep_both(path, bytes)?),
        }
        Ok(())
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
        self.new.replays += usize::from(is_new);
        self.replays.insert(name, name_here);
        Ok(())
    }

    /// The id that a level or modifier of the copies has here.
    fn id_here(&self, id: &str) -> String {
        self.scripts.get(id).map_or(id, String::as_str).into()
    }
}

/// A second version of a level is another level. One of a module, a picture or a zip would be of no
/// use under another name, and goes to the bin.
fn merge_into_pack(home: &Home, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let (kept, is_new) = keep_both(path, bytes)?;
    let name = file_name(path);
    let is_module =
        path.strip_prefix(home.mods()).is_ok_and(|within| within.iter().any(|part| part == "lib"));
    if is_new && kept != path && (is_module || !is_script(&name)) {
        bin::discard(home, &kept, Sort::Pack, name.as_str().into())?;
    }
    Ok(())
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

fn holds(path: &Path, bytes: &[u8]) -> bool {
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
