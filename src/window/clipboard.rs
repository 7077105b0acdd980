//! The system's clipboard. Reading it means asking the program that owns it, which may hang, so that
//! is done in the background.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::app::input::Input;
use crate::host::{Job, Jobs};

const PASTE: Input = Input::Command('v');
/// A healthy owner answers well within this, and the paste then keeps its place among other input.
const PATIENCE: Duration = Duration::from_millis(100);

/// Clones share one clipboard.
#[derive(Clone)]
pub struct Clipboard(Rc<RefCell<Shared>>);

struct Shared {
    jobs: Jobs,
    /// On X11, what we copied can be pasted only while this lives.
    owner: Option<arboard::Clipboard>,
    reading: Option<Job<Option<String>>>,
    last_read: Option<String>,
}

impl Clipboard {
    pub fn new(jobs: Jobs) -> Self {
        Self(Rc::new(RefCell::new(Shared { jobs, owner: None, reading: None, last_read: None })))
    }

    pub fn copy(&self, text: &str) {
        let mut shared = self.0.borrow_mut();
        shared.owner = shared.owner.take().or_else(|| arboard::Clipboard::new().ok());
        if let Some(owner) = &mut shared.owner {
            // This fails only where the system has no clipboard.
            let _ = owner.set_text(text);
        }
    }

    /// The text that the last Ctrl+V was for.
    pub fn text(&self) -> Option<String> {
        self.0.borrow().last_read.clone()
    }

    /// Starts reading. [`Clipboard::time_pastes`] sends Ctrl+V once the text has come.
    pub fn start_reading(&self) {
        let mut shared = self.0.borrow_mut();
        shared.reading = Some(shared.jobs.spawn(|_| arboard::Clipboard::new().ok()?.get_text().ok()));
    }

    /// Holds Ctrl+V back until the clipboard has been read.
    pub fn time_pastes(&self, inputs: &mut Vec<Input>) {
        let was_pressed = inputs.contains(&PASTE);
        if was_pressed {
            self.start_reading();
        }
        let mut shared = self.0.borrow_mut();
        let Some(reading) = &mut shared.reading else { return };
        match reading.wait(if was_pressed { PATIENCE } else { Duration::ZERO }).cloned() {
            None => inputs.retain(|&input| input != PASTE),
            Some(text) => {
                (shared.last_read, shared.reading) = (text, None);
                if !was_pressed {
                    inputs.push(PASTE);
                }
            }
        }
    }
}
