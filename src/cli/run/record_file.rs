//! The replay that `run --record` keeps up to date.

use std::path::PathBuf;

use super::seating::Seating;
use crate::cli::overwrite::with_backup;
use crate::cli::report;
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Recorder};
use crate::rules::Digest;

/// If it cannot be written, that is reported once and the game goes on.
pub struct RecordFile {
    recorder: Recorder,
    saved: Option<Digest>,
    has_written: bool,
    failing: bool,
}

impl RecordFile {
    pub fn new(path: PathBuf) -> Self {
        Self {
            recorder: Recorder::new(path, Meta::now(Origin::Played)),
            saved: None,
            has_written: false,
            failing: false,
        }
    }

    pub fn save(&mut self, referee: &Referee, seating: &Seating) {
        if self.saved == Some(referee.hash()) {
            return;
        }
        let path = self.recorder.path().to_owned();
        let mut meta = self.recorder.meta().clone();
        seating.describe(referee, &mut meta);
        if meta != *self.recorder.meta() {
            self.recorder = Recorder::new(&path, meta);
        }
        // Only the first save replaces a file that is not this game's own.
        let result = if self.has_written {
            self.recorder.save(referee)
        } else {
            with_backup(&path, || self.recorder.save(referee))
        };
        self.has_written |= result.is_ok();
        self.saved = result.is_ok().then(|| referee.hash());
        if let Err(problem) = &result
            && !self.failing
        {
            report(problem.clone().with_help("play goes on, and each line tries again".to_owned()));
        }
        self.failing = result.is_err();
    }
}
