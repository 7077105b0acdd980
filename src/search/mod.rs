//! Looking ahead. Search never steers a game: what it finds is played as plain actions.

mod budget;
pub mod general;
pub mod gomoku;
pub mod link;
mod strength;
mod verdict;

pub use self::budget::Budget;
pub use self::strength::Strength;
pub use self::verdict::Verdict;
