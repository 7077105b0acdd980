//! Lianliankan: two equal tiles go when a path with few turns joins them.

pub mod dealer;
mod game;
mod grid;
mod path;
mod position;
mod setup;
mod stock;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use super::{Gravity, Link};
pub use game::{LinkGame, PAIR_POINTS, SPEC};
pub use grid::Grid;
pub use path::{Reach, find_link, has_pair, pairs};
pub use position::{Pair, Position, TileId};
