//! The browser's counterpart of `storage::backlog`. The game's files are all in memory here, so it is
//! the page that keeps the changes which its database has refused: see web/src/store.js.

use std::cell::RefCell;
use std::path::Path;

use jiff::Timestamp;

use super::page::{self, Request};
use crate::host::storage::status::{Cause, Status};

thread_local! {
    static STATUS: RefCell<Status> = RefCell::default();
}

pub struct Backlog;

impl Backlog {
    pub fn of(_folder: &Path) -> Self {
        Self
    }

    pub fn status(&self) -> Status {
        STATUS.with_borrow(Status::clone)
    }

    /// The page answers later, and sends any clash as a message of its own.
    pub fn retry(&self, _merge: impl FnMut(&Path, &[u8]) -> Result<(), String>) {
        page::send(&Request::RetrySaving, &[]);
    }
}

/// Has the page store a file that the game saved, or with no time, remove it.
pub(in crate::host) fn store(path: &Path, modified: Option<Timestamp>, bytes: &[u8]) {
    let modified = modified.map(|time| time.as_microsecond() as f64 / 1000.0);
    page::send(&Request::Saved { path, modified }, bytes);
    // An earlier failure stands until the page says otherwise.
    if STATUS.with_borrow(|status| *status == Status::Saved) {
        STATUS.set(Status::UnderWay);
    }
}

/// The page has tried every change, and this is why some are left.
pub fn note_outcome(failure: Option<Cause>) {
    STATUS.set(failure.map_or(Status::Saved, Status::Failed));
}
