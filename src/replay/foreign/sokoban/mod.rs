//! Sokoban's plain-text formats: rooms (XSB), collections of them (SOK) and solutions (LURD).

mod collection;
mod room;
mod run_length;
mod solution;
#[cfg(test)]
mod tests;

pub use self::collection::{Collection, ListedRoom};
pub use self::room::Room;
pub use self::solution::Solution;
