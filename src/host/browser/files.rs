//! Keeps the files in memory and the page's copy of them alike.

use std::path::Path;

use jiff::Timestamp;

use super::page::{Request, send};
use crate::host::storage::memory::{self, File};

/// Takes a file from the page, with the Unix milliseconds of its saving. With none, it has been removed.
pub fn load(path: &Path, modified: Option<f64>, bytes: Vec<u8>) {
    let time =
        |millis: f64| Timestamp::from_microsecond((millis * 1000.0).round() as i64).unwrap_or_default();
    memory::set(path, modified.map(|millis| File { bytes: bytes.into(), modified: time(millis) }));
}

/// Has the page store a file that the game saved, or with `None`, remove it.
pub(in crate::host) fn store(path: &Path, file: Option<&File>) {
    let modified = file.map(|file| file.modified.as_microsecond() as f64 / 1000.0);
    send(&Request::Saved { path, modified }, file.map_or(&[], |file| &file.bytes));
}
