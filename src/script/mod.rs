//! Runs levels and modifiers in a sandbox, and turns them into rules and hooks.

mod api;
mod backstop;
mod budget;
mod diagnose;
mod hazards;
mod heap;
mod hook_argument;
mod hooks;
mod library;
mod loading;
mod log;
mod modifier;
mod raw;
mod runtime;
mod sandbox;
mod sources;
mod stack;
mod stages;
mod table;
#[cfg(test)]
mod tests;
mod values;
mod variables;
mod vars;

pub use self::budget::{headroom, with_replay_limits};
pub use self::diagnose::at_key;
pub use self::hazards::hazards;
pub use self::loading::{Described, Loaded, describe, load, values_of};
pub use self::log::quietly;
pub use self::sources::files_of;
pub use self::table::Values;
