//! Themes: every picture, colour and sound that a player can swap.
//!
//! A theme holds only what it has. The default theme supplies the rest, so drawing never fails.

mod art;
mod audio;
mod discover;
pub mod fonts;
mod frame;
mod load;
mod manifest;
pub mod media;
mod music;
mod palette;
pub mod photos;
mod picture;
mod purpose;
mod render;
mod report;
mod riff;
mod sound;
mod store;
mod strip;
mod svg;
pub mod synth;
#[cfg(test)]
mod tests;
mod tile;

pub use self::art::{Art, BACKDROPS, Look};
#[cfg(test)]
pub use self::audio::steady_wav;
pub use self::audio::{MAX_SOUND_SECONDS, SAMPLE_RATE, Samples};
pub use self::discover::{SOUNDS, natural_key};
pub use self::manifest::FILE_NAME as THEME_MANIFEST;
pub use self::purpose::Purpose;
pub use self::render::Theme;
pub use self::sound::Sound;
#[cfg(test)]
pub use self::strip::tests::{PRIVATE, holds_private, photo};
