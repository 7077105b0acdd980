//! The desktop's clipboard, speakers and file manager, as the screens use them.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::clipboard::Clipboard;
use super::sound::Speaker;
use crate::app::{Cue, Platform};
use crate::theme::Theme;

pub struct DesktopPlatform {
    clipboard: Clipboard,
    speaker: Speaker,
}

impl DesktopPlatform {
    pub fn new(clipboard: Clipboard) -> Self {
        Self { clipboard, speaker: Speaker::new() }
    }
}

impl Platform for DesktopPlatform {
    fn copy(&mut self, text: &str) {
        self.clipboard.copy(text);
    }

    fn paste(&mut self) -> Option<String> {
        self.clipboard.text()
    }

    fn ask_to_paste(&mut self) -> bool {
        self.clipboard.start_reading();
        true
    }

    fn play(&mut self, cue: Cue, theme: &Arc<Theme>, volume: f32) {
        self.speaker.play(cue, theme, volume);
    }

    fn set_music(&mut self, theme: &Arc<Theme>, volume: f32) {
        self.speaker.set_music(theme, volume);
    }

    fn server(&self) -> Option<String> {
        std::env::var("LIANLIAN_SERVER").ok().filter(|address| !address.trim().is_empty())
    }

    fn open_folder(&mut self, folder: &Path) -> io::Result<()> {
        std::fs::create_dir_all(folder)?;
        open::that_detached(folder)
    }
}
