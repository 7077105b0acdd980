//! Hints, the computer, puzzles and review for Gomoku.

mod expert;
#[cfg(test)]
mod puzzle_tests;
mod review;
#[cfg(test)]
mod tests;

pub use self::expert::GomokuExpert;
