use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::{Outcome, list, print, report};
use crate::content::{BackupZip, Edition, Home};
use crate::library::backup;
use crate::library::catalog::{self, Arrival, PackInfo, Placed};
use crate::library::intake::{self, Expected};
use crate::problem::{Problem, printable};
use crate::text::Language;

/// Adds a pack to your mods, or updates the copy that you have
#[derive(clap::Args)]
pub struct Args {
    /// A zip, a folder or a Lua file. A zip from "Export my data" is imported instead
    path: PathBuf,
    /// Replaces a newer copy of the pack, or another pack of its name, without asking
    #[arg(long)]
    replace: bool,
}

pub fn run(args: Args) -> Outcome {
    intake::require(&args.path, Expected::Installable)?;
    if let Some(zip) = BackupZip::open(&args.path) {
        let imported = backup::import(&Home::locate(), zip)?;
        print(printable(&imported.summary(Language::English)))?;
        return if imported.left_out.is_empty() { Ok(()) } else { Err(imported.left_out.into()) };
    }
    let home = Home::locate();
    let replaces = args.replace || agrees_to_replace(&home, &args.path)?;
    let pack = if replaces { catalog::install_replacing } else { catalog::install }(&home, &args.path)?;
    pack.problems.iter().for_each(report);
    print(printable(&format!("Installed {}: {}.", named(&pack.id, &pack.edition), list::summary(&pack))))?;
    placement(&pack).map_or(Ok(()), |sentence| print(printable(&sentence)))
}

/// Asks only a person at a terminal. For a program, the install then fails and says why.
fn agrees_to_replace(home: &Home, path: &Path) -> Result<bool, Problem> {
    if !io::stdin().is_terminal() {
        return Ok(false);
    }
    let arrival = Arrival::open(home, path)?;
    let Some(rival) = arrival.rival_at_risk() else { return Ok(false) };
    let (new, old) = (arrival.name(), rival.name());
    let (new, old) = (named(new.english(), &arrival.edition()), named(old.english(), &rival.edition()));
    report(printable(&format!("This is {new}, which is not newer than your {old}. Replace yours? [y/N]")));
    let mut answer = String::new();
    Ok(io::stdin().read_line(&mut answer).is_ok()
        && ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

fn named(name: &str, edition: &Edition) -> String {
    edition.label().map_or_else(|| name.to_owned(), |label| format!("{name} {label}"))
}

fn placement(pack: &PackInfo) -> Option<String> {
    Some(match &pack.placed {
        Placed::New => return None,
        Placed::AlreadyHere => "You had this very copy already.".into(),
        Placed::Combined => "What was new in it was added to your own folder of this pack.".into(),
        Placed::Beside(other) => {
            format!("It is kept beside {other}. `--replace` would have replaced that pack.")
        }
        Placed::Replacing { edition, dropped } if dropped.is_empty() => {
            format!("It replaced the earlier {}.", named(&pack.id, edition))
        }
        Placed::Replacing { edition, dropped } => {
            format!(
                "It replaced the earlier {}, which also had {}.",
                named(&pack.id, edition),
                dropped.join(", ")
            )
        }
    })
}
