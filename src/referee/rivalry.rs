//! A game for one as part of a race: attacks on its board, and how it compares with the others.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Referee;
use crate::level::Gestures;
use crate::model::{MAX_RACERS, Millis, Racer, Reason, Status};
use crate::rules::{ON_ATTACK, ON_CLEAR};

/// With more, a board would be under attack all the time.
const MAX_RACERS_WITH_ATTACKS: u8 = 6;

/// What says who is ahead, among those who have not finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    TilesLeft,
    Score,
    /// As in a puzzle, which is solved or not.
    Nothing,
}

/// How far one racer has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub status: Status,
    /// For a win, its time on the race's clock.
    pub finished_at: Option<Millis>,
    pub has_given_up: bool,
    pub score: i64,
    pub tiles: usize,
}

impl Progress {
    pub fn is_racing(&self) -> bool {
        self.status == Status::Playing
    }
}

impl Measure {
    /// Whom a racer attacks who has chosen nobody: the rival just ahead, or for the leader, the one just behind.
    /// So a leader is not set upon by the whole field.
    pub fn usual_target(self, field: &[Progress], from: Racer) -> Option<Racer> {
        let (places, count) = (self.places(field), field.len());
        let rivals = Racer::all(count).filter(|&rival| rival != from && field[rival.index()].is_racing());
        rivals.min_by_key(|rival| {
            let (ours, theirs) = (places[from.index()], places[rival.index()]);
            (theirs >= ours, theirs.abs_diff(ours), (rival.index() + count - from.index()) % count)
        })
    }

    /// The place of each, counted from 1. Equals share one.
    pub fn places(self, field: &[Progress]) -> Vec<u8> {
        let merit = |progress: &Progress| {
            let measured = match self {
                _ if progress.finished_at.is_some() => 0,
                Self::TilesLeft => -(progress.tiles as i64),
                Self::Score => progress.score,
                Self::Nothing => progress.is_racing().into(),
            };
            (progress.finished_at.map(Reverse), !progress.has_given_up, measured, progress.score)
        };
        let place = |one| 1 + field.iter().filter(|other| merit(other) > merit(one)).count() as u8;
        field.iter().map(place).collect()
    }
}

impl Referee {
    /// If a script listens for attacks, the game accepts them from now on. It then has no undo, since an
    /// attack cannot be called back.
    pub fn enter_race(&mut self) {
        self.takes_attacks = self.has_hook(ON_ATTACK);
    }

    pub fn most_racers(&self) -> u8 {
        most_racers(self.has_hook(ON_ATTACK))
    }

    /// Asked as the game begins.
    pub fn measure(&self) -> Measure {
        let traits = self.level().traits;
        let ends_when_clear = self.state().target_score.is_none() && !self.has_hook(ON_CLEAR);
        if traits.gestures == Gestures::Pairs && ends_when_clear {
            Measure::TilesLeft
        } else if traits.has_score {
            Measure::Score
        } else {
            Measure::Nothing
        }
    }

    /// `late` is how far the game's clock is behind the race's.
    pub fn progress(&self, late: Millis) -> Progress {
        let state = self.state();
        Progress {
            status: state.status(),
            finished_at: (state.status() == Status::Won).then(|| state.now + late),
            has_given_up: state.outcome.as_ref().is_some_and(|outcome| *outcome.reason() == Reason::Resigned),
            score: state.score,
            tiles: state.board.tiles().count(),
        }
    }
}

pub fn most_racers(has_attacks: bool) -> u8 {
    if has_attacks { MAX_RACERS_WITH_ATTACKS } else { MAX_RACERS }
}
