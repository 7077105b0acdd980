//! Stands in for sound output where the game is built without it.

use super::mixer::SharedMixer;

pub enum Output {}

impl Output {
    /// There is never a device.
    pub fn open(_mixer: SharedMixer) -> Option<Self> {
        None
    }

    pub fn has_failed(&self) -> bool {
        match *self {}
    }
}
