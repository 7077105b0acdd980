//! The player's replays as a list. Listing reads only the date of each, and a summary runs no script.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::bin::{self, Sort};
use super::favourites;
use super::mending::keep_favourite_scratch;
use super::progress::Progress;
use crate::content::{Home, read_text};
use crate::host::storage::{self, Kind};
use crate::model::{Board, Millis, Player, Status};
use crate::problem::Problem;
use crate::replay::{CodeOf, Ending, MAX_REPLAY_BYTES, Occupant, Replay, Store, file_name};
use crate::text::Text;

/// Only the name of the level comes before the date.
const DATE_WITHIN_BYTES: u64 = 4096;

/// Whether a file that was found in a folder is meant to hold a game. Only a `.txt`, which may as
/// well be a note, is opened to tell.
pub fn is_record(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let holds_code = || {
        storage::is_file(path)
            && read_text(path, MAX_REPLAY_BYTES, "replay")
                .is_ok_and(|text| CodeOf::Replay.find(&text).is_some())
    };
    !file_name(path).starts_with('.')
        && (["ron", "psq", "sgf", "lib"].iter().any(|known| extension == *known)
            || (extension == "txt" && holds_code()))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// When the game began, or for a file that does not say, when it was saved.
    date: Timestamp,
    pub modified: Timestamp,
    pub path: PathBuf,
    pub favourite: bool,
}

#[derive(Clone, Debug)]
pub struct Library {
    home: Home,
    /// The last begun first.
    pub rows: Vec<Row>,
    /// Why the favourites could not be read.
    pub trouble: Option<Problem>,
}

impl Library {
    pub fn scan(home: &Home) -> Self {
        let mut library = Self { home: home.clone(), rows: Vec::new(), trouble: None };
        library.rescan();
        library
    }

    /// Opens only the files that have been saved since the last scan.
    pub fn rescan(&mut self) {
        let (favourites, trouble) = favourites::load(&self.home);
        let known: HashMap<_, _> =
            self.rows.iter().map(|row| ((&row.path, row.modified), row.date)).collect();
        let row = |(modified, path): (_, PathBuf)| Row {
            date: known.get(&(&path, modified)).copied().or_else(|| date_of(&path)).unwrap_or(modified),
            favourite: favourites.contains(&file_name(&path)),
            path,
            modified,
        };
        let mut rows: Vec<_> = records(&self.home).map(row).collect();
        rows.sort_unstable_by(|a, b| (b.date, b.modified, &b.path).cmp(&(a.date, a.modified, &a.path)));
        (self.rows, self.trouble) = (rows, trouble);
    }

    pub fn set_favourite(&mut self, path: &Path, favourite: bool) -> Result<(), Problem> {
        favourites::set(&self.home, &file_name(path), favourite)?;
        let kept = keep_favourite_scratch(&self.home, &Store::of(&self.home));
        self.rescan();
        kept
    }

    /// Moves the file to the bin. A best result that it showed stays, and names no replay until it is
    /// restored. Its mark as a favourite waits for that too.
    pub fn delete(&mut self, path: &Path) -> Result<(), Problem> {
        // Another window may have deleted it.
        if storage::exists(path) || storage::is_link(path) {
            let name =
                Summary::read(path).map_or_else(|_| file_name(path).as_str().into(), |summary| summary.name);
            bin::discard(&self.home, path, Sort::Replay, name)?;
        }
        self.rows.retain(|row| row.path != path);
        Progress::relink(&self.home)
    }
}

/// Differs once another program has saved or removed a replay, a favourite or a result. It lists no
/// folder, so it can be polled.
pub fn stamp(home: &Home) -> impl PartialEq + Send + use<> {
    [home.replays(), home.file(favourites::FILE), home.file("progress.ron")]
        .map(|path| storage::metadata(&path).ok())
}

/// Each replay file, with the time at which it was last saved.
pub(super) fn records(home: &Home) -> impl Iterator<Item = (Timestamp, PathBuf)> {
    let paths = storage::list(&home.replays()).into_iter().flatten();
    paths.filter(|path| is_record(path)).filter_map(|path| {
        let facts = storage::metadata(&path).ok().filter(|found| found.kind == Kind::File)?;
        Some((facts.modified, path))
    })
}

/// When its game began. Only the start of the file is read.
fn date_of(path: &Path) -> Option<Timestamp> {
    let start = BufReader::new(storage::open(path).ok()?.take(DATE_WITHIN_BYTES));
    let mut lines = start.lines().map_while(Result::ok);
    let seconds =
        lines.find_map(|line| line.trim().strip_prefix("date:")?.trim_matches([' ', ',']).parse().ok());
    Timestamp::from_second(seconds?).ok()
}

/// What a row shows, as the file tells it: nothing is verified.
#[derive(Clone, Debug)]
pub struct Summary {
    pub name: Text,
    pub level_id: String,
    pub game: String,
    /// Where one person played a program, this is from the person's side, and there are no `winners`.
    pub status: Status,
    pub winners: Vec<Player>,
    pub score: i64,
    /// Unix seconds.
    pub date: i64,
    pub duration: Millis,
    pub assisted: bool,
    pub players: Vec<Occupant>,
    /// In a race, which `status` is about. The other figures are those of the replay's own board.
    pub race: Option<RaceSummary>,
    /// Their ids.
    pub modifiers: Vec<String>,
    /// For a thumbnail: the first board or the last, whichever is fuller.
    pub board: Board,
}

#[derive(Clone, Debug)]
pub struct RaceSummary {
    pub own_place: u8,
    pub names: Vec<Occupant>,
}

impl Summary {
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Problem> {
        Replay::open(path, None).map(|(replay, _)| Self::of(&replay))
    }

    pub fn of(replay: &Replay) -> Self {
        let Ending { status, winner, first_is_white, .. } = replay.result;
        let mut winners = winner.map_or_else(|| replay.result.winners.clone(), |side| vec![side.player()]);
        let people =
            Vec::from_iter((0..replay.players.len()).filter(|&seat| replay.players[seat] == Occupant::Human));
        let status = match people[..] {
            [seat] if !winners.is_empty() => {
                let is_persons = |player: &Player| player.index() == seat ^ usize::from(first_is_white);
                if std::mem::take(&mut winners).iter().any(is_persons) { Status::Won } else { Status::Lost }
            }
            _ => status,
        };
        let race = replay.race.as_deref();
        let status = race.map_or(status, |race| match race.own_place() {
            _ if !race.is_over => Status::Playing,
            1 => Status::Won,
            _ => Status::Lost,
        });
        let boards = [&replay.result.board, &replay.board];
        Self {
            assisted: replay.is_assisted(),
            board: boards[usize::from(boards[1].tiles().count() >= boards[0].tiles().count())].clone(),
            modifiers: replay.bundle.modifiers.iter().map(|script| script.id.clone()).collect(),
            name: replay.name.clone(),
            level_id: replay.bundle.level.id.clone(),
            game: replay.game.clone(),
            status,
            winners,
            score: replay.result.score,
            date: replay.date,
            duration: replay.clock,
            players: replay.players.clone(),
            race: race.map(|race| RaceSummary { own_place: race.own_place(), names: race.names.clone() }),
        }
    }
}
