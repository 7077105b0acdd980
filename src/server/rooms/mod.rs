//! The server's rooms. One that nobody needs is only rows in the database, and is played again from its journal
//! when somebody comes.
//!
//! ```text
//! socket ──event──▶ awake room ──a turn on the crew──▶ keeper ──parcel──▶ scribe
//!        ◀────────────── each guest's outbox ◀──────── commit, and only then
//! ```

mod awake;
mod crew;
mod event;
mod keeper;
mod outbox;
mod registry;
mod scribe;
mod store;

pub use self::outbox::Post;
pub use self::registry::{Rooms, room_id};
