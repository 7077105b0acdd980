//! A game in real time: the session, reloading its scripts, and playing a replay back.

pub mod playback;
pub mod reload;
pub mod session;
