//! Putting packs into `mods/` and taking them out. An installed pack is one zip there, which is replaced
//! by a single rename. Whatever is replaced or taken out goes to the bin.

use std::path::Path;

use super::arrival::{Arrival, Relation, Rival};
use super::combine::Combination;
use super::former_names::FormerNames;
use super::info::{PackInfo, Placed};
use super::mods::{is_zip, lock, named, off_switch, remove};
use super::names::same_name;
use super::sent_theme::pack_with_themes;
use crate::content::{Home, Pack};
use crate::host::storage;
use crate::library::bin::{self, Sort};
use crate::outgoing::{self, Contents};
use crate::problem::Problem;

/// Copies in a folder, zip or Lua file, and switches it on. It updates an earlier copy of the same pack,
/// and is kept beside any other. It is refused if [`Arrival::rival_at_risk`] finds one. Broken files in
/// it are among the problems of the result.
pub fn install(home: &Home, path: &Path) -> Result<PackInfo, Problem> {
    let _lock = lock(home)?;
    let arrival = Arrival::open(home, path)?;
    if let Some(rival) = arrival.rival_at_risk() {
        return Err(refusal(&arrival, rival).in_file(path.display()));
    }
    let Some(rival) = arrival.rival.as_ref().filter(|rival| rival.is_same_pack()) else {
        return install_beside(home, &arrival);
    };
    // Only the editor raises a revision, and its packs have to stay folders.
    let is_own_work = rival.is_folder() && arrival.edition().revision > 0;
    if rival.relation == Relation::Newer && is_own_work {
        let Some(combination) = Combination::plan(&arrival.new, rival) else {
            return install_beside(home, &arrival);
        };
        combination.write()?;
        return switch_on(home, PackInfo::read(&rival.found.open()?), Placed::Combined);
    }
    install_over(home, &arrival, rival)
}

/// As [`install`], but it replaces a newer copy of the pack too, or else another pack of its name.
pub fn install_replacing(home: &Home, path: &Path) -> Result<PackInfo, Problem> {
    let _lock = lock(home)?;
    let arrival = Arrival::open(home, path)?;
    match &arrival.rival {
        Some(rival) => install_over(home, &arrival, rival),
        None => install_beside(home, &arrival),
    }
}

fn refusal(arrival: &Arrival, rival: &Rival) -> Problem {
    let id = &rival.found.id;
    let cause = match (rival.relation, arrival.edition().label(), rival.edition().label()) {
        (Relation::Older, Some(new), Some(old)) => {
            format!("this is {id} {new}, and the newer {old} is installed")
        }
        (Relation::Older, ..) => format!("this is an older copy of {id} than the one that is installed"),
        _ => format!("this differs from the folder {id} in your mods, and is not newer"),
    };
    Problem::error(cause).with_help("`lianlian install --replace` installs it all the same".to_owned())
}

fn install_beside(home: &Home, arrival: &Arrival) -> Result<PackInfo, Problem> {
    let pack = Pack { id: arrival.free_name(home), ..arrival.new.pack.clone() };
    let info = read_if_useful(&pack)?;
    pack.write_zip(&home.mods().join(format!("{}.zip", pack.id)))?;
    let placed = arrival.rival.as_ref().map_or(Placed::New, |rival| Placed::Beside(rival.found.id.clone()));
    switch_on(home, info, placed)
}

fn install_over(home: &Home, arrival: &Arrival, rival: &Rival) -> Result<PackInfo, Problem> {
    let pack = Pack { id: rival.found.id.clone(), ..arrival.new.pack.clone() };
    let info = read_if_useful(&pack)?;
    if rival.relation == Relation::Identical {
        return switch_on(home, info, Placed::AlreadyHere);
    }
    let placed = Placed::Replacing { edition: rival.edition(), dropped: rival.missing_from(&pack) };
    replace_with_zip(home, arrival, rival)?;
    switch_on(home, info, placed)
}

/// Writes the pack that has arrived under its rival's name. If that fails, the rival stays.
pub(super) fn replace_with_zip(home: &Home, arrival: &Arrival, rival: &Rival) -> Result<(), Problem> {
    let old = &rival.found;
    let target =
        if is_zip(&old.path) { old.path.clone() } else { home.mods().join(format!("{}.zip", old.id)) };
    // Writing would follow a link out of `mods/`.
    if storage::is_link(&target) {
        let link = bin::discard(home, &target, Sort::Pack, old.title())?;
        arrival.new.pack.write_zip(&target).inspect_err(|_| drop(link.put_back(home)))?;
    } else if storage::is_file(&target) {
        let copy = bin::keep_copy(home, &target, Sort::Pack, old.title())?;
        arrival.new.pack.write_zip(&target).inspect_err(|_| drop(copy.erase()))?;
    } else {
        arrival.new.pack.write_zip(&target)?;
    }
    let others = arrival.installed.iter().filter(|found| same_name(&found.id, &old.id));
    for other in others.filter(|found| found.path != target) {
        bin::discard(home, &other.path, Sort::Pack, other.title())?;
    }
    Ok(())
}

fn switch_on(home: &Home, info: PackInfo, placed: Placed) -> Result<PackInfo, Problem> {
    remove(&off_switch(home, &info.id)).map(|()| PackInfo { placed, ..info })
}

/// Zips a pack for others to install. Returns it with the files that went in, and those that did not.
pub fn write_pack(home: &Home, path: &Path, target: &Path) -> Result<(PackInfo, Contents), Problem> {
    let pack = pack_with_themes(home, &Pack::open(path)?)?;
    pack.manifest()?;
    let (sent, contents) = outgoing::of_pack(&pack)?;
    let mut info = read_if_useful(&sent)?;
    // What is wrong with a file that was left out is still the author's to know.
    let more = PackInfo::read(&pack).problems.into_iter().filter(|problem| !info.problems.contains(problem));
    info.problems.extend(more.collect::<Vec<_>>());
    sent.write_zip(target).map(|()| (info, contents))
}

/// Moves a pack to the bin, and returns its id. Progress and replays stay.
pub fn uninstall(home: &Home, name: &str) -> Result<String, Problem> {
    let _lock = lock(home)?;
    let found = named(home, name)?;
    if let Some(uid) = found.open().and_then(|pack| pack.manifest()).ok().and_then(|manifest| manifest.uid) {
        FormerNames::note(home, &uid, &found.id)?;
    }
    bin::discard(home, &found.path, Sort::Pack, found.title())?;
    remove(&off_switch(home, &found.id)).map(|()| found.id)
}

fn read_if_useful(pack: &Pack) -> Result<PackInfo, Problem> {
    let info = PackInfo::read(pack);
    match info.problems.iter().find(|problem| problem.is_error()).or(info.problems.first()) {
        Some(problem) if info.is_empty() => Err(problem.clone()),
        _ => Ok(info),
    }
}
