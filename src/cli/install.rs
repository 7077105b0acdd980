use std::path::PathBuf;

use super::{Outcome, list, print, report};
use crate::content::{BackupZip, Home};
use crate::library::{backup, catalog};
use crate::problem::printable;

/// Adds a pack to your mods, in place of any of the same name
#[derive(clap::Args)]
pub struct Args {
    /// A zip, a folder or a Lua file. A zip from "Export my data" is imported instead
    path: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    if let Some(zip) = BackupZip::open(&args.path) {
        backup::import(&Home::locate(), zip)?.iter().for_each(report);
        return print("Imported the progress, settings, replays and packs in this zip.");
    }
    let pack = catalog::install(&Home::locate(), &args.path)?;
    pack.problems.iter().for_each(report);
    let named = |version: &Option<String>| match version {
        Some(version) => format!("{} {version}", pack.id),
        None => pack.id.clone(),
    };
    print(printable(&format!("Installed {}: {}.", named(&pack.version), list::summary(&pack))))?;
    let Some(old) = &pack.replaced else { return Ok(()) };
    let mut sentence = format!("It replaced the earlier {}", named(&old.version));
    if !old.dropped.is_empty() {
        sentence += &format!(", which also had {}", old.dropped.join(", "));
    }
    print(printable(&format!("{sentence}.")))
}
