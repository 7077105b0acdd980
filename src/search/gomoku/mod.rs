//! The computer's Gomoku: an engine for five in a row, and plainer play for other lengths and for beginners.

mod assessment;
mod counting;
pub mod engine;
mod puzzle;
mod query;
mod swap2;
#[cfg(test)]
mod tests;
mod thinker;

pub use assessment::{Assessment, Standing};
pub use puzzle::{moves_to_win, winning_move};
pub use query::Query;
pub use swap2::balanced_opening;
#[cfg(test)]
pub use tests::assert_shortest_win;
pub use thinker::Thinker;
