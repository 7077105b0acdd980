//! Runs levels and modifiers in a sandbox, and turns them into rules and hooks.

mod api;
mod api1;
mod backstop;
mod budget;
mod diagnose;
mod draws;
mod editions;
mod fingerprint;
mod forms;
mod hazards;
mod heap;
mod hook_argument;
mod hooks;
mod library;
mod loading;
mod log;
mod modifier;
mod pool;
mod raw;
mod runtime;
mod sandbox;
mod sources;
mod stack;
mod strays;
mod table;
#[cfg(test)]
mod tests;
mod values;
mod vars;

pub use self::backstop::{PATIENCE, impatiently};
pub use self::budget::{headroom, with_replay_limits};
pub use self::diagnose::at_key;
pub use self::draws::Draws;
pub use self::hazards::hazards;
pub use self::loading::{Described, Drawn, Loaded, describe, load, load_drawing, values_of};
pub use self::log::{overhear, quietly};
pub use self::pool::{Loan, POOL};
pub use self::sources::files_of;
pub use self::table::Values;
pub use hooks::LuaHooks;
