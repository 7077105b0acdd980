use super::{Outcome, print};
use crate::content::Home;
use crate::library::catalog;
use crate::problem::printable;

/// Moves a pack from your mods to the bin; its replays and your progress stay
#[derive(clap::Args)]
pub struct Args {
    /// The pack, as `list` names it
    name: String,
}

pub fn run(args: Args) -> Outcome {
    let id = catalog::uninstall(&Home::locate(), &args.name)?;
    print(format_args!("Uninstalled {}.", printable(&id)))
}
