//! Files that come from the page: those that it has stored, and those that the player opens.

use std::path::Path;

use jiff::Timestamp;

use crate::host::storage::memory::{self, File};

/// Takes a file from the page, with the Unix milliseconds of its saving. With none, it has been removed.
pub fn load(path: &Path, modified: Option<f64>, bytes: Vec<u8>) {
    let time =
        |millis: f64| Timestamp::from_microsecond((millis * 1000.0).round() as i64).unwrap_or_default();
    memory::set(path, modified.map(|millis| File { bytes: bytes.into(), modified: time(millis) }));
}
