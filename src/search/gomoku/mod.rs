//! The computer's Gomoku: an engine for five in a row, and plainer play for other lengths and for beginners.

mod counting;
mod engine;
mod question;
mod strength;
mod swap2;
#[cfg(test)]
mod tests;
mod thinker;

pub use engine::budget::Budget;
pub use question::Question;
pub use strength::Strength;
pub use swap2::balanced_opening;
#[cfg(test)]
pub use tests::assert_shortest_win;
pub use thinker::{Assessment, Thinker, Verdict};
