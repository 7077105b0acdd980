//! What the player has: the catalog of levels and mods, progress, settings and saved replays.

pub mod backup;
pub mod bin;
pub mod catalog;
pub mod custom;
pub mod daily;
mod favourites;
pub mod following;
pub mod intake;
pub mod keys;
pub mod mending;
mod merging;
pub mod migration;
pub mod progress;
pub mod replays;
pub mod rooms;
pub mod seen_deals;
pub mod settings;
pub mod unfinished;
pub mod unsaved;

#[cfg(test)]
mod merging_tests;
#[cfg(test)]
mod released_home_tests;
