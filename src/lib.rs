//! Lianliankan and Gomoku on one deterministic core.

mod content;
mod messages;
mod problem;
mod referee;
mod rules;
mod script;
mod text;
