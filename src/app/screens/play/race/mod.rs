//! A race: the player's board, the rivals in miniature, and the cards before and after.

mod cards;
mod flights;
mod local;
mod order;
mod setup;
#[cfg(test)]
mod tests;
mod track;

pub use self::local::LocalRaceScreen;
pub use self::setup::RaceSetup;
pub use self::track::Track;
