//! The rules of both games: pure, in integers, and with no clock but the one handed in.

mod action;
mod board;
mod cell;
mod digest;
mod game;
pub mod gomoku;
mod hooks;
mod keys;
mod layout;
mod level;
pub mod link;
mod millis;
mod outcome;
mod refusal;
mod rng;
mod state;
mod turn;

pub use action::{Action, Event};
pub use board::{Board, MAX_KINDS, Marks, Square, Tile};
pub use cell::Cell;
pub use digest::Digest;
pub use game::{Dealt, GAMES, Game, GameSpec, Shuffled};
pub use hooks::{Call, Field, Hooks, ON_SECOND, ON_START, ON_WIN};
pub use keys::{KeyError, Keys, Value};
pub use level::{Level, read_api};
pub use millis::Millis;
pub use outcome::{Outcome, Reason, Status};
pub use refusal::Refusal;
pub use rng::Rng;
pub use state::{Allowance, Hud, State};
pub use turn::{Choice, Seat, Side, Stage, Turn};
