//! What hints, the computer, the solver and review need from each game.

use std::sync::atomic::AtomicBool;

use super::advice::Advice;
use super::limits::Limits;
use super::memory::Memory;
use super::review::Review;
use crate::model::{Action, Side};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::{Replay, Timeline};
use crate::rules::Rng;
use crate::search::{Budget, Strength, Verdict};

/// Knows how to play one level. It serves one game, so it may keep tables from move to move. Its
/// methods block, and none of them changes the game that it is shown.
pub trait Expert: Send {
    /// A hint for whoever is to act.
    fn hint(&mut self, referee: &Referee, memory: &mut Memory, limits: Limits) -> Advice;

    /// A hint that takes no search, and so needs no background job.
    fn hint_at_once(&mut self, _referee: &Referee, _memory: &mut Memory) -> Option<Advice> {
        None
    }

    /// The computer's move for whoever is to act. `None` if there is no move, or no computer player.
    fn play(&mut self, _referee: &Referee, _strength: Strength, _limits: Limits) -> Option<Action> {
        None
    }

    /// Thinks on while another player is to move, so that its next [`Expert::play`] at the top strength is better.
    fn ponder(&mut self, _referee: &Referee, _limits: Limits) {}

    /// Whether [`Expert::solve`] can give a verdict on this level.
    fn can_solve(&self) -> bool {
        false
    }

    /// Whether a game for one can be won from here. `None` if this game has no solver, and an error
    /// if a script fails in the search.
    fn solve(
        &mut self,
        _referee: &Referee,
        _budget: &mut Budget,
    ) -> Result<Option<Verdict<Action>>, Problem> {
        Ok(None)
    }

    /// Judges the moves of `timeline`, which is that of `replay`.
    fn review(&mut self, _replay: &Replay, _timeline: &Timeline, _stop: &AtomicBool) -> Review {
        Review::default()
    }

    /// In a puzzle, whether the first player can no longer force a win in the moves that are left.
    fn has_lost_win(&mut self, _referee: &Referee, _stop: &AtomicBool) -> bool {
        false
    }

    /// In a game for two: the side to move and how many of its moves it needs, if it is proved to win.
    fn forced_win(&mut self, _referee: &Referee, _budget: &mut Budget) -> Option<(Side, u32)> {
        None
    }

    /// In a game that is won by making a line: a side whose line is on the board already.
    fn side_with_line(&self, _referee: &Referee) -> Option<Side> {
        None
    }

    /// First moves for a match, after which the game is about even. With `None` they are random.
    fn opening(&mut self, _referee: &Referee, _rng: &mut Rng) -> Option<Vec<Action>> {
        None
    }
}
