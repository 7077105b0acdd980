//! Saving everything of the player's as one zip.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::is_kept;
use crate::content::{BackupZip, Home, io_problem};
use crate::host::storage::{self, Kind};
use crate::host::{self, Task};
use crate::library::bin;
use crate::problem::Problem;

/// Links are followed as far down as the game follows them: to a pack or a replay, but not inside a pack.
const LINK_DEPTH: usize = 2;

/// Writes the zip among the player's exports.
#[derive(Serialize, Deserialize)]
pub struct ExportData {
    home: PathBuf,
    folder: PathBuf,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Exported {
    pub file: PathBuf,
    /// Links that lead nowhere or lie inside a pack, and files whose names other systems refuse.
    pub left_out: Vec<String>,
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
    type Output = Result<Exported, String>;

    fn run(self, _: &AtomicBool) -> Self::Output {
        export_into(&Home::at(self.home), &self.folder).map_err(|problem| problem.one_line())
    }
}

pub fn export_into(home: &Home, folder: &Path) -> Result<Exported, Problem> {
    bin::gather(home);
    let mut listing = Listing::default();
    if storage::exists(&home.file("")) {
        listing.add_folder(home, "")?;
    }
    // The oldest is first, so that after an import Continue offers the same game.
    listing.files.sort();
    let names: Vec<_> = listing.files.into_iter().map(|(_, name)| name).collect();
    let now = host::local_time(host::now().as_second()).strftime("%Y-%m-%d-%H%M%S");
    let file = folder.join(format!("lianlian-data-{now}.zip"));
    BackupZip::write(&file, &home.file(""), &names)?;
    Ok(Exported { file, left_out: listing.left_out })
}

/// By their names within the player's folder.
#[derive(Default)]
struct Listing {
    files: Vec<(Timestamp, String)>,
    left_out: Vec<String>,
}

impl Listing {
    fn add_folder(&mut self, home: &Home, prefix: &str) -> Result<(), Problem> {
        let folder = home.file(prefix);
        let unreadable = |error| io_problem("cannot read this folder", &error).in_file(folder.display());
        for path in storage::list(&folder).map_err(unreadable)? {
            let own_name = path.file_name().unwrap_or_default();
            let name = format!("{prefix}{}", own_name.to_string_lossy());
            let is_link = storage::is_link(&path);
            // A link in the bin is all that is left of an uninstalled pack that lives elsewhere.
            if !is_kept(&name) || is_link && name.starts_with("bin/") {
                continue;
            }
            let can_travel = own_name.to_str().is_some_and(|own| !own.contains(['\\', ':']))
                && (!is_link || name.split('/').count() <= LINK_DEPTH);
            match storage::metadata(&path).ok().filter(|_| can_travel) {
                Some(found) if found.kind == Kind::Folder => self.add_folder(home, &(name + "/"))?,
                Some(found) if found.kind == Kind::File => self.files.push((found.modified, name)),
                _ => self.left_out.push(name),
            }
        }
        Ok(())
    }
}
