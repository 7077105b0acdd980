//! A platform that notes what it is sent.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::app::cue::Cue;
use crate::app::{Hosting, OwnServer, Platform};
use crate::theme::Theme;

/// What the screens have sent to the clipboard and the speakers.
#[derive(Default)]
pub struct Outputs {
    pub clipboard: Option<String>,
    pub sounds: Vec<Cue>,
    /// How often the player has been called back.
    pub alerts: usize,
    /// The files that were opened in the player's own editor.
    pub edited: Vec<PathBuf>,
}

pub struct FakePlatform(pub Rc<RefCell<Outputs>>, pub Surroundings);

/// What the platform has, besides a clipboard and speakers.
#[derive(Default)]
pub struct Surroundings {
    pub site: Option<String>,
    /// With one, no screen has a field in which a server is typed.
    pub server: Option<String>,
    pub own_server: Option<OwnServer>,
    pub is_web_page: bool,
}

impl Platform for FakePlatform {
    fn copy(&mut self, text: &str) {
        self.0.borrow_mut().clipboard = Some(text.into());
    }

    fn paste(&mut self) -> Option<String> {
        self.0.borrow().clipboard.clone()
    }

    fn play(&mut self, cue: Cue, _: &Arc<Theme>, _: f32) {
        self.0.borrow_mut().sounds.push(cue);
    }

    fn alert(&mut self, _: Cue, _: &Arc<Theme>, _: f32) {
        self.0.borrow_mut().alerts += 1;
    }

    fn is_web_page(&self) -> bool {
        self.1.is_web_page
    }

    fn open_in_editor(&mut self, file: &Path) -> std::io::Result<()> {
        self.0.borrow_mut().edited.push(file.into());
        Ok(())
    }

    fn site(&self) -> Option<String> {
        self.1.site.clone()
    }

    fn server(&self) -> Option<String> {
        self.1.server.clone().or_else(|| Some(self.1.own_server.as_ref()?.url()?.to_string()))
    }

    fn hosting(&mut self) -> Option<&mut dyn Hosting> {
        Some(self.1.own_server.as_mut()?)
    }
}
