//! The database of short links, the gallery and scores.

mod browsing;
mod connection;
mod entries;
pub mod filling;
mod moderation;
mod publishing;
mod scores;
mod search_terms;
mod stored;

pub use self::connection::Store;
pub use self::moderation::{Moderated, Queue};
