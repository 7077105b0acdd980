//! The replay of a race. Its own fields hold one racer's game, and `race` holds the others'.

mod boards;
mod ledger;
mod record;
mod walk;

pub use self::record::{Placing, RaceRecord, Waits};
pub use self::walk::RaceWalk;
