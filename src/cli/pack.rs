use std::path::PathBuf;

use super::overwrite::{refuse_same_file, with_backup};
use super::{Outcome, list, print, report};
use crate::content::Home;
use crate::library::catalog;
use crate::problem::printable;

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
    refuse_same_file(&args.folder, &args.output)?;
    let (pack, contents) =
        with_backup(&args.output, || catalog::write_pack(&Home::locate(), &args.folder, &args.output))?;
    pack.problems.iter().for_each(report);
    let is_output =
        |path: &&String| args.folder.join(path).canonicalize().ok() == args.output.canonicalize().ok();
    for path in contents.left_out.iter().filter(|path| !is_output(path)) {
        report(printable(&format!("note: left out {path}, which the pack cannot use")));
    }
    print(format_args!("Wrote {}: {}.", args.output.display(), list::summary(&pack)))
}
