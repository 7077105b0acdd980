//! Replays: the RON format, recording, checking, seeking, sharing, and other programs' formats.

mod carried;
mod foreign;
mod format;
mod meta;
mod open;
mod recorder;
mod regression;
pub mod share;
#[cfg(test)]
mod tests;
mod timeline;
mod walk;
mod write;

pub use foreign::decode_record;
pub use format::{Ending, MAX_REPLAY_BYTES, Replay};
pub use meta::{Meta, Origin, Player};
pub use recorder::Recorder;
pub use timeline::{Frame, Timeline};
pub use walk::Verified;
