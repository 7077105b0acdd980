//! The client of a server: making a room there, and being a guest in one.

mod client;
pub mod gallery;
mod invitation;
mod line;
mod running_clock;
pub mod score_sheet;

pub use self::client::{Connection, Remote};
pub use self::invitation::Invitation;
#[cfg(test)]
pub use self::line::{Arrival, Line};
