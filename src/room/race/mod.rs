//! A race: one room with a referee for each racer, all on the same deal.
//!
//! [`Race`] is the authority, and has no clock but the one handed in. [`RaceMirror`] is a racer's copy of it,
//! which shows their own moves before the race has answered.

mod course;
mod forecast;
mod lane;
mod live;
mod messages;
mod mirror;
mod rerun;
#[cfg(test)]
pub mod tests;

pub use self::course::{Audience, Race, RaceDeed, computer_can_race};
pub use self::live::LiveRace;
#[cfg(test)]
pub use self::messages::{Attempt, COUNTDOWN};
pub use self::messages::{FLIGHT, RaceReport, RaceRequest, Silhouette, Spot};
pub use self::mirror::{RaceMirror, RaceNews};
pub use self::rerun::RaceRerun;
pub use crate::referee::{Measure, Progress};
