use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::{Failure, Outcome, list, print, report, short_link};
use crate::content::{BackupZip, Edition, Home};
use crate::editor::sharing::Parcel;
use crate::library::catalog::{self, Arrival, PackInfo, Placed};
use crate::library::intake::{self, Expected};
use crate::library::{backup, following};
use crate::problem::{Problem, printable};
use crate::remote::gallery;
use crate::replay::Reading;
use crate::text::Language;
use crate::wire::gallery::Kind;
use crate::wire::{Link, Target};

/// Adds a pack to your mods, or updates the copy that you have
#[derive(clap::Args)]
pub struct Args {
    /// A zip, a folder, a Lua file or a link. A zip from "Export my data" is imported instead
    path: PathBuf,
    /// Replaces a newer copy of the pack, or another pack of its name, without asking
    #[arg(long)]
    replace: bool,
}

pub fn run(args: Args) -> Outcome {
    if let Some(link) = short_link::in_place_of_file(&args.path) {
        return tell_of(&install_link(&link, args.replace)?);
    }
    intake::require(&args.path, Expected::Installable)?;
    if let Some(zip) = BackupZip::open(&args.path) {
        let imported = backup::import(&Home::locate(), zip)?;
        print(printable(&imported.summary(Language::English)))?;
        return if imported.left_out.is_empty() { Ok(()) } else { Err(imported.left_out.into()) };
    }
    let home = Home::locate();
    let replaces = args.replace || agrees_to_replace(&home, &args.path)?;
    let pack = if replaces { catalog::install_replacing } else { catalog::install }(&home, &args.path)?;
    tell_of(&pack)
}

/// Of a replay or a room, it is the level that is installed.
fn install_link(link: &Link, replace: bool) -> Result<PackInfo, Failure> {
    let (home, folder) = (Home::locate(), tempfile::tempdir()?);
    let card = (link.target == Target::Shared).then(|| gallery::card(link).send()).transpose()?;
    let parcel = match card.as_ref().filter(|card| card.kind == Kind::Pack) {
        Some(card) => Parcel::received(&card.about.stem, gallery::file(link, Some(card.version)).send()?),
        None => {
            let (replay, _) =
                short_link::replay_at(link)?.into_games(Expected::Game)?.open(0, Reading::default())?;
            let level = &replay.carried().level;
            Parcel::of_level(level, replay.name.english(), None)?
        }
    };
    let path = parcel.write_in(folder.path())?;
    let replaces = replace || !following::is_update(&home, link, &path) && agrees_to_replace(&home, &path)?;
    Ok(match card {
        Some(card) => following::install(&home, link, &card, &path, replaces)?,
        None if replaces => catalog::install_replacing(&home, &path)?,
        None => catalog::install(&home, &path)?,
    })
}

fn tell_of(pack: &PackInfo) -> Outcome {
    pack.problems.iter().for_each(report);
    print(printable(&format!("Installed {}: {}.", named(&pack.id, &pack.edition), list::summary(pack))))?;
    placement(pack).map_or(Ok(()), |sentence| print(printable(&sentence)))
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
