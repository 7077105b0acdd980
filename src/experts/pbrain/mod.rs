//! The Gomocup protocol, in both directions: our engine for other managers, and other engines for us.

mod client;
mod listener;
mod position;
mod process;
mod server;
#[cfg(test)]
mod tests;
mod wire;

pub use client::{Program, Rival};
pub use process::wait_for_programs;
pub use server::serve;
pub use wire::Clock;
