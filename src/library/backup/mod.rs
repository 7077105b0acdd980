//! Moving a player's data between browsers and desktops. An import adds to what is here, and takes
//! nothing away but the settings.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::catalog::SWITCHED_OFF;
use super::mending::mend;
use super::merging::{Merger, holds};
use super::progress::Progress;
use super::settings::Settings;
use crate::content::{BackupZip, Home, io_problem, is_litter};
use crate::host::{self, Task, storage};
use crate::problem::Problem;

/// Saves everything of the player's as a zip among their exports, and gives its path.
#[derive(Serialize, Deserialize)]
pub struct ExportData {
    home: PathBuf,
    folder: PathBuf,
}

impl ExportData {
    pub fn of(home: &Home) -> Self {
        Self { home: home.file(""), folder: home.file("exports") }
    }

    pub fn into_folder(self, folder: PathBuf) -> Self {
        Self { folder, ..self }
    }
}

impl Task for ExportData {
    type Output = Result<PathBuf, String>;

    fn run(self, _: &AtomicBool) -> Self::Output {
        export_into(&Home::at(self.home), &self.folder).map_err(|problem| problem.one_line())
    }
}

fn export_into(home: &Home, folder: &Path) -> Result<PathBuf, Problem> {
    let today = host::local_time(host::now().as_second()).strftime("%Y-%m-%d-%H%M%S");
    let target = folder.join(format!("lianlian-data-{today}.zip"));
    BackupZip::write(&target, &home.file(""), &kept_files(home)?)?;
    Ok(target)
}

/// By their names within the folder. The oldest is first, so that an import keeps the order of the replays.
fn kept_files(home: &Home) -> Result<Vec<String>, Problem> {
    let mut files = Vec::new();
    let mut folders = Vec::from_iter(storage::exists(&home.file("")).then(String::new));
    while let Some(prefix) = folders.pop() {
        let folder = home.file(&prefix);
        let unreadable = |error| io_problem("cannot read this folder", &error).in_file(folder.display());
        for path in storage::list(&folder).map_err(unreadable)? {
            let name = format!("{prefix}{}", path.file_name().unwrap_or_default().to_string_lossy());
            if !is_kept(&name) || storage::is_link(&path) {
                continue;
            }
            let found = storage::metadata(&path).map_err(unreadable)?;
            if found.kind == storage::Kind::Folder {
                folders.push(name + "/");
            } else if found.kind == storage::Kind::File {
                files.push((found.modified, name));
            }
        }
    }
    files.sort();
    Ok(files.into_iter().map(|(_, name)| name).collect())
}

/// Exports can be made again, and hidden files are locks and leftovers.
fn is_kept(name: &str) -> bool {
    name.split('/').next() != Some("exports")
        && name.split('/').all(|part| part == SWITCHED_OFF || !is_litter(part))
}

/// Adds an export to the player's data, and returns what had to be left out.
pub fn import(home: &Home, mut zip: BackupZip) -> Result<Vec<Problem>, Problem> {
    super::migration::update_export(&mut zip)?;
    let installed = BTreeSet::from_iter(storage::list(&home.mods()).unwrap_or_default());
    let (mut left_out, mut merger, mut names) = (Vec::new(), Merger::new(home), zip.names()?);
    names.sort_by_key(|name| !name.starts_with("replays/"));
    for name in names.into_iter().filter(|name| is_kept(name)) {
        let path = home.file(&name);
        let is_of_installed_pack =
            !name.contains(SWITCHED_OFF) && path.ancestors().any(|above| installed.contains(above));
        let imported = zip.read(&name).and_then(|bytes| {
            if name == "settings.ron" {
                Settings::take_copy(home, &bytes)
            } else if is_of_installed_pack && !holds(&path, &bytes) {
                Err(Problem::warning("another version of this pack is installed, and was kept")
                    .in_file(&name))
            } else {
                merger.merge(&path, &bytes)
            }
        });
        left_out.extend(imported.err().map(|problem| problem.in_file(&name)));
    }
    left_out.extend(mend(home).err());
    Ok(left_out)
}

/// Adds another copy of one of the player's files to the one at `path`. A replay that holds all of the
/// other replaces it. Progress and favourites are merged. Two versions of anything else are both
/// kept, except of settings and packs, where the one at `path` stays.
pub fn merge_file(home: &Home, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    if path.starts_with(home.mods()) && storage::exists(path) {
        return Ok(());
    }
    Merger::new(home).merge(path, bytes)?;
    Progress::relink(home)
}
