//! Finds the game that Continue goes back to.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use jiff::{SignedDuration, Timestamp};

use super::replays::records;
use crate::content::{Home, read_text};
use crate::replay::{MAX_REPLAY_BYTES, Origin, Replay};
use crate::rules::Status;
use crate::text::Text;

/// A file's time may be a little ahead of ours, as on a network drive.
const CLOCK_SLACK: SignedDuration = SignedDuration::from_secs(60);

pub struct Unfinished {
    pub file: PathBuf,
    /// Of its level.
    pub name: Text,
    /// Whether no other game has been played since.
    pub is_latest: bool,
}

/// The last game that was begun and left, however many have been finished since.
pub fn find(home: &Home, now: Timestamp, stop: &AtomicBool) -> Option<Unfinished> {
    let mut saved: Vec<_> = records(home).collect();
    // A file from the future was saved before the clock was set back, so it is older than the rest.
    saved.sort_by_key(|(modified, _)| (modified.duration_since(now) < CLOCK_SLACK, *modified));
    let mut is_latest = true;
    for (_, file) in saved.into_iter().rev().take_while(|_| !stop.load(Ordering::Relaxed)) {
        let Ok(replay) = read_text(&file, MAX_REPLAY_BYTES, "replay").and_then(|text| Replay::parse(&text))
        else {
            continue;
        };
        let was_played =
            matches!(replay.origin, Origin::Played | Origin::Assisted | Origin::TakenOver | Origin::Practice);
        if was_played && replay.result.status == Status::Playing && !replay.actions.is_empty() {
            return Some(Unfinished { file, name: replay.name, is_latest });
        }
        is_latest = false;
    }
    None
}
