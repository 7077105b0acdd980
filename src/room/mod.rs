//! A game with seats round it. Every action comes from a seat and goes through a [`Room`], and what
//! comes back is a [`View`] for each viewer.

mod aliases;
mod dead_end;
mod lens;
mod live;
mod mirror;
pub mod race;
mod report;
mod rerun;
mod seated;
#[cfg(test)]
mod secret_tests;
#[cfg(test)]
mod tests;
mod view;

pub use lens::Viewer;
pub use live::{LiveRoom, Message, Request};
pub use mirror::Mirror;
pub use report::{Conditions, Report, Setback};
pub use rerun::{Moment, Perspective, Rerun};
pub use seated::{Room, Ticket};
pub use view::View;
