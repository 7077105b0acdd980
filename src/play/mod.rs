//! A game in progress, and what the player keeps between games.

pub mod catalog;
pub mod custom;
pub mod progress;
pub mod settings;
