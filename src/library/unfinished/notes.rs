//! What a replay does not say about an unfinished game: that the player has given it up for another,
//! and whose ghost they were racing.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::content::{Home, SavedFile};
use crate::problem::Problem;
use crate::replay::{GameId, Replay, Store};
use crate::rules::Digest;

pub const FILE: &str = "unfinished.ron";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Notes {
    format: u32,
    /// Each with the hash of its last action, so that one that another window plays on is offered again.
    discarded: BTreeSet<(GameId, Digest)>,
    /// For each race, the name of its ghost's replay.
    ghosts: BTreeMap<GameId, String>,
}

impl Default for Notes {
    fn default() -> Self {
        Self { format: FORMAT, discarded: BTreeSet::new(), ghosts: BTreeMap::new() }
    }
}

impl Notes {
    /// Without them Continue only offers more, so a file that cannot be used is passed over.
    pub(super) fn load(home: &Home) -> Self {
        file(home).load().0
    }

    pub(super) fn is_discarded(&self, file: &str, replay: &Replay) -> bool {
        replay.actions.last().is_some_and(|last| self.discarded.contains(&(GameId::of_file(file), last.hash)))
    }
}

/// Notes that the player has chosen Retry or New game at this point of a game. Its replay stays.
pub fn discard(home: &Home, game: GameId, replay: &Replay) -> Result<(), Problem> {
    let Some(last) = replay.actions.last().filter(|_| !replay.is_finished()) else { return Ok(()) };
    file(home).update(|notes: &mut Notes| {
        notes.discarded.insert((game, last.hash));
    })
}

/// Keeps the ghost among the player's replays, if it is not there yet.
pub fn keep_ghost(home: &Home, race: GameId, ghost: &Replay) -> Result<(), Problem> {
    let name = Store::of(home).receive(ghost)?;
    file(home).update(|notes: &mut Notes| {
        notes.ghosts.insert(race, name);
    })
}

/// `None` if the game is no race, or its ghost's replay has been deleted.
pub fn ghost_of(home: &Home, race: &GameId) -> Option<Replay> {
    Store::of(home).read(Notes::load(home).ghosts.get(race)?)
}

/// Adds another copy of the file. `renamed` has the replays that are called something else here.
pub fn merge_copy(home: &Home, bytes: &[u8], renamed: &BTreeMap<String, String>) -> Result<(), Problem> {
    let theirs: Notes = file(home).parse(bytes)?;
    file(home).update(|ours: &mut Notes| {
        ours.discarded.extend(theirs.discarded);
        for (race, ghost) in theirs.ghosts {
            ours.ghosts.entry(race).or_insert_with(|| renamed.get(&ghost).unwrap_or(&ghost).clone());
        }
    })
}

fn file(home: &Home) -> SavedFile {
    SavedFile { path: home.file(FILE), format: FORMAT }
}
