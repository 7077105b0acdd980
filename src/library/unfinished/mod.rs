//! The games that Continue goes back to.

mod notes;

use std::sync::atomic::{AtomicBool, Ordering};

use jiff::{SignedDuration, Timestamp};

use self::notes::Notes;
pub(super) use self::notes::{FILE, merge_copy};
pub use self::notes::{discard, ghost_of, keep_ghost};
use super::replays::records;
use crate::content::Home;
use crate::replay::{GameId, Occupant, Origin, Replay, Store, file_name};
use crate::text::Text;

/// A file's time may be a little ahead of ours, as on a network drive.
const CLOCK_SLACK: SignedDuration = SignedDuration::from_secs(60);

#[derive(Clone)]
pub struct Unfinished {
    /// The name of its replay.
    pub file: String,
    /// Of its level.
    pub name: Text,
    pub level_id: String,
    pub seed: u64,
    /// Whether it was begun from its level's card, and not out of a replay.
    pub is_ranked: bool,
    /// Whether no other game has been played since.
    pub is_latest: bool,
}

/// The games that were begun and left, the last first. Each replay is read when the search reaches it.
pub fn left<'a>(
    home: &Home,
    now: Timestamp,
    stop: &'a AtomicBool,
) -> impl Iterator<Item = Unfinished> + use<'a> {
    let mut saved: Vec<_> = records(home).map(|(modified, path)| (modified, file_name(&path))).collect();
    saved.retain(|(_, file)| !GameId::of_file(file).is_received());
    // A file from the future was saved before the clock was set back, so it is older than the rest.
    saved.sort_by_key(|(modified, _)| (modified.duration_since(now) < CLOCK_SLACK, *modified));
    let (store, notes) = (Store::of(home), Notes::load(home));
    let files = saved.into_iter().rev().take_while(|_| !stop.load(Ordering::Relaxed));
    files.enumerate().filter_map(move |(index, (_, file))| {
        let replay = (!store.says_finished(&file)).then(|| store.read(&file))??;
        (is_under_way(&replay) && !notes.is_discarded(&file, &replay)).then(|| Unfinished {
            level_id: replay.bundle.level.id.clone(),
            seed: replay.seed,
            is_ranked: !matches!(replay.origin, Origin::TakenOver | Origin::Practice),
            name: replay.name,
            is_latest: index == 0,
            file,
        })
    })
}

fn is_under_way(replay: &Replay) -> bool {
    let was_played = !matches!(replay.origin, Origin::Imported | Origin::Solution | Origin::Scratch);
    // Release 0.1.0 saved a game in which only the computer had moved.
    let computers_opening =
        usize::from(replay.players[0] != Occupant::Human && replay.players[1] == Occupant::Human);
    was_played && replay.race.is_none() && !replay.is_finished() && replay.actions.len() > computers_opening
}
