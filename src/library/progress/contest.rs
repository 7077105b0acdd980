//! What makes two wins comparable, and the best of those that are.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::content::Home;
use crate::level::Chosen;
use crate::library::daily::DAILY_ID;
use crate::model::Millis;
use crate::referee::Referee;
use crate::replay::Replay;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Best {
    pub score: i64,
    /// Only in a level that is ranked by moves. A result that was stored without them has them in its replay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
    pub time: Millis,
    /// The most that any win has earned. That may have been another win, if the level has changed.
    pub stars: usize,
    /// The name of a file in the replays folder.
    pub replay: String,
}

impl Best {
    pub(super) fn beats(&self, other: &Self) -> bool {
        let (moves, their_moves) = self.moves.zip(other.moves).unwrap_or_default();
        (self.score, Reverse(moves), Reverse(self.time))
            > (other.score, Reverse(their_moves), Reverse(other.time))
    }

    /// If only `rival` knows its moves, looks up this result's in its replay, so that they can be compared.
    pub(super) fn count_moves_against(&mut self, rival: &Self, home: &Home) {
        if self.moves.is_none() && rival.moves.is_some() {
            let game = Replay::read(home.replays().join(&self.replay)).and_then(|replay| replay.resume());
            self.moves = game.ok().map(|game| game.state().moves);
        }
    }
}

/// Wins are ranked only against others of the same contest.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contest {
    pub level: String,
    /// The seed of a daily board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<String>,
    pub assisted: bool,
    /// Only the choices that are not the default, so that a level can gain options and keep its results.
    #[serde(default, skip_serializing_if = "Chosen::is_empty")]
    pub options: Chosen,
}

impl Contest {
    pub(super) fn new(level_id: &str, seed: u64, modifier_ids: &[String], assisted: bool) -> Self {
        let mut modifiers: Vec<_> = modifier_ids.iter().map(|id| id.to_lowercase()).collect();
        modifiers.sort();
        let day = (level_id == DAILY_ID).then_some(seed);
        Self { level: level_id.to_lowercase(), day, modifiers, assisted, options: Chosen::new() }
    }

    pub(super) fn of(referee: &Referee, assisted: bool) -> Self {
        let (bundle, level) = (referee.bundle(), referee.level());
        let modifiers: Vec<_> = bundle.modifiers.iter().map(|modifier| modifier.id.clone()).collect();
        let mut contest = Self::new(&bundle.level.id, referee.seed(), &modifiers, assisted);
        for option in &level.options {
            if let Some(choice) =
                level.chosen.get(&option.id).filter(|&choice| *choice != option.choices[0].id)
            {
                contest.options.insert(option.id.clone(), choice.clone());
            }
        }
        contest
    }
}
