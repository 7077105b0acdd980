//! Sokoban's plain-text formats: rooms (XSB), collections of them (SOK) and solutions (LURD).

mod collection;
mod run_length;
mod solution;
#[cfg(test)]
mod tests;
mod warehouse;

pub use self::collection::{Collection, ListedRoom};
pub use self::solution::Solution;
pub use self::warehouse::Warehouse;
