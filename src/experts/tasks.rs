//! Long work on a whole game, as background tasks.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::registry::expert_for;
use super::review::{Review, longest_pauses};
use super::snapshot::replay_of;
use super::solution::solution;
use crate::content::Bundle;
use crate::host::Task;
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Replay, Timeline};
use crate::script::quietly;

/// Judges the moves of `timeline`, which is that of `replay`. It takes up to ten seconds, or until
/// `stop` is set.
pub fn review(replay: &Replay, timeline: &Timeline, stop: &AtomicBool) -> Review {
    let mut review = match expert_for(&timeline.level) {
        Some(mut expert) => quietly(|| expert.review(replay, timeline, stop)),
        None => Review::default(),
    };
    if timeline.level.traits.is_solo() {
        review.pauses = longest_pauses(&timeline.frames);
    }
    review
}

/// Reviews a game. The frames that it names are those of the replay's [`Timeline`].
#[derive(Serialize, Deserialize)]
pub struct ReviewTask {
    pub replay: Replay,
}

impl Task for ReviewTask {
    type Output = Review;

    fn run(self, stop: &AtomicBool) -> Review {
        match Timeline::of(&self.replay) {
            Ok(timeline) => review(&self.replay, &timeline, stop),
            Err(_) => Review::default(),
        }
    }
}

/// Finds a replay that wins a deal or a puzzle from its start.
#[derive(Serialize, Deserialize)]
pub struct SolutionTask {
    bundle: Arc<Bundle>,
    seed: u64,
    date: i64,
}

impl SolutionTask {
    pub fn of(referee: &Referee) -> Self {
        let date = Meta::now(Origin::Solution).date;
        Self { bundle: referee.bundle().clone(), seed: referee.seed(), date }
    }
}

impl Task for SolutionTask {
    type Output = Option<Replay>;

    fn run(self, stop: &AtomicBool) -> Option<Replay> {
        let won = quietly(|| solution(self.bundle, self.seed, stop))?;
        Some(Replay::of(
            &won,
            &Meta { date: self.date, origin: Origin::Solution, players: Default::default() },
        ))
    }
}

/// Tells whether a puzzle can no longer be won against the best defence.
#[derive(Serialize, Deserialize)]
pub struct LostWinTask {
    game: Replay,
}

impl LostWinTask {
    /// `None` unless the game is a puzzle that is still being played.
    pub fn of(referee: &Referee) -> Option<Self> {
        let is_open = referee.level().is_puzzle() && !referee.state().is_over();
        is_open.then(|| Self { game: replay_of(referee) })
    }
}

impl Task for LostWinTask {
    type Output = bool;

    fn run(self, stop: &AtomicBool) -> bool {
        let Ok(referee) = self.game.resume() else { return false };
        expert_for(referee.level()).is_some_and(|mut expert| expert.has_lost_win(&referee, stop))
    }
}
