//! Gomoku: five in a row, under four rule sets.

mod game;
mod lines;
mod renju;
mod setup;

pub use game::{Gomoku, SPEC};
pub use lines::{DIRECTIONS, Lines, Rule};
pub use setup::SIDES;
