//! Lianliankan and Gomoku on one deterministic core.

mod cli;
mod content;
mod export;
mod messages;
mod play;
mod problem;
mod referee;
mod replay;
mod rules;
mod scene;
mod script;
mod search;
mod text;

#[doc(hidden)]
pub use cli::main;
