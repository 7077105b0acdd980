//! Where `print` goes: to standard error, so that output meant for programs stays clean, or to the code editor.

use std::cell::{Cell, RefCell};
use std::io::Write;

use crate::problem::printable;

/// For one game.
pub const MAX_BYTES: usize = 32 << 10;

thread_local! {
    static MUTED: Cell<bool> = const { Cell::new(false) };
    static OVERHEARD: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Runs `work`, and returns the lines that scripts printed meanwhile. They do not go to standard error.
pub fn overhear<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
    let before = OVERHEARD.replace(Some(Vec::new()));
    let result = work();
    (result, OVERHEARD.replace(before).unwrap_or_default())
}

/// Runs `work` with `print` silenced: for games that are simulated again, or played by a bot.
pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let before = MUTED.replace(true);
    let result = work();
    MUTED.set(before);
    result
}

#[derive(Default)]
pub struct Log {
    written: Cell<usize>,
}

impl Log {
    pub fn print(&self, place: impl FnOnce() -> String, text: &[u8]) {
        let Some(room) = MAX_BYTES.checked_sub(self.written.get()).filter(|_| !MUTED.get()) else { return };
        let shown = String::from_utf8_lossy(&text[..text.len().min(room)]);
        let mut line = printable(&format!("[{}] {shown}", place()));
        self.written.set(self.written.get() + line.len() + 1);
        if self.written.get() > MAX_BYTES {
            line += &format!("\n[the log is past its limit of {} KiB; no more is printed]", MAX_BYTES >> 10);
        }
        OVERHEARD.with_borrow_mut(|overheard| match overheard {
            Some(lines) => lines.push(line),
            // A closed standard error is no reason to stop a game.
            None => drop(writeln!(std::io::stderr(), "{line}")),
        });
    }
}
