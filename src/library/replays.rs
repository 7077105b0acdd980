//! The player's replays as a list. Listing opens no replay, and a summary runs no script.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::content::{Home, SavedFile, io_problem, read_text};
use crate::host::storage::{self, Kind};
use crate::problem::Problem;
use crate::replay::{Ending, MAX_REPLAY_BYTES, Player, Replay, share};
use crate::rules::{Board, Millis, Side, Status};
use crate::text::Text;

const FAVOURITES_FORMAT: u32 = 1;

/// Whether a file that was found in a folder is meant to hold a game. Only a `.txt`, which may as
/// well be a note, is opened to tell.
pub fn is_record(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let holds_code = || {
        storage::is_file(path)
            && read_text(path, MAX_REPLAY_BYTES, "replay").is_ok_and(|text| share::unpack(&text).is_some())
    };
    !file_name(path).starts_with('.')
        && (["ron", "psq", "sgf", "lib"].iter().any(|known| extension == *known)
            || (extension == "txt" && holds_code()))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub path: PathBuf,
    pub modified: Timestamp,
    pub favourite: bool,
}

#[derive(Clone, Debug)]
pub struct Library {
    home: Home,
    /// The last saved first.
    pub rows: Vec<Row>,
    /// Why the favourites could not be read.
    pub trouble: Option<Problem>,
}

impl Library {
    pub fn scan(home: &Home) -> Self {
        let (favourites, trouble): (Favourites, _) = favourites_file(home).load();
        let row = |(modified, path): (_, PathBuf)| Row {
            favourite: favourites.files.contains(&file_name(&path)),
            path,
            modified,
        };
        let mut found: Vec<_> = records(home).collect();
        found.sort_unstable_by(|one, other| other.cmp(one));
        Self { home: home.clone(), rows: found.into_iter().map(row).collect(), trouble }
    }

    /// Reads the file again first, so that what another window has marked is kept.
    pub fn set_favourite(&mut self, path: &Path, favourite: bool) -> Result<(), Problem> {
        favourites_file(&self.home).update(|saved: &mut Favourites| {
            let name = file_name(path);
            saved.files.remove(&name);
            saved.files.extend(favourite.then_some(name));
        })?;
        self.rows.iter_mut().filter(|row| row.path == path).for_each(|row| row.favourite = favourite);
        Ok(())
    }

    /// Removes the file and its row.
    pub fn delete(&mut self, path: &Path) -> Result<(), Problem> {
        if let Some(error) =
            storage::remove_file(path).err().filter(|error| error.kind() != ErrorKind::NotFound)
        {
            return Err(io_problem("cannot delete this replay", &error).in_file(path.display()));
        }
        // The replay is gone either way, and a mark that outlives it does no harm.
        let _ = self.set_favourite(path, false);
        self.rows.retain(|row| row.path != path);
        Ok(())
    }
}

/// Each replay file, with the time at which it was last saved.
pub(super) fn records(home: &Home) -> impl Iterator<Item = (Timestamp, PathBuf)> {
    let paths = storage::list(&home.replays()).into_iter().flatten();
    paths.filter(|path| is_record(path)).filter_map(|path| {
        let facts = storage::metadata(&path).ok().filter(|found| found.kind == Kind::File)?;
        Some((facts.modified, path))
    })
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Favourites {
    format: u32,
    files: BTreeSet<String>,
}

impl Default for Favourites {
    fn default() -> Self {
        Self { format: FAVOURITES_FORMAT, files: BTreeSet::new() }
    }
}

/// Adds another copy of the favourites file to the player's.
pub(super) fn merge_favourites(home: &Home, bytes: &[u8]) -> Result<(), Problem> {
    let file = favourites_file(home);
    let theirs: Favourites = file.parse(bytes)?;
    file.update(|ours: &mut Favourites| ours.files.extend(theirs.files))
}

fn favourites_file(home: &Home) -> SavedFile {
    SavedFile { path: home.file("favourites.ron"), format: FAVOURITES_FORMAT }
}

/// What a row shows, as the file tells it: nothing is verified.
#[derive(Clone, Debug)]
pub struct Summary {
    pub name: Text,
    pub level_id: String,
    pub game: String,
    /// Where one person played a program, this is from the person's side, and there is no `winner`.
    pub status: Status,
    pub winner: Option<Side>,
    pub score: i64,
    /// Unix seconds.
    pub date: i64,
    pub duration: Millis,
    pub assisted: bool,
    pub players: [Player; 2],
    /// Their ids.
    pub modifiers: Vec<String>,
    /// For a thumbnail: the first board or the last, whichever is fuller.
    pub board: Board,
}

impl Summary {
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Problem> {
        Replay::open(path, None).map(|(replay, _)| Self::of(&replay))
    }

    pub fn of(replay: &Replay) -> Self {
        let Ending { status, winner, first_is_white, .. } = replay.result;
        let people = replay.players.each_ref().map(|player| *player == Player::Human);
        let (status, winner) = match winner {
            Some(side) if people[0] != people[1] => {
                let seat = usize::from((side == Side::White) != first_is_white);
                (if people[seat] { Status::Won } else { Status::Lost }, None)
            }
            _ => (status, winner),
        };
        let boards = [&replay.result.board, &replay.board];
        Self {
            assisted: replay.is_assisted(),
            board: boards[usize::from(boards[1].tiles().count() >= boards[0].tiles().count())].clone(),
            modifiers: replay.bundle.modifiers.iter().map(|script| script.id.clone()).collect(),
            name: replay.name.clone(),
            level_id: replay.bundle.level.id.clone(),
            game: replay.game.clone(),
            status,
            winner,
            score: replay.result.score,
            date: replay.date,
            duration: replay.clock,
            players: replay.players.clone(),
        }
    }
}
