//! What every screen and dialog does.

use std::path::Path;
use std::time::Duration;

use super::code_pane::CodeDesk;
use super::context::Context;
use super::route::WordFile;
use super::ui::Ui;
use crate::text::Text;
use crate::wire::Link;

/// The room on a server that a screen is in.
pub struct Presence {
    pub link: Link,
    /// Of its level. It is empty until that is known.
    pub name: Text,
    /// Whether the room is waiting for the player.
    pub is_called: bool,
    /// How long until the screen must be attended to again.
    pub next_tick: Option<Duration>,
}

pub trait Screen {
    /// Draws the screen and acts on the pass's input.
    fn run(&mut self, ui: &mut Ui, context: &mut Context);

    /// Returns whether it has a use of its own for a file that was dropped on it.
    fn take_file(&mut self, _path: &Path, _context: &mut Context) -> bool {
        false
    }

    /// A dialog is drawn over the screen beneath it.
    fn is_dialog(&self) -> bool {
        false
    }

    fn preferred_theme(&self) -> Option<&str> {
        None
    }

    /// Returns whether it has a use for a word list that the player has brought.
    fn take_word_list(&mut self, _file: &WordFile) -> bool {
        false
    }

    /// Once a frame, even while another screen covers this one. A screen in a room keeps up with it here.
    fn attend(&mut self, _context: &mut Context) {}

    fn code_desk(&mut self) -> Option<&mut dyn CodeDesk> {
        None
    }

    fn presence(&self) -> Option<Presence> {
        None
    }

    /// Another screen is opening on top.
    fn suspend(&mut self) {}

    /// The screen on top has closed.
    fn resume(&mut self, _context: &mut Context) {}
}
