//! `share`: a short link for a replay, a level or a pack, or a replay for a table.

use std::path::{Path, PathBuf};

use super::game_argument::{GameNumber, games_in, sort_of_typed};
use super::options::ServerOption;
use super::{Failure, Outcome, print, report, short_link};
use crate::content::{Home, Pack, Script};
use crate::editor::sharing::{Parcel, opening_of};
use crate::library::intake::{FileKind, Incoming};
use crate::library::settings::Settings;
use crate::library::{catalog, keys};
use crate::outgoing::Contents;
use crate::problem::printable;
use crate::remote::gallery::Upload;
use crate::replay::{Reading, Replay};

/// Stores a replay, a level or a pack on a server and prints its short link, or enters a replay for a level's scores
#[derive(clap::Args)]
pub struct Args {
    /// A replay, a share code, a Lua level, or a pack's folder or zip
    file: PathBuf,
    #[command(flatten)]
    server: ServerOption,
    /// Enters the replay in the table of this link, or of SERVER/daily
    #[arg(long, value_name = "LINK")]
    to: Option<String>,
    /// The name in the table [default: the one in your settings]
    #[arg(long, value_name = "N", requires = "to", allow_hyphen_values = true)]
    name: Option<String>,
    #[command(flatten)]
    game: GameNumber,
}

pub fn run(args: Args) -> Outcome {
    let home = Home::locate();
    if let Some(to) = &args.to {
        return enter(&args, to, &home);
    }
    let (server, upload) = (args.server.required()?, upload_of(&args, &home)?);
    let link = server.short_link(&keys::signer(&home, server.clone())?.upload(&upload).send()?.id);
    print(&link)?;
    report(format_args!("Only those who have the link can find it. `lianlian take-down {link}` removes it."));
    Ok(())
}

fn upload_of(args: &Args, home: &Home) -> Result<Upload, Failure> {
    let is_typed = sort_of_typed(&args.file).is_some() || short_link::in_place_of_file(&args.file).is_some();
    match (!is_typed).then(|| Incoming::read(&args.file)).transpose()?.map(|incoming| incoming.kind) {
        Some(FileKind::Script) => {
            let opening =
                opening_of(&catalog::with_theme(home, &Script::from_file(&args.file)?.into()).level)?;
            note_left_out(&Contents::of_game(&opening.bundle));
            Ok(Upload::level(&opening))
        }
        Some(FileKind::Folder | FileKind::Pack | FileKind::Theme) => {
            let parcel = parcel_at(&args.file)?;
            Ok(Upload::pack(parcel.stem(), parcel.zip()))
        }
        _ => {
            let replay = catalog::with_own_media(home, &replay_in(args)?);
            let replay = catalog::replay_with_theme(home, &replay).ready_to_play_on();
            note_left_out(&Contents::of_game(&replay.bundle));
            Ok(Upload::replay(&replay))
        }
    }
}

/// It is verified here first, where an error can point at the line of the player's own file.
fn replay_in(args: &Args) -> Result<Replay, Failure> {
    let replay = args.game.open(&games_in(&args.file)?, Reading::default())?;
    replay.check()?;
    Ok(replay)
}

pub fn parcel_at(path: &Path) -> Result<Parcel, Failure> {
    let pack = catalog::pack_with_themes(&Home::locate(), &Pack::open(path)?)?;
    let parcel = Parcel::of(pack.id.clone(), &pack)?;
    note_left_out(&parcel.contents);
    Ok(parcel)
}

fn note_left_out(contents: &Contents) {
    for path in &contents.left_out {
        report(printable(&format!("note: left out {path}")));
    }
}

fn enter(args: &Args, to: &str, home: &Home) -> Outcome {
    let board = short_link::scoreboard(to)?;
    let name = args.name.clone().or(Settings::load(home).0.name).filter(|name| !name.trim().is_empty());
    let name = name.ok_or_else(|| Failure::Usage("give a name for the table with `--name N`".into()))?;
    let replay = replay_in(args)?;
    let entered = keys::signer(home, board.server.clone())?.enter(&board, &replay, &name, false).send()?;
    print(board.server.short_link(&entered.replay))?;
    let among = if entered.assisted { " among the assisted games" } else { "" };
    report(format_args!("Entered in place {}{among}.", entered.place));
    Ok(())
}
