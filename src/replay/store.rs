//! The player's folder of replays. Whatever adds a record to it, be that a game in this window or in
//! another, an import or a link, asks here where the record belongs.

use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::identity::level_in_file_name;
use super::{GameId, MAX_REPLAY_BYTES, Replay};
use crate::content::{Home, read_text, write_atomic};
use crate::host::storage::{self, Lock};
use crate::model::Status;
use crate::problem::Problem;

/// Only the last board comes after a replay's status.
const RESULT_WITHIN_BYTES: u64 = 4096;

#[derive(Clone)]
pub struct Store {
    home: Home,
}

/// What a record is to those that are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Novelty {
    /// One of them holds all of it.
    Known,
    /// It replaces one of them, from which it goes on.
    Longer,
    /// It is another game, or another way of playing on.
    New,
}

/// Where a record belongs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Of a file in the folder.
    pub name: String,
    pub novelty: Novelty,
}

impl Store {
    pub fn of(home: &Home) -> Self {
        Self { home: home.clone() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.replays().join(name)
    }

    /// Of all the replays in our own format, in the order of their names.
    pub fn names(&self) -> Vec<String> {
        let paths = storage::list(&self.home.replays()).unwrap_or_default();
        let mut names: Vec<_> = paths.iter().map(|path| file_name(path)).collect();
        names.retain(|name| name.ends_with(".ron") && !name.starts_with('.'));
        names.sort();
        names
    }

    /// Those that are named after this level. No file is opened.
    pub fn names_for_level(&self, level_id: &str) -> Vec<String> {
        let level = format!("-{}-", level_in_file_name(level_id).to_lowercase());
        self.names().into_iter().filter(|name| name.to_lowercase().contains(&level)).collect()
    }

    /// `None` if there is no such file, or it is no replay.
    pub fn read(&self, name: &str) -> Option<Replay> {
        Replay::parse(&self.text(name)?).ok()
    }

    /// Whether the file says that its game is over. Only its end is read, which is far quicker.
    pub fn says_finished(&self, name: &str) -> bool {
        let read_end = || {
            let (mut file, mut end) = (storage::open(&self.path(name))?, Vec::new());
            let length = file.seek(SeekFrom::End(0))?;
            file.seek(SeekFrom::Start(length.saturating_sub(RESULT_WITHIN_BYTES)))?;
            file.read_to_end(&mut end).map(|_| end)
        };
        let end = read_end().unwrap_or_default();
        let mut lines = end.rsplit(|&byte| byte == b'\n');
        let status = lines.find_map(|line| line.trim_ascii().strip_prefix(b"status: "));
        status.is_some_and(|status| !status.starts_with(Status::Playing.name().as_bytes()))
    }

    pub(super) fn text(&self, name: &str) -> Option<String> {
        // The name may come from an imported file.
        let is_plain = Path::new(name).file_name().is_some_and(|plain| plain == name);
        is_plain.then(|| read_text(self.path(name), MAX_REPLAY_BYTES, "replay").ok())?
    }

    /// Merges in a record that had this name in another window, tab or folder.
    pub fn add(&self, name: &str, replay: &Replay) -> Result<Place, Problem> {
        let text = if replay.was_converted() { replay.to_ron() } else { replay.source.text.to_string() };
        let _lock = self.lock();
        if self.text(name).as_ref() == Some(&text) {
            return Ok(Place { name: name.into(), novelty: Novelty::Known });
        }
        let mut place = self.place(name, replay);
        if place.novelty == Novelty::Longer && replay.check().is_err() {
            place = self.new_place(name);
        }
        if place.novelty != Novelty::Known {
            write_atomic(self.path(&place.name), text)?;
        }
        Ok(place)
    }

    /// Keeps a replay that the player was sent, unless it is one of their own. Returns its file's name.
    pub fn receive(&self, replay: &Replay) -> Result<String, Problem> {
        let file = replay.source.file.as_deref().map(Path::new);
        if let Some(listed) = file.filter(|file| file.parent() == Some(&self.home.replays())) {
            return Ok(file_name(listed));
        }
        match self.name_of_one_begun_with(replay, |stored| stored.holds(replay)) {
            Some(name) => Ok(name),
            None => Ok(self.add(GameId::of_received(replay).file_name(), replay)?.name),
        }
    }

    /// As [`Store::receive`], for a game that friends play on in turn. It also takes the place of the
    /// player's own record of its earlier moves.
    pub fn receive_move(&self, replay: &Replay) -> Result<String, Problem> {
        match self.name_of_one_begun_with(replay, |stored| replay.holds(stored)) {
            Some(name) => Ok(self.add(&name, replay)?.name),
            None => self.receive(replay),
        }
    }

    fn name_of_one_begun_with(&self, replay: &Replay, is_wanted: impl Fn(&Replay) -> bool) -> Option<String> {
        self.names_begun_like(replay).find(|name| self.read(name).is_some_and(|stored| is_wanted(&stored)))
    }

    /// The file of this very game, if the player played it here.
    pub fn own_record_of(&self, replay: &Replay) -> Option<Replay> {
        let own = self.names_begun_like(replay).filter(|name| !GameId::of_file(name).is_received());
        own.filter_map(|name| self.read(&name)).find(|stored| stored.holds(replay) && replay.holds(stored))
    }

    /// Those of this level that began in this second of a minute, which is the same in every time zone.
    fn names_begun_like(&self, replay: &Replay) -> impl Iterator<Item = String> + use<> {
        let begun =
            format!("{:02}-{}-", replay.date.rem_euclid(60), level_in_file_name(&replay.bundle.level.id));
        self.names().into_iter().filter(move |name| name.contains(&begun))
    }

    /// Keeps a record that has no name of its own yet, under one that follows from it.
    pub fn add_unnamed(&self, replay: &Replay) -> Result<String, Problem> {
        Ok(self.add(&format!("{}.ron", replay.file_stem()), replay)?.name)
    }

    /// A stored record that does not verify is kept, but never stands in for another.
    pub(super) fn place(&self, name: &str, replay: &Replay) -> Place {
        let stored = self.records_akin_to(name);
        let holder = stored.iter().find(|(_, stored)| stored.holds(replay) && stored.check().is_ok());
        if let Some((name, _)) = holder {
            return Place { name: name.clone(), novelty: Novelty::Known };
        }
        match stored.into_iter().find(|(_, stored)| replay.holds(stored)) {
            Some((name, _)) => Place { name, novelty: Novelty::Longer },
            None => self.new_place(name),
        }
    }

    fn new_place(&self, name: &str) -> Place {
        let is_taken = storage::exists(&self.path(name));
        let name = if is_taken { GameId::of_file(name).new_branch() } else { name.into() };
        Place { name, novelty: Novelty::New }
    }

    /// The record with this name, and then the other records of its game.
    pub fn records_akin_to(&self, name: &str) -> Vec<(String, Replay)> {
        let (game, mut names) = (GameId::of_file(name), self.names());
        names.retain(|other| GameId::of_file(other).is_akin_to(&game));
        names.sort_by_key(|other| other != name);
        names.into_iter().filter_map(|name| self.read(&name).map(|replay| (name, replay))).collect()
    }

    /// Keeps other windows from writing between a look at a file and the write that follows it. Where
    /// there can be no lock, the write is still tried, and it tells what is wrong. It is the lock of
    /// progress and favourites too, so those cannot be saved while it is held.
    pub fn lock(&self) -> Option<Lock> {
        storage::lock(&self.home.file(storage::LOCK_FILE)).ok()
    }
}

/// The name by which results and favourites know the replay at `path`.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
