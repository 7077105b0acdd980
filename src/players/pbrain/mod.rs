//! The Gomocup protocol, in both directions: our engine for other managers, and other engines for us.

mod client;
mod server;
#[cfg(test)]
mod tests;
mod wire;

pub use client::Program;
pub use server::serve;
pub use wire::Clock;
