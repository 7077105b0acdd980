//! A game in progress, and what the player keeps between games.

pub mod bot;
pub mod catalog;
pub mod check;
pub mod custom;
pub mod duel;
pub mod hints;
pub mod opponent;
pub mod pbrain;
pub mod playback;
pub mod progress;
pub mod reload;
pub mod session;
pub mod settings;
