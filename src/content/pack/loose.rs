//! A script that is named by its path.

use std::path::{Path, PathBuf};

use super::{LIB, MANIFEST_NAME, MANIFEST_REACH, requires, script_stem};
use crate::content::{Files, MAX_SCRIPT_BYTES, Script, read_text};
use crate::host::storage;
use crate::problem::Problem;

impl Script {
    /// Reads a level or modifier with what it requires from its pack's `lib/`.
    pub fn from_file(path: &Path) -> Result<Self, Problem> {
        let source = read_text(path, MAX_SCRIPT_BYTES, "script")?;
        let modules = requires::gather(&source, || lib_of(path).map(Files::open).transpose());
        let modules = modules.map_err(|problem| problem.in_file(path.display()))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let id = script_stem(&name).unwrap_or(&name).to_owned();
        Ok(Self { id, source, modules, media: Default::default(), origin: Some(path.display().to_string()) })
    }

    /// What to watch for edits: its file and `lib/`. Nobody edits inside a zip, and a game goes on as
    /// it was when its pack is installed again.
    pub fn disk_paths(&self) -> Vec<PathBuf> {
        let is_loose = |origin: &&Path| !origin.ancestors().skip(1).any(storage::is_file);
        let Some(origin) = self.origin.as_deref().map(Path::new).filter(is_loose) else { return Vec::new() };
        vec![origin.into(), lib_of(origin).unwrap_or_else(|| pack_around(origin).join(LIB))]
    }
}

/// The root of the pack that a script file is in: the nearest folder with a manifest, else its own
/// folder, or the one above if its own only sorts the pack's files.
pub fn pack_around(script: &Path) -> PathBuf {
    let folder = script.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let whole = storage::canonicalize(folder).unwrap_or_else(|_| folder.into());
    let sorts = |name: &str| ["levels", "modifiers"].iter().any(|known| name.eq_ignore_ascii_case(known));
    let only_sorts = whole.file_name().is_some_and(|name| sorts(&name.to_string_lossy()));
    let height =
        whole.ancestors().take(MANIFEST_REACH).position(|above| child(above, MANIFEST_NAME).is_some());
    match height.unwrap_or_else(|| usize::from(only_sorts && child(folder, LIB).is_none())) {
        0 => folder.into(),
        height => whole.ancestors().nth(height).unwrap_or(folder).into(),
    }
}

fn lib_of(script: &Path) -> Option<PathBuf> {
    child(&pack_around(script), LIB).filter(|lib| storage::is_dir(lib) && !storage::is_link(lib))
}

fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut children = storage::list(folder).ok()?.into_iter();
    children.find(|child| child.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name)))
}
