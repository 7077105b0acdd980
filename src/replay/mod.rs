//! Replays: the RON format, recording, checking, seeking, sharing, and other programs' formats.

mod carried;
mod code_text;
mod ending;
mod foreign;
mod format;
mod game_file;
mod identity;
mod meta;
mod mistakes;
mod number_coder;
mod occupants;
mod open;
mod packed_actions;
mod public_record;
mod race;
mod recorder;
mod regression;
pub mod share;
mod store;
#[cfg(test)]
mod tests;
mod timeline;
mod venue;
mod walk;
mod write;

pub use code_text::CodeOf;
pub use ending::Ending;
pub use foreign::{Heading, Reading, Subject, decode_record, is_position_string, sokoban as rooms};
pub use format::{MAX_REPLAY_BYTES, Replay};
pub use game_file::{Format, GameFile, Opened};
pub use identity::GameId;
pub use meta::{Meta, Occupant, Origin};
pub use race::{Placing, RaceRecord, RaceWalk, Waits};
pub use recorder::Recorder;
pub use store::{Novelty, Store, file_name};
pub use timeline::{Frame, Timeline};
pub use venue::Venue;
pub use walk::Verified;
