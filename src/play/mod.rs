//! Playing at this screen: starting a game, hosting its room or sitting in a server's, reloading it, and playing
//! a replay back.

pub mod by_link;
mod launch;
pub mod playback;
pub mod race;
pub mod reload;
pub mod remote;
pub mod session;
mod sitting;

pub use self::launch::{Launch, Setup};
pub use self::sitting::Sitting;
