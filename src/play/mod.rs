//! Playing on this machine: starting a game, hosting its room, reloading it, and playing a replay back.

mod launch;
pub mod playback;
pub mod reload;
pub mod session;

pub use self::launch::{Launch, Setup};
