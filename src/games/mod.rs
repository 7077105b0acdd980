//! The rules of each game: linking tiles, Gomoku, and whole games in Lua.

pub mod gomoku;
pub mod link;
mod registry;
pub mod scripted;

#[cfg(test)]
pub use registry::read_known_keys;
pub use registry::{GAMES, read_level};
