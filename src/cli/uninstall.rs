use super::{Outcome, print, report};
use crate::content::Home;
use crate::library::catalog;
use crate::problem::printable;

/// Removes a pack from your mods; its replays and your progress stay
#[derive(clap::Args)]
pub struct Args {
    /// The pack, as `list` names it
    name: String,
}

pub fn run(args: Args) -> Outcome {
    let (id, kept) = catalog::uninstall(&Home::locate(), &args.name)?;
    kept.iter().for_each(report);
    print(format_args!("Uninstalled {}.", printable(&id)))
}
