//! Runs levels and modifiers in a sandbox, and turns them into rules and hooks.

mod api;
mod budget;
mod counter;
mod diagnose;
mod hazards;
mod hooks;
mod library;
mod loading;
mod log;
mod modifier;
mod order;
mod patterns;
mod sandbox;
mod stages;
mod table;
#[cfg(test)]
mod tests;
mod vars;

pub use self::diagnose::at_key;
pub use self::hazards::hazards;
pub use self::loading::{Described, Loaded, describe, load};
pub use self::log::quietly;
