//! What a picture or a sound is used for, which says how much of it is needed.

use super::art::{Art, Slot};
use super::audio::{MAX_MUSIC_SECONDS, MAX_SOUND_SECONDS, decode_sound};
use super::discover::MUSIC;
use super::picture::{Picture, TILE_PIXELS};
use super::strip;
use crate::model::Media;

/// How much is kept of a picture that fills the window.
pub(super) const BACKDROP_PIXELS: u32 = 2560 * 1600;

/// Of two purposes for one file, the later needs more of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Tile,
    Backdrop,
    Effect,
    Music,
}

impl Purpose {
    pub fn in_script(path: &str) -> Self {
        if Media::names_sound(path) { Self::Effect } else { Self::Tile }
    }

    pub(super) fn of_slot(slot: &Slot) -> Self {
        let is_backdrop = matches!(slot, Slot::Art(Art::Background | Art::Backdrop(_) | Art::Wood));
        if is_backdrop { Self::Backdrop } else { Self::Tile }
    }

    pub(super) fn of_sound(name: &str) -> Self {
        if name == MUSIC { Self::Music } else { Self::Effect }
    }

    pub(super) fn max_pixels(self) -> u32 {
        if self == Self::Backdrop { BACKDROP_PIXELS } else { TILE_PIXELS }
    }

    pub(super) fn max_seconds(self) -> u32 {
        if self == Self::Music { MAX_MUSIC_SECONDS } else { MAX_SOUND_SECONDS }
    }

    /// A picture, stripped, with at most the pixels that it needs halved this many times.
    pub fn shrunk(self, file: &[u8], halvings: u32) -> Option<Vec<u8>> {
        strip::picture(file, &Picture::decode(file, self.max_pixels() >> halvings).ok()?.0)
    }

    /// A file with only what is drawn or heard of this one. `None` if nothing is.
    pub fn stripped(self, file: &[u8]) -> Option<Vec<u8>> {
        match self {
            Self::Tile | Self::Backdrop => self.shrunk(file, 0),
            Self::Effect | Self::Music => {
                decode_sound(file, self.max_seconds()).ok().and_then(|_| strip::sound(file))
            }
        }
    }
}
