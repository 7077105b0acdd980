//! The player's best results, from which stars and unlocking follow.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::catalog::PackInfo;
use super::custom::{DAILY_ID, daily_seed};
use crate::content::{Home, SavedFile};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::rules::{Millis, Seat, Status};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Best {
    pub score: i64,
    pub time: Millis,
    pub stars: usize,
    /// The name of a file in the replays folder.
    pub replay: String,
}

impl Best {
    fn beats(&self, other: &Self) -> bool {
        (self.score, Reverse(self.time)) > (other.score, Reverse(other.time))
    }
}

/// Wins are ranked only against others of the same contest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contest {
    level: String,
    /// The seed of a daily board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    day: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    modifiers: Vec<String>,
    assisted: bool,
}

impl Contest {
    fn new(level_id: &str, seed: u64, modifier_ids: &[String], assisted: bool) -> Self {
        let mut modifiers: Vec<_> = modifier_ids.iter().map(|id| id.to_lowercase()).collect();
        modifiers.sort();
        Self {
            level: level_id.to_lowercase(),
            day: (level_id == DAILY_ID).then_some(seed),
            modifiers,
            assisted,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    format: u32,
    bests: BTreeMap<Contest, Best>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { format: FORMAT, bests: BTreeMap::new() }
    }
}

impl Progress {
    /// No progress stands in for a file that cannot be used, and the problem says why.
    pub fn load(home: &Home) -> (Self, Option<Problem>) {
        file(home).load()
    }

    /// Notes a finished game, and says whether it is a new best. Only a win counts. A result that
    /// cannot be saved stays in `self`, and is saved with the next.
    pub fn record(
        &mut self,
        home: &Home,
        referee: &Referee,
        assisted: bool,
        replay_file: &str,
    ) -> Result<bool, Problem> {
        let (bundle, state) = (referee.bundle(), referee.state());
        if !is_players_win(referee) {
            return Ok(false);
        }
        let modifiers: Vec<_> = bundle.modifiers.iter().map(|modifier| modifier.id.clone()).collect();
        let contest = Contest::new(&bundle.level.id, referee.seed(), &modifiers, assisted);
        let stars = referee.level().stars_earned(state);
        let result = Best { score: state.score, time: state.now, stars, replay: replay_file.into() };
        let mut is_best = self.offer(&contest, &result);
        file(home).update(|saved: &mut Self| {
            is_best &= saved.offer(&contest, &result);
            for (contest, best) in &self.bests {
                saved.offer(contest, best);
            }
            self.clone_from(saved);
        })?;
        Ok(is_best)
    }

    fn offer(&mut self, contest: &Contest, result: &Best) -> bool {
        let is_best = self.bests.get(contest).is_none_or(|best| result.beats(best));
        if is_best {
            self.bests.insert(contest.clone(), result.clone());
        }
        is_best
    }

    /// For the daily board, today's.
    pub fn best(&self, level_id: &str, modifier_ids: &[String], assisted: bool) -> Option<&Best> {
        self.bests.get(&Contest::new(level_id, daily_seed(), modifier_ids, assisted))
    }

    /// The most that a game without modifiers has earned.
    pub fn stars(&self, level_id: &str) -> usize {
        let bests = [false, true].into_iter().filter_map(|assisted| self.best(level_id, &[], assisted));
        bests.map(|best| best.stars).max().unwrap_or(0)
    }

    /// With any modifiers and any help.
    pub fn is_won(&self, level_id: &str) -> bool {
        let plain = Contest::new(level_id, daily_seed(), &[], false);
        let next = self.bests.range(&plain..).next();
        next.is_some_and(|(contest, _)| (&contest.level, contest.day) == (&plain.level, plain.day))
    }

    /// A win opens the next level. One that has been won stays open if its pack gains others before it.
    pub fn is_unlocked(&self, pack: &PackInfo, level_id: &str) -> bool {
        let before = pack.levels().map(|info| &info.script.id).take_while(|id| *id != level_id).last();
        !pack.unlocks_in_order || self.is_won(level_id) || before.is_none_or(|id| self.is_won(id))
    }

    /// Whether some best result needs this replay.
    pub fn keeps(&self, replay_file: &str) -> bool {
        self.bests.values().any(|best| best.replay == replay_file)
    }
}

/// A level's own computer opponent has the second seat.
fn is_players_win(referee: &Referee) -> bool {
    let state = referee.state();
    let has_opponent = referee.level().game.opponent().is_some();
    state.status() == Status::Won && !(has_opponent && state.winning_seat() == Some(Seat::Second))
}

fn file(home: &Home) -> SavedFile {
    SavedFile { path: home.file("progress.ron"), format: FORMAT }
}
