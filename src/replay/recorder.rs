//! Saving a game as it is played.

use std::path::{Path, PathBuf};

use super::write::action_line;
use super::{MAX_REPLAY_BYTES, Meta, Replay};
use crate::content::{Bundle, Home, too_large, write_atomic, write_durably};
use crate::host;
use crate::problem::Problem;
use crate::referee::{Entry, Referee};

fn dated_name(bundle: &Bundle, date: i64) -> String {
    let began = host::local_time(date);
    let plain = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let level: String = bundle.level.stem().chars().take(40).map(plain).collect();
    format!("{}-{level}", began.strftime("%Y-%m-%d-%H%M%S"))
}

impl Replay {
    /// A name for files that are made from it.
    pub(crate) fn file_stem(&self) -> String {
        format!("{}-{}", dated_name(&self.bundle, self.date), self.result.hash)
    }
}

pub struct Recorder {
    path: PathBuf,
    meta: Meta,
    /// The lines of the actions saved so far, so that each is put into words once.
    lines: String,
    /// How many those are, and the last of them.
    written: Option<(usize, Entry)>,
}

impl Recorder {
    /// Nothing is written until the first [`Recorder::save`].
    pub fn new(path: impl Into<PathBuf>, meta: Meta) -> Self {
        Self { path: path.into(), meta, lines: String::new(), written: None }
    }

    /// Records to a new file among the player's replays, named after the date and the level.
    pub fn in_home(home: &Home, bundle: &Bundle, meta: Meta) -> Self {
        // Two games may begin in the same second, in one program or in two.
        let mark = host::random() as u32;
        let name = format!("{}-{mark:08x}.ron", dated_name(bundle, meta.date));
        Self::new(home.replays().join(name), meta)
    }

    /// Replaces the file with the game as it stands. If that fails, the file stays as it was.
    pub fn save(&mut self, referee: &Referee) -> Result<(), Problem> {
        let log = referee.log();
        // An entry's hash covers all before it, so this also notices a game that was started again.
        let known = self.written.take().filter(|(count, last)| log.get(count - 1) == Some(last));
        if known.is_none() {
            self.lines.clear();
        }
        self.lines.extend(log[known.map_or(0, |(count, _)| count)..].iter().map(action_line));
        self.written = log.last().map(|last| (log.len(), last.clone()));

        let replay = Replay::without_actions(referee, &self.meta);
        let parts = [&replay.head(), &self.lines, &replay.tail()].map(String::as_str).concat();
        if parts.len() as u64 > MAX_REPLAY_BYTES {
            return Err(too_large("replay", MAX_REPLAY_BYTES).in_file(self.path.display()));
        }
        // Waiting for the disk would delay a click, so only a finished game does.
        let write = if referee.state().is_over() { write_durably } else { write_atomic };
        write(&self.path, parts)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn meta(&self) -> &Meta {
        &self.meta
    }
}
