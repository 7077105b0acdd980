//! Whatever chooses or judges a move: hints, the computer, the bot, outside engines and review.
//!
//! The rest of the program uses a [`Chooser`] and the tasks, which work for every game. What is
//! particular to a game is in its [`expert::Expert`], and `registry` says which one that is.

mod advice;
mod at_random;
pub mod bot;
mod brain;
mod change;
mod chooser;
pub mod duel;
mod expert;
mod general;
mod gomoku;
mod learned;
mod learning;
mod limits;
mod link;
mod memory;
mod mind;
mod outlook;
mod pacer;
pub mod pbrain;
mod preference;
mod registry;
mod review;
mod share;
mod snapshot;
mod solution;
mod tasks;

pub use self::advice::Advice;
pub use self::brain::Brain;
pub use self::change::position_changed;
pub use self::chooser::Chooser;
pub use self::learning::{Course, Graduation, Pace};
pub use self::limits::Effort;
pub use self::outlook::{forced_win, side_with_line, solve_until};
pub use self::pacer::Pacer;
pub use self::registry::lookahead_for;
#[cfg(test)]
pub use self::review::Pause;
pub use self::review::{Certainty, Missing, Mistake, MistakeKind, Review, Shortfall};
pub use self::share::Share;
pub use self::solution::{can_solve, solve};
pub use self::tasks::{LostWinTask, ReviewTask, SolutionTask, review};
pub use crate::search::Strength;
