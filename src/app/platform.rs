//! What the screens need from the desktop or the browser around them.

use std::sync::Arc;

use crate::theme::{Sound, Theme};

/// The clipboard and the speakers. No method may keep a frame waiting.
pub trait Platform {
    fn copy(&mut self, text: &str);

    /// The text on the clipboard, if there is any.
    fn paste(&mut self) -> Option<String>;

    /// `volume` runs from 0, which is silent, to 1.
    fn play(&mut self, sound: Sound, theme: &Arc<Theme>, volume: f32);
}
