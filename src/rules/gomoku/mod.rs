//! Gomoku: five in a row, under four rule sets.

mod directions;
mod game;
mod lines;
mod renju;
mod setup;
mod spec;

pub use directions::DIRECTIONS;
pub use game::Gomoku;
pub use lines::{Lines, Rule};
pub use setup::SIDES;
pub use spec::SPEC;
