//! Tests that use the program as a player does, through its command line.

#[cfg(target_os = "linux")]
mod desktop_entry;
mod durability;
#[cfg(target_os = "linux")]
mod desktop;
mod export;
mod run;
mod solve;
mod packs;
#[cfg(target_os = "linux")]
mod monkey;
mod support;
#[cfg(target_os = "linux")]
mod window;
mod verify;
