use std::path::PathBuf;

use super::{Outcome, list, print, report};
use crate::library::catalog;

/// Zips a folder of levels, modifiers and themes for others to install
#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "ZIP")]
    output: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    let pack = catalog::write_pack(&args.folder, &args.output)?;
    pack.problems.iter().for_each(report);
    print(format_args!("Wrote {}: {}.", args.output.display(), list::summary(&pack)))
}
