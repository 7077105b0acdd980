//! Whole games whose rules are a script's `moves` and `play`.

mod bits;
mod boards;
mod drawing;
mod game;
pub mod geometry;
pub mod guesswork;
pub mod layers;
mod legend;
mod position;
mod setup;
mod state;
pub mod surroundings;
mod traces;
mod vars;

pub use game::{EVALUATE, GUESS, MOVES, ON_MOVE, PLAY, SUGGEST, ScriptedGame};
pub use position::{forget_hidden, in_sight_of, legal_moves, seen_by};
pub use setup::SPEC;
pub use state::ScriptedState;
pub use vars::{Datum, Entries, VarsLedger};
