//! Keeps a game's replay file up to date.

use crate::host::storage;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::Recorder;
use crate::rules::Millis;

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
    idle_wait: Millis,
}

impl Autosave {
    pub fn new(recorder: Recorder, referee: &Referee) -> Self {
        let is_wanted = storage::exists(recorder.path());
        let idle_wait = idle_wait(&recorder);
        Self { recorder, saved_at: referee.state().now, is_wanted, has_failed: false, idle_wait }
    }

    /// Whether the passing of time alone has made a save worthwhile.
    pub fn is_due(&self, referee: &Referee) -> bool {
        has_ended(referee) || referee.state().now - self.saved_at >= self.idle_wait
    }

    /// A game that was only looked at leaves no file, even if the computer has moved in it. Of
    /// several failures in a row, only the first is returned.
    pub fn save(&mut self, referee: &Referee) -> Option<Problem> {
        self.saved_at = referee.state().now;
        if (referee.log().is_empty() || !self.is_wanted) && !has_ended(referee) {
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

/// By its rules, or because a script failed.
pub fn has_ended(referee: &Referee) -> bool {
    referee.state().is_over() || referee.fault().is_some()
}
