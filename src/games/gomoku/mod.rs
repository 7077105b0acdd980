//! Gomoku: five in a row, under four rule sets.

mod game;
mod lines;
mod renju;
mod setup;
mod spec;
mod state;

pub use game::Gomoku;
pub use lines::{Lines, Rule};
pub use setup::SIDES;
pub use spec::SPEC;
pub use state::Stage;
