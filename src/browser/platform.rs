//! The page's clipboard, speakers, file picker and downloads, as the screens use them.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::Read;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::messages::{Request, Start};
use super::music::{Music, as_bytes};
use crate::app::Cue;
use crate::app::Platform;
use crate::host::{Jobs, storage};
use crate::theme::{SAMPLE_RATE, Theme};

/// Text that the page has been given to paste. A page is told of the clipboard only at such a moment.
#[derive(Clone, Default)]
pub struct Clipboard(Rc<Cell<Option<String>>>);

impl Clipboard {
    pub fn set(&self, text: String) {
        self.0.set(Some(text));
    }
}

pub struct Page {
    site: Option<String>,
    server: Option<String>,
    can_share: bool,
    clipboard: Clipboard,
    music: Music,
    /// The theme that last made a sound.
    theme: Option<Arc<Theme>>,
    /// Its sounds that have been played, as the page takes them.
    sounds: HashMap<Cue, Vec<u8>>,
}

impl Page {
    pub fn new(start: &Start, clipboard: Clipboard, jobs: Jobs) -> Self {
        Self {
            site: start.site.clone(),
            server: start.server.clone(),
            can_share: start.can_share,
            clipboard,
            music: Music::new(jobs),
            theme: None,
            sounds: HashMap::new(),
        }
    }

    fn sound(&mut self, cue: Cue, theme: &Arc<Theme>, volume: f32, is_alert: bool) {
        if volume <= 0.0 {
            return;
        }
        if !self.theme.replace(theme.clone()).is_some_and(|last| Arc::ptr_eq(&last, theme)) {
            self.sounds.clear();
        }
        let make = |cue: &Cue| as_bytes(&cue.samples(theme));
        // Squared, so that a slider's steps sound even.
        let request = Request::Sound { rate: SAMPLE_RATE, volume: volume * volume, is_alert };
        request.send_with(self.sounds.entry(cue).or_insert_with_key(make));
    }
}

impl Platform for Page {
    fn copy(&mut self, text: &str) {
        Request::Copy { text }.send();
    }

    fn paste(&mut self) -> Option<String> {
        self.clipboard.0.take()
    }

    fn ask_to_paste(&mut self) -> bool {
        let text = self.clipboard.0.take();
        let must_ask = text.is_none();
        self.clipboard.0.set(text);
        if must_ask {
            Request::AskToPaste.send();
        }
        must_ask
    }

    fn play(&mut self, cue: Cue, theme: &Arc<Theme>, volume: f32) {
        self.sound(cue, theme, volume, false);
    }

    fn alert(&mut self, cue: Cue, theme: &Arc<Theme>, volume: f32) {
        self.sound(cue, theme, volume, true);
    }

    fn set_music(&mut self, theme: &Arc<Theme>, volume: f32) {
        self.music.set(theme, volume);
    }

    fn is_web_page(&self) -> bool {
        true
    }

    fn site(&self) -> Option<String> {
        self.site.clone()
    }

    fn server(&self) -> Option<String> {
        self.server.clone()
    }

    fn can_share(&self) -> bool {
        self.can_share
    }

    fn share(&mut self, link: &str) {
        Request::Share { text: link }.send();
    }

    fn pick_file(&mut self, only_photos: bool) -> bool {
        Request::PickFile { only_photos }.send();
        true
    }

    fn open_own_tab(&mut self) {
        Request::OpenOwnTab.send();
    }

    fn deliver(&mut self, file: &Path) {
        let mut bytes = Vec::new();
        if storage::open(file).and_then(|mut source| source.read_to_end(&mut bytes)).is_ok() {
            Request::Download { text: &file.file_name().unwrap_or_default().to_string_lossy() }
                .send_with(&bytes);
        }
    }
}
