//! The `mods/` folder. An installed pack is one zip there: it is replaced by a single rename, and no
//! name inside it ever becomes a path on the player's disk.

use std::io;
use std::path::{Path, PathBuf};

use super::{PackInfo, same_name};
use crate::content::{Home, Pack, io_problem, is_litter, is_script, write_atomic};
use crate::host::{self, storage};
use crate::problem::{Problem, did_you_mean};

/// Holds an empty file for each pack that is off, so that two games never fight over a list.
const SWITCHED_OFF: &str = ".switched-off";
const MAX_ID_BYTES: usize = 200;

/// A folder, zip or Lua file in `mods/`.
pub(super) struct Mod {
    pub id: String,
    pub enabled: bool,
    path: PathBuf,
    /// Another of the same name that is used instead.
    hidden_by: Option<PathBuf>,
}

impl Mod {
    pub fn open(&self) -> Result<Pack, Problem> {
        let named = |problem: Problem| problem.in_file(self.path.display());
        if let Some(other) = &self.hidden_by {
            let message = format!("this is not used, because {} has the same name", other.display());
            return Err(named(Problem::error(message).with_help("rename or remove one of them".to_owned())));
        }
        refuse_builtin_name(&self.id).map_err(named)?;
        Pack::open(&self.path)
    }
}

/// In the order of their names.
pub(super) fn installed(home: &Home) -> Result<Vec<Mod>, Problem> {
    let listing = match storage::list(&home.mods()) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        other => other
            .map_err(|error| io_problem("cannot read this folder", &error).in_file(home.mods().display()))?,
    };
    let found = listing.into_iter().filter(|path| is_mod(path)).map(|path| {
        let id = Pack::id_of(&path);
        Mod { enabled: !storage::exists(&off_switch(home, &id)), id, path, hidden_by: None }
    });
    let mut found: Vec<_> = found.collect();
    found.sort_by_cached_key(|each| (each.id.to_lowercase(), !is_zip(&each.path), each.path.clone()));
    for namesakes in found.chunk_by_mut(|one, other| same_name(&one.id, &other.id)) {
        let used = namesakes[0].path.clone();
        namesakes[1..].iter_mut().for_each(|each| each.hidden_by = Some(used.clone()));
    }
    Ok(found)
}

/// `lib/` serves the loose scripts beside it.
fn is_mod(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_pack = if storage::is_dir(path) {
        !same_name(&name, "lib")
    } else {
        storage::is_file(path) && is_script(&name)
    };
    !is_litter(&name) && (is_pack || is_zip(path))
}

fn is_zip(path: &Path) -> bool {
    storage::is_file(path) && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

fn off_switch(home: &Home, id: &str) -> PathBuf {
    home.mods().join(SWITCHED_OFF).join(id.to_lowercase())
}

pub fn set_enabled(home: &Home, pack: &str, enabled: bool) -> Result<(), Problem> {
    let switch = off_switch(home, &named(home, pack)?.id);
    if enabled { remove(&switch) } else { write_atomic(switch, "") }
}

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
        // Writing would follow a link out of `mods/`.
        if storage::is_link(&target) {
            info.problems.push(set_aside(&target)?);
        }
        pack.write_zip(&target)?;
        for other in earlier.iter().filter(|each| each.path != target) {
            info.problems.push(set_aside(&other.path).unwrap_or_else(|problem| problem));
        }
    }
    remove(&off_switch(home, &pack.id))?;
    Ok(info)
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

/// The name is only compared, never made into a path.
fn named(home: &Home, name: &str) -> Result<Mod, Problem> {
    let mut all = installed(home)?;
    if let Some(index) = all.iter().position(|each| same_name(&each.id, name)) {
        return Ok(all.remove(index));
    }
    if Pack::is_builtin(name) {
        return Err(Problem::error(format!("the pack `{name}` is built in")));
    }
    let help = did_you_mean(name, all.iter().map(|each| each.id.as_str()));
    Err(Problem::error(format!("no pack `{name}` is installed")).with_help(help))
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

fn refuse_builtin_name(id: &str) -> Result<(), Problem> {
    let problem = Problem::error(format!("a built-in pack is already named `{id}`"));
    if Pack::is_builtin(id) {
        Err(problem.with_help("give this one another name".to_owned()))
    } else {
        Ok(())
    }
}

fn refuse_if_useless(info: &PackInfo) -> Result<(), Problem> {
    info.problems.first().filter(|_| info.is_empty()).cloned().map_or(Ok(()), Err)
}

/// What was put in `mods/` by hand may be someone's only copy, so it is hidden and not deleted.
fn set_aside(path: &Path) -> Result<Problem, Problem> {
    let failed = |error| io_problem("cannot move this out of the way", &error).in_file(path.display());
    let folder = path.with_file_name(format!(".set-aside-{:08x}", host::random() as u32));
    storage::rename(path, &folder.join(path.file_name().unwrap_or_default())).map_err(failed)?;
    let message = format!("this is no longer used, and is kept in {}", folder.display());
    Ok(Problem::warning(message).in_file(path.display()))
}

fn remove(file: &Path) -> Result<(), Problem> {
    match storage::remove_file(file) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(io_problem("cannot remove this", &error).in_file(file.display()))
        }
        _ => Ok(()),
    }
}
