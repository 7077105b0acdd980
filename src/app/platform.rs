//! What the screens need from the desktop or the browser around them.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::cue::Cue;
use crate::content::Home;
use crate::problem::Problem;
use crate::theme::Theme;
use crate::wire::ServerUrl;

/// A server inside the game.
pub trait Hosting {
    /// Does nothing if it is running already.
    fn start(&mut self, home: &Home) -> Result<ServerUrl, Problem>;

    fn stop(&mut self);

    /// `None` unless it is running.
    fn url(&self) -> Option<ServerUrl>;
}

/// The clipboard, the speakers, and the ways in and out for files. No method may keep a frame waiting.
/// The defaults are what the desktop does.
pub trait Platform {
    fn copy(&mut self, text: &str);

    /// The text on the clipboard, if there is any.
    fn paste(&mut self) -> Option<String>;

    /// Returns true if the clipboard cannot be read at once. The platform then sends Ctrl+V once it has
    /// the text.
    fn ask_to_paste(&mut self) -> bool {
        false
    }

    /// `volume` runs from 0, which is silent, to 1.
    fn play(&mut self, cue: Cue, theme: &Arc<Theme>, volume: f32);

    /// Plays a sound that calls the player back, and so is heard from a hidden tab too.
    fn alert(&mut self, cue: Cue, theme: &Arc<Theme>, volume: f32) {
        self.play(cue, theme, volume);
    }

    /// Plays the theme's music round and round, or at a volume of 0, stops it. It is called only when
    /// the theme or the volume has changed.
    fn set_music(&mut self, _theme: &Arc<Theme>, _volume: f32) {}

    /// A web page cannot quit, run an outside engine, or show the player a folder.
    fn is_web_page(&self) -> bool {
        false
    }

    /// The address that the game is being played at, for links to lead to.
    fn site(&self) -> Option<String> {
        None
    }

    /// The server that the page came from or was built for, or that the desktop is hosting or was started with.
    fn server(&self) -> Option<String> {
        None
    }

    /// `None` in a browser, and in a build that has no site in it.
    fn hosting(&mut self) -> Option<&mut dyn Hosting> {
        None
    }

    /// Whether the system has a sheet for passing a link to another app, as phones do.
    fn can_share(&self) -> bool {
        false
    }

    fn share(&mut self, _link: &str) {}

    /// Returns true if the platform shows a file picker of its own. It then opens the chosen file as
    /// if it had been dropped on the game.
    fn pick_file(&mut self, _only_photos: bool) -> bool {
        false
    }

    /// Hands the player a file that was just written for them. A web page downloads it.
    fn deliver(&mut self, _file: &Path) {}

    /// Opens the game outside the frame of another site's page.
    fn open_own_tab(&mut self) {}

    /// Opens a file in the player's own text editor. A web page has its code pane instead.
    fn open_in_editor(&mut self, _file: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Shows a folder in the system's file manager, and makes it first if need be.
    fn open_folder(&mut self, _folder: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
