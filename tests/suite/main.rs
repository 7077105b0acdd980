//! Tests that use the program as a player does, through its command line.

mod bin;
mod brought_files;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod desktop_entry;
mod durability;
mod engine;
mod export;
mod gallery;
mod keyboard;
mod learn;
mod limits;
mod modding;
#[cfg(target_os = "linux")]
mod monkey;
mod overwriting;
mod packs;
mod players;
mod records;
mod rooms;
mod run;
mod serving;
mod solve;
mod structure;
mod support;
mod verify;
#[cfg(target_os = "linux")]
mod window;
mod word_lists;
