//! The `mods/` folder: what is in it, and what is switched off.

use std::io;
use std::path::{Path, PathBuf};

use super::names::same_name;
use crate::content::{Home, Pack, io_problem, is_litter, is_script, write_atomic};
use crate::host;
use crate::host::storage::{self, Lock};
use crate::problem::{Problem, did_you_mean};
use crate::text::Text;

/// Holds an empty file for each pack that is off, so that two games never fight over a list.
pub const SWITCHED_OFF: &str = ".switched-off";

/// A folder, zip or Lua file in `mods/`.
#[derive(Clone)]
pub(super) struct Mod {
    pub id: String,
    pub enabled: bool,
    pub path: PathBuf,
    /// Another of the same name that is used instead.
    hidden_by: Option<PathBuf>,
}

impl Mod {
    pub fn is_hidden(&self) -> bool {
        self.hidden_by.is_some()
    }

    /// What players know it by.
    pub fn title(&self) -> Text {
        let title = Pack::open(&self.path).and_then(|pack| Ok(pack.title(&pack.manifest()?)));
        title.unwrap_or_else(|_| self.id.as_str().into())
    }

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
    let found = listing.into_iter().filter(|path| is_pack(path)).map(|path| {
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

/// The built-in packs, without any whose name an installed pack has taken.
pub(super) fn builtins_beside(installed: &[Mod]) -> Vec<Pack> {
    let mut packs = Pack::builtins();
    packs.retain(|pack| !(pack.gives_way() && installed.iter().any(|found| same_name(&found.id, &pack.id))));
    packs
}

/// Whether this would count as a pack in `mods/`. There, `lib/` serves the loose scripts beside it.
pub fn is_pack(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_unzipped = if storage::is_dir(path) {
        !same_name(&name, "lib")
    } else {
        storage::is_file(path) && is_script(&name)
    };
    !is_litter(&name) && (is_unzipped || is_zip(path))
}

pub(super) fn is_zip(path: &Path) -> bool {
    storage::is_file(path) && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Keeps other games from adding or removing a pack until it is dropped.
pub(super) fn lock(home: &Home) -> Result<Lock, Problem> {
    storage::lock(&home.file(".mods-lock"))
        .map_err(|error| io_problem("cannot write to this folder", &error).in_file(home.mods().display()))
}

/// Makes the folder `mods/<id>`, and returns its path. It is written under a hidden name first, so that
/// half a pack is never listed.
pub(super) fn write_folder<'a>(
    home: &Home,
    id: &str,
    mut files: impl Iterator<Item = Result<(&'a str, Vec<u8>), Problem>>,
) -> Result<PathBuf, Problem> {
    let (draft, folder) =
        (home.mods().join(format!(".copying-{:08x}", host::random() as u32)), home.mods().join(id));
    let failed = |error| io_problem("cannot make this folder", &error).in_file(folder.display());
    files
        .try_for_each(|file| file.and_then(|(path, bytes)| write_atomic(draft.join(path), bytes)))
        .and_then(|()| storage::rename(&draft, &folder).map_err(failed))
        .inspect_err(|_| drop(storage::remove_folder(&draft)))?;
    Ok(folder)
}

pub(super) fn off_switch(home: &Home, id: &str) -> PathBuf {
    home.mods().join(SWITCHED_OFF).join(id.to_lowercase())
}

pub fn set_enabled(home: &Home, pack: &str, enabled: bool) -> Result<(), Problem> {
    let switch = off_switch(home, &named(home, pack)?.id);
    if enabled { remove(&switch) } else { write_atomic(switch, "") }
}

/// The name is only compared, never made into a path.
pub(super) fn named(home: &Home, name: &str) -> Result<Mod, Problem> {
    let mut all = installed(home)?;
    if let Some(index) = all.iter().position(|each| same_name(&each.id, name)) {
        return Ok(all.remove(index));
    }
    if Pack::builtins().iter().any(|pack| same_name(&pack.id, name)) {
        return Err(Problem::error(format!("the pack `{name}` is built in")));
    }
    let help = did_you_mean(name, all.iter().map(|each| each.id.as_str()));
    Err(Problem::error(format!("no pack `{name}` is installed")).with_help(help))
}

pub(super) fn refuse_builtin_name(id: &str) -> Result<(), Problem> {
    let problem = Problem::error(format!("a built-in pack is already named `{id}`"));
    if Pack::is_reserved(id) {
        Err(problem.with_help("give this one another name".to_owned()))
    } else {
        Ok(())
    }
}

pub(super) fn remove(file: &Path) -> Result<(), Problem> {
    match storage::remove_file(file) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(io_problem("cannot remove this", &error).in_file(file.display()))
        }
        _ => Ok(()),
    }
}
