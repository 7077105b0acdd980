//! Files: packs, themes, text decoding and the player's folder.

mod bundle;

pub use bundle::{Bundle, Script};
