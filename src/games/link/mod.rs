//! Lianliankan: two equal tiles go when a path with few turns joins them.

pub mod dealer;
mod game;
mod grid;
mod path;
mod position;
mod reach;
mod setup;
mod spec;
mod stock;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use crate::model::Link;
pub use crate::rules::Gravity;
pub use game::{LinkGame, PAIR_POINTS, check_pair};
pub use grid::LinkGrid;
pub use path::{find_link, has_pair, pairs};
pub use position::{Pair, Position, TileId};
pub use reach::Reach;
pub use spec::SPEC;
