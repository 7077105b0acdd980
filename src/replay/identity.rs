//! Which game a replay is of, and the one rule by which two records of a game are merged: a record
//! that holds all of another replaces it, and a finished record is never replaced.

use serde::{Deserialize, Serialize};

use super::Replay;
use crate::content::Bundle;
use crate::host;
use crate::model::Status;

/// In a file's name, it stands between the game's identity and the mark of a branch.
const BRANCH: char = '~';
const RECEIVED: &str = "received-";

/// A game is known by the name that its file is given when it begins. The name has a random part, and
/// stays the same in every window, tab and export. Where a game is played on in two ways, the second
/// way is a branch, whose file has that name with a mark added.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GameId(String);

impl GameId {
    pub(super) fn new(bundle: &Bundle, date: i64) -> Self {
        // Two games may begin in the same second, in one program or in two.
        Self(format!("{}-{:08x}.ron", dated_name(bundle, date), host::random() as u32))
    }

    /// Of somebody else's game. It follows from the replay, so that one that is sent twice is kept once.
    pub(super) fn of_received(replay: &Replay) -> Self {
        Self(format!("{RECEIVED}{}-{}.ron", dated_name(&replay.bundle, replay.date), replay.opening))
    }

    /// `name` is that of a file among the player's replays.
    pub fn of_file(name: &str) -> Self {
        Self(name.split_once(BRANCH).map_or_else(|| name.into(), |(game, _)| format!("{game}.ron")))
    }

    pub fn is_received(&self) -> bool {
        self.0.starts_with(RECEIVED)
    }

    pub(super) fn file_name(&self) -> &str {
        &self.0
    }

    pub(super) fn new_branch(&self) -> String {
        format!("{}{BRANCH}{:08x}.ron", self.stem(), host::random() as u32)
    }

    /// Whether the other may be the same game. Release 0.1.0 named a second copy by adding to the name.
    pub(super) fn is_akin_to(&self, other: &Self) -> bool {
        let is_copy = |copy: &Self, first: &Self| {
            copy.stem().strip_prefix(first.stem()).is_some_and(|added| added.starts_with('-'))
        };
        self == other || is_copy(self, other) || is_copy(other, self)
    }

    fn stem(&self) -> &str {
        self.0.strip_suffix(".ron").unwrap_or(&self.0)
    }
}

/// The level, as the name of a replay's file has it.
pub fn level_in_file_name(level_id: &str) -> String {
    let plain = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    level_id.rsplit('/').next().unwrap_or_default().chars().take(40).map(plain).collect()
}

fn dated_name(bundle: &Bundle, date: i64) -> String {
    format!("{}-{}", host::local_time(date).strftime("%Y-%m-%d-%H%M%S"), level_in_file_name(&bundle.level.id))
}

impl Replay {
    /// A name for files that are made from it.
    pub(crate) fn file_stem(&self) -> String {
        format!("{}-{}", dated_name(&self.bundle, self.date), self.result.hash)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.race.as_ref().map_or(self.result.status != Status::Playing, |race| race.is_over)
    }

    /// Whether this is the same game as `other`, played at least as far, so that nothing is lost if it
    /// takes the other's place. Only the same ending holds a finished game.
    pub(crate) fn holds(&self, other: &Self) -> bool {
        if !self.begins_like(other) || !self.actions.starts_with(&other.actions) {
            return false;
        }
        if let (Some(ours), Some(theirs)) = (&self.race, &other.race) {
            return ours.seal == theirs.seal || !theirs.is_over && ours.goes_on_from(theirs);
        }
        if other.is_finished() {
            return self.actions.len() == other.actions.len() && self.result.hash == other.result.hash;
        }
        self.is_further_than(other) || self.clock >= other.clock
    }

    /// Whether more has happened in it than the passing of time.
    pub(super) fn is_further_than(&self, other: &Self) -> bool {
        (self.actions.len(), self.is_finished()) > (other.actions.len(), other.is_finished())
    }

    fn begins_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.bundle, &other.bundle);
        (self.seed, self.opening, self.meta()) == (other.seed, other.opening, other.meta())
            && self.race.as_ref().map(|race| race.own) == other.race.as_ref().map(|race| race.own)
            && ours.options == theirs.options
            && ours.scripts().map(|script| &script.source).eq(theirs.scripts().map(|script| &script.source))
    }
}
