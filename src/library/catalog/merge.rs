//! Bringing a pack over from another of the player's folders. Nobody is asked, so nothing that the
//! player made is replaced.

use std::path::Path;

use super::arrival::{Arrival, Relation, Rival};
use super::combine::Combination;
use super::install::replace_with_zip;
use super::mods::{is_zip, lock, write_folder};
use super::names::{is_numbered_form, same_name};
use crate::content::{Files, Home, MIB, Pack, io_problem, read_bytes, write_atomic_with};
use crate::host::storage;
use crate::library::bin::{self, Sort};
use crate::problem::Problem;

pub struct Merged {
    /// The pack's name here.
    pub id: String,
    pub how: Merge,
    /// Each level or modifier that has another id here: its id there, and its id here.
    pub renamed: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    Added,
    /// All of it was here already.
    Same,
    /// It replaced an older copy, which is in the bin.
    Updated,
    /// The copy that is here is newer.
    KeptNewer,
    /// Its levels were added to the copy that is here.
    Combined,
}

/// `path` is a folder, zip or Lua file, under the name that it had in the other `mods/`. It keeps its form,
/// so that a folder can still be edited. No pack is switched on or off.
pub fn merge_pack(home: &Home, path: &Path) -> Result<Merged, Problem> {
    let _lock = lock(home)?;
    // A damaged pack comes along too, and is listed with its error.
    let blank = || Files::in_memory(String::new(), None::<(String, Vec<u8>)>);
    let pack =
        Pack::open(path).unwrap_or_else(|_| Pack { id: Pack::id_of(path), builtin: false, files: blank() });
    let arrival = Arrival::of(home, pack, path)?;
    let may_be_copy =
        |id: &str| same_name(id, &arrival.new.pack.id) || is_numbered_form(id, &arrival.new.pack.id);
    if let Some(copy) =
        arrival.installed.iter().find(|found| may_be_copy(&found.id) && is_same_file(&found.path, path))
    {
        return Ok(Merged::of(&arrival, &copy.id, Merge::Same));
    }
    let merged = match arrival.rival.as_ref().filter(|rival| rival.is_same_pack() && rival.old.is_some()) {
        Some(rival) => merge_with(home, path, &arrival, rival)?,
        None => None,
    };
    if let Some(merged) = merged {
        return Ok(merged);
    }
    let id = arrival.free_name(home);
    copy_in(home, path, &id)?;
    Ok(Merged::of(&arrival, &id, Merge::Added))
}

/// `None` if the two copies have to be kept side by side.
fn merge_with(home: &Home, path: &Path, arrival: &Arrival, rival: &Rival) -> Result<Option<Merged>, Problem> {
    let merged = |how| Ok(Some(Merged::of(arrival, &rival.found.id, how)));
    let (is_work, rival_is_work) = (!is_zip(path), !is_zip(&rival.found.path));
    let has_same_version = arrival.edition().compare_versions(&rival.edition()).is_eq();
    // Each of two folders may have levels of its own, whichever was changed more often.
    let may_have_new_work = is_work && has_same_version;
    let has_grown = || {
        let has_more =
            rival.old.as_ref().is_some_and(|old| old.pack.scripts().len() < arrival.script_count());
        !is_work && has_more && rival.missing_from(&arrival.new.pack).is_empty()
    };
    match rival.relation {
        Relation::Identical if rival_is_work || !is_work => merged(Merge::Same),
        Relation::Older if !may_have_new_work => merged(Merge::KeptNewer),
        _ if rival_is_work && has_same_version => {
            let Some(plan) = Combination::plan(&arrival.new, rival) else { return Ok(None) };
            plan.write()?;
            let how = if plan.adds_anything() { Merge::Combined } else { Merge::Same };
            Ok(Some(Merged::with_ids(&rival.found.id, how, plan.level_ids)))
        }
        Relation::Newer | Relation::Identical if is_work => {
            let old = bin::discard(home, &rival.found.path, Sort::Pack, rival.name())?;
            copy_in(home, path, &rival.found.id).inspect_err(|_| drop(old.put_back(home)))?;
            merged(Merge::Updated)
        }
        Relation::Newer | Relation::Changed if rival.relation == Relation::Newer || has_grown() => {
            replace_with_zip(home, arrival, rival).and_then(|()| merged(Merge::Updated))
        }
        _ => Ok(None),
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let read = |path| read_bytes(path, 256 * MIB, "file").ok();
    read(one).is_some_and(|bytes| Some(bytes) == read(other))
}

/// Copies a folder or file into `mods/` as it is, under the name `id`.
fn copy_in(home: &Home, path: &Path, id: &str) -> Result<(), Problem> {
    if storage::is_dir(path) {
        let files = Files::open(path)?;
        return write_folder(home, id, files.paths().map(|path| Ok((path, files.read(path)?)))).map(drop);
    }
    let target = home.mods().join(id).with_added_extension(path.extension().unwrap_or_default());
    write_atomic_with(&target, |copy| {
        let copied = storage::open(path).and_then(|mut original| std::io::copy(&mut original, copy));
        copied.map(drop).map_err(|error| io_problem("cannot copy this file", &error).in_file(path.display()))
    })
}

impl Merged {
    /// For a pack whose scripts keep their stems.
    fn of(arrival: &Arrival, id: &str, how: Merge) -> Self {
        let pack = &arrival.new.pack;
        let moved = |there: String| {
            let stem = there.split_once('/').map_or("", |(_, stem)| stem);
            // A lone Lua file is named after its pack.
            let is_lone = pack.files.disk_path().is_none();
            let here = format!("{id}/{}", if is_lone { id } else { stem });
            (there, here)
        };
        Self::with_ids(id, how, pack.scripts().into_iter().map(|file| moved(file.id)).collect())
    }

    fn with_ids(id: &str, how: Merge, mut renamed: Vec<(String, String)>) -> Self {
        renamed.retain(|(there, here)| there != here);
        Self { id: id.into(), how, renamed }
    }
}
