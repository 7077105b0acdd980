//! Saving a game as it is played.

use std::path::{Path, PathBuf};

use super::store::{Novelty, Store, file_name};
use super::write::action_line;
use super::{GameId, MAX_REPLAY_BYTES, Meta, Replay, mistakes};
use crate::content::{Bundle, Home, too_large, write_atomic, write_durably};
use crate::host::storage;
use crate::model::Mistake;
use crate::problem::Problem;
use crate::referee::{Entry, Referee};

pub struct Recorder {
    path: PathBuf,
    meta: Meta,
    /// The lines of the actions saved so far, so that each is put into words once.
    lines: String,
    /// How many those are, and the last of them.
    written: Option<(usize, Entry)>,
    /// For a file among the player's replays, which others may write too.
    store: Option<Store>,
    /// What this recorder last wrote. A file that holds anything else has had another writer.
    last_text: Option<String>,
    /// How many actions the game had at the last save, if it was over then.
    ended_after: Option<usize>,
    is_behind: bool,
    /// Those that the file had when this recorder took it over.
    earlier_mistakes: Vec<Mistake>,
}

impl Recorder {
    /// Each [`Recorder::save`] replaces whatever is at `path`. Nothing is written until the first.
    pub fn new(path: impl Into<PathBuf>, meta: Meta) -> Self {
        Self {
            path: path.into(),
            meta,
            lines: String::new(),
            written: None,
            store: None,
            last_text: None,
            ended_after: None,
            is_behind: false,
            earlier_mistakes: Vec::new(),
        }
    }

    /// Records a new game among the player's replays.
    pub fn in_home(home: &Home, bundle: &Bundle, meta: Meta) -> Self {
        Self::continuing(home, GameId::new(bundle, meta.date).file_name(), meta)
    }

    /// Goes on with the game in the player's replay of this name.
    pub fn continuing(home: &Home, name: &str, meta: Meta) -> Self {
        let store = Store::of(home);
        let earlier_mistakes = store.text(name).map(|text| mistakes::read(&text)).unwrap_or_default();
        Self { store: Some(store.clone()), earlier_mistakes, ..Self::new(store.path(name), meta) }
    }

    /// Saves the game as it stands. If that fails, the file stays as it was. Among the player's replays
    /// a record only grows: a game that differs from its file goes on in a branch, with another path.
    pub fn save(&mut self, referee: &Referee) -> Result<(), Problem> {
        let text = self.text_of(referee)?;
        let _lock = self.store.as_ref().map(Store::lock);
        self.is_behind = self.move_to_place(referee) == Novelty::Known;
        if self.is_behind {
            return Ok(());
        }
        // Waiting for the disk would delay a click, so only a finished game does.
        let write = if referee.state().is_over() { write_durably } else { write_atomic };
        write(&self.path, &text)?;
        self.last_text = Some(text);
        Ok(())
    }

    fn text_of(&mut self, referee: &Referee) -> Result<String, Problem> {
        let log = referee.log();
        // An entry's hash covers all before it, so this also notices a game that was started again.
        let known = self.written.take().filter(|(count, last)| log.get(count - 1) == Some(last));
        if known.is_none() {
            self.lines.clear();
        }
        self.lines.extend(log[known.map_or(0, |(count, _)| count)..].iter().map(action_line));
        self.written = log.last().map(|last| (log.len(), last.clone()));

        let replay = Replay::without_actions(referee, &self.meta);
        let comment = mistakes::comment(self.earlier_mistakes.iter().chain(referee.mistakes()));
        let text = [&replay.head(), &self.lines, &comment, &replay.tail()].map(String::as_str).concat();
        if text.len() as u64 > MAX_REPLAY_BYTES {
            return Err(too_large("replay", MAX_REPLAY_BYTES).in_file(self.path.display()));
        }
        Ok(text)
    }

    /// Takes the path at which the game belongs now.
    fn move_to_place(&mut self, referee: &Referee) -> Novelty {
        let Some(store) = &self.store else { return Novelty::Longer };
        let actions = referee.log().len();
        let ended_after =
            std::mem::replace(&mut self.ended_after, referee.state().is_over().then_some(actions));
        if ended_after.is_some_and(|ended_after| actions > ended_after) {
            self.path = store.path(&self.game().new_branch());
            return Novelty::New;
        }
        if !self.has_other_writer() {
            return Novelty::Longer;
        }
        let place = store.place(&self.name(), &Replay::of(referee, &self.meta));
        self.path = store.path(&place.name);
        place.novelty
    }

    /// Whether the file holds anything but what this recorder last wrote.
    fn has_other_writer(&self) -> bool {
        let Some(store) = self.store.as_ref().filter(|_| storage::exists(&self.path)) else { return false };
        self.last_text.is_none() || store.text(&self.name()) != self.last_text
    }

    /// Whether the last save wrote nothing, because the file held all of the game already.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// The game as another writer has left it, if that one went on from where `referee` stands.
    pub fn catch_up(&mut self, referee: &Referee) -> Option<Referee> {
        self.is_behind = false;
        let mut stored = self.store.as_ref().filter(|_| self.has_other_writer())?.read(&self.name())?;
        let ours = Replay::of(referee, &self.meta);
        if !stored.holds(&ours) || !stored.is_further_than(&ours) {
            return None;
        }
        // Ours knows where its scripts came from, and has the pictures that a replay leaves out.
        stored.bundle = ours.bundle;
        let resumed = stored.resume().ok()?;
        self.earlier_mistakes = stored.mistakes();
        Some(resumed)
    }

    /// Removes the file, unless it holds a finished game or anything that another writer has added.
    pub fn withdraw(&self, referee: &Referee) {
        let Some(store) = &self.store else { return };
        let (_lock, ours) = (store.lock(), Replay::of(referee, &self.meta));
        if store.read(&self.name()).is_some_and(|stored| !stored.is_finished() && ours.holds(&stored)) {
            // A file that stays does no harm.
            storage::remove_file(&self.path).ok();
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Of its file.
    pub fn name(&self) -> String {
        file_name(&self.path)
    }

    pub fn game(&self) -> GameId {
        GameId::of_file(&self.name())
    }

    pub fn meta(&self) -> &Meta {
        &self.meta
    }
}
