//! A room that people join from elsewhere: its lobby, chairs, proposals and rematches, and what must be stored
//! so that it outlives its process. It has no sockets and no database, and reads only the clock that it is given.

mod contest;
mod menu;
mod proposals;
mod racing;
mod room;
mod seating;
mod standing;
#[cfg(test)]
pub mod tests;
mod turns;

pub use self::contest::GuestId;
pub use self::room::{Hosted, Output};
pub use self::standing::{Changes, Standing, Stored};
