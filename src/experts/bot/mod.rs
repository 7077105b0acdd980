//! Plays whole games through the referee, and so under a level's real scripts.
//!
//! For `check`, the bot plays each seed by following hints, with a twenty-fifth of their usual search, and
//! shuffles when it is stuck. It also plays each seed at random, with any answer and an occasional press. If a
//! target or a star is still out of reach, it plays the first seeds again with each preference.

mod player;
mod survey;
#[cfg(test)]
mod tests;

pub use self::player::{Bot, Failed, Style, is_won, pace_within_limit, play, play_once};
pub use self::survey::{Survey, survey};
