//! Lianliankan: two equal tiles go when a path with few turns joins them.

pub mod dealer;
mod game;
mod gravity;
mod grid;
mod path;
mod position;
mod setup;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use game::{LinkGame, PAIR_POINTS, SPEC};
pub use gravity::Gravity;
pub use grid::Grid;
pub use path::{Link, Reach, find_link, has_pair, pairs};
pub use position::{Pair, Position, TileId};
