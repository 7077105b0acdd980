use std::path::PathBuf;

use super::{Outcome, list, print, report};
use crate::content::Home;
use crate::library::catalog;
use crate::problem::printable;

/// Adds a pack to your mods, in place of any of the same name
#[derive(clap::Args)]
pub struct Args {
    /// A zip, a folder or a Lua file
    path: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    let pack = catalog::install(&Home::locate(), &args.path)?;
    pack.problems.iter().for_each(report);
    print(format_args!("Installed {}: {}.", printable(&pack.id), list::summary(&pack)))
}
