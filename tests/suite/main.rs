//! Tests that use the program as a player does, through its command line.

#[cfg(target_os = "linux")]
mod desktop_entry;
mod durability;
mod export;
mod run;
mod support;
mod verify;
