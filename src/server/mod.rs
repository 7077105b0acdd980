//! `lianlian serve`: the site, rooms and links over HTTP and WebSockets, with SQLite in one folder.
//!
//! One thread carries all requests and sockets, and never waits for anything else. Another runs the rooms,
//! and whatever takes long gets a thread of its own.

mod backup;
mod chores;
mod client;
mod config;
mod database;
pub mod gallery;
mod landing;
mod limits;
mod listener;
mod locking;
mod rejecting;
mod rooms;
mod routes;
mod running;
mod shared;
mod site;
#[cfg(test)]
pub mod tests;

pub use self::backup::{back_up, databases_in};
pub use self::config::Config;
pub use self::limits::Limits;
pub use self::running::Server;
pub use self::site::Site;
