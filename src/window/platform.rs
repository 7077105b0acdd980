//! The desktop's clipboard and speakers, as the screens use them.

use std::sync::Arc;

use macroquad::miniquad::window::{clipboard_get, clipboard_set};

use super::sound::Speaker;
use crate::app::Cue;
use crate::app::Platform;
use crate::theme::Theme;

pub struct DesktopPlatform {
    speaker: Speaker,
}

impl DesktopPlatform {
    pub fn new() -> Self {
        Self { speaker: Speaker::new() }
    }
}

impl Platform for DesktopPlatform {
    fn copy(&mut self, text: &str) {
        clipboard_set(text);
    }

    fn paste(&mut self) -> Option<String> {
        clipboard_get()
    }

    fn play(&mut self, cue: Cue, theme: &Arc<Theme>, volume: f32) {
        self.speaker.play(cue, theme, volume);
    }
}
