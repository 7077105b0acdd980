//! The server's rooms. One that is awake has a thread, its *keeper*. One that nobody needs is only rows in the
//! database, and is played again from its journal when somebody comes.
//!
//! ```text
//! socket ──event──▶ keeper ──parcel──▶ scribe ──commit, and only then──▶ each guest's outbox ──▶ socket
//! ```

mod event;
mod keeper;
mod outbox;
mod registry;
mod scribe;
mod store;

pub use self::outbox::Post;
pub use self::registry::{Rooms, room_id};
