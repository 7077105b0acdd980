//! Keeps a game's replay file up to date.

use crate::host::storage;
use crate::model::Millis;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::Recorder;

/// How much of the clock a crash can lose.
const SAVE_EVERY: Millis = Millis(3000);
/// A replay that is large with pictures is saved for its clock alone so seldom that this rate holds.
const IDLE_BYTES_A_MILLISECOND: u64 = 10;

pub struct Autosave {
    pub recorder: Recorder,
    pub saved_at: Millis,
    /// Whether the player has had a hand in the game.
    pub is_wanted: bool,
    has_failed: bool,
    /// How many actions the last save had, and whether the game had ended.
    saved_progress: (usize, bool),
    idle_wait: Millis,
}

impl Autosave {
    pub fn new(recorder: Recorder, referee: &Referee) -> Self {
        let is_wanted = storage::exists(recorder.path());
        let idle_wait = idle_wait(&recorder);
        Self {
            recorder,
            saved_at: referee.state().now,
            is_wanted,
            has_failed: false,
            saved_progress: progress(referee),
            idle_wait,
        }
    }

    /// After each action and at the end, and now and then for the clock alone.
    pub fn is_due(&self, referee: &Referee) -> bool {
        progress(referee) != self.saved_progress || referee.state().now - self.saved_at >= self.idle_wait
    }

    /// The file has the game as it stands.
    pub fn note_saved(&mut self, referee: &Referee) {
        (self.saved_at, self.saved_progress) = (referee.state().now, progress(referee));
    }

    /// A game that was only looked at leaves no file, even if the computer has moved in it. Of
    /// several failures in a row, only the first is returned.
    pub fn save(&mut self, referee: &Referee) -> Option<Problem> {
        self.note_saved(referee);
        if (referee.log().is_empty() || !self.is_wanted) && !referee.has_ended() {
            return None;
        }
        let failure = self.recorder.save(referee).err();
        self.idle_wait = idle_wait(&self.recorder);
        let was_told = std::mem::replace(&mut self.has_failed, failure.is_some());
        failure.filter(|_| !was_told)
    }
}

fn idle_wait(recorder: &Recorder) -> Millis {
    let bytes = storage::metadata(recorder.path()).map_or(0, |file| file.len);
    SAVE_EVERY.max(Millis((bytes / IDLE_BYTES_A_MILLISECOND) as u32))
}

fn progress(referee: &Referee) -> (usize, bool) {
    (referee.log().len(), referee.has_ended())
}
