//! Putting packs into `mods/` and taking them out. An installed pack is one zip there: it is replaced by
//! a single rename, and no name inside it ever becomes a path on the player's disk.

use std::collections::HashSet;
use std::path::Path;

use super::info::{PackInfo, Replaced};
use super::mods::{Mod, installed, is_zip, named, off_switch, refuse_builtin_name, remove};
use super::names::same_name;
use crate::content::{Home, Pack, io_problem, is_litter};
use crate::host::{self, storage};
use crate::problem::Problem;

const MAX_ID_BYTES: usize = 200;

/// Copies in a folder, zip or Lua file, in place of any pack of that name, and switches it on.
/// Broken files in it are among the problems of the result.
pub fn install(home: &Home, path: &Path) -> Result<PackInfo, Problem> {
    let pack = open_to_install(path)?;
    let mut info = PackInfo::read(&pack);
    refuse_if_useless(&info)?;
    let mut earlier = installed(home)?;
    earlier.retain(|each| same_name(&each.id, &pack.id));
    let source = storage::canonicalize(path).ok();
    if earlier.first().is_none_or(|used| storage::canonicalize(&used.path).ok() != source) {
        let target = earlier.iter().map(|each| each.path.clone()).find(|path| is_zip(path));
        let target = target.unwrap_or_else(|| home.mods().join(format!("{}.zip", pack.id)));
        let replaced = earlier.first().map(|used| replaced_by(&pack, used));
        // Writing would follow a link out of `mods/`.
        if storage::is_link(&target) {
            info.problems.push(set_aside(&target)?);
        }
        pack.write_zip(&target)?;
        info.replaced = replaced;
        for other in earlier.iter().filter(|each| each.path != target) {
            info.problems.push(set_aside(&other.path).unwrap_or_else(|problem| problem));
        }
    }
    remove(&off_switch(home, &pack.id))?;
    Ok(info)
}

fn replaced_by(new: &Pack, old: &Mod) -> Replaced {
    let Ok(old) = old.open() else { return Replaced::default() };
    let kept: HashSet<_> = new.scripts().iter().map(|file| file.id.to_lowercase()).collect();
    let ids = old.scripts().into_iter().map(|file| file.id);
    Replaced {
        version: old.manifest().ok().and_then(|manifest| manifest.version),
        dropped: ids.filter(|id| !kept.contains(&id.to_lowercase())).collect(),
    }
}

/// Zips a pack for others to install.
pub fn write_pack(path: &Path, target: &Path) -> Result<PackInfo, Problem> {
    let pack = Pack::open(path)?;
    pack.manifest()?;
    let info = PackInfo::read(&pack);
    refuse_if_useless(&info)?;
    pack.write_zip(target).map(|()| info)
}

/// Takes a pack out of `mods/`, and returns its id. Progress and replays stay. So does a folder or Lua
/// file, out of sight, and the warning says where.
pub fn uninstall(home: &Home, name: &str) -> Result<(String, Option<Problem>), Problem> {
    let Mod { id, path, .. } = named(home, name)?;
    let is_a_copy = is_zip(&path) || storage::is_link(&path);
    let kept = if is_a_copy { remove(&path).map(|()| None) } else { set_aside(&path).map(Some) }?;
    remove(&off_switch(home, &id)).map(|()| (id, kept))
}

fn open_to_install(path: &Path) -> Result<Pack, Problem> {
    let pack = Pack::open(path)?;
    let id = pack.manifest()?.id.unwrap_or_else(|| pack.id.clone());
    let is_reserved = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    if id.trim().is_empty() || id.len() > MAX_ID_BYTES || id.contains(is_reserved) || is_litter(&id) {
        let help = r#"a name does not start with a dot, and has none of / \ : * ? " < > |"#.to_owned();
        return Err(Problem::error(format!("a pack cannot be named `{id}`"))
            .in_file(path.display())
            .with_help(help));
    }
    refuse_builtin_name(&id).map_err(|problem| problem.in_file(path.display()))?;
    Ok(Pack { id, ..pack })
}

fn refuse_if_useless(info: &PackInfo) -> Result<(), Problem> {
    match info.problems.iter().find(|problem| problem.is_error()).or(info.problems.first()) {
        Some(problem) if info.is_empty() => Err(problem.clone()),
        _ => Ok(()),
    }
}

/// What was put in `mods/` by hand may be someone's only copy, so it is hidden and not deleted.
fn set_aside(path: &Path) -> Result<Problem, Problem> {
    let failed = |error| io_problem("cannot move this out of the way", &error).in_file(path.display());
    let folder = path.with_file_name(format!(".set-aside-{:08x}", host::random() as u32));
    storage::rename(path, &folder.join(path.file_name().unwrap_or_default())).map_err(failed)?;
    let message = format!("this is no longer used, and is kept in {}", folder.display());
    Ok(Problem::warning(message).in_file(path.display()))
}
