//! Plays whole games through the referee, and so under a level's real scripts.

mod player;
mod survey;
#[cfg(test)]
mod tests;

pub use self::player::{Bot, Failed, Style, is_won, pace_within_limit, play, play_once};
pub use self::survey::{Survey, survey};
