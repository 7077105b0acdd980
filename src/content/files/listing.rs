//! Where each file of a pack is, and the limits on how many and how large they are.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::archive::Archive;
use super::paths::key;
use crate::content::errors::{MIB, too_large};
use crate::problem::Problem;

pub const MAX_PACK_BYTES: u64 = 256 * MIB;
pub const MAX_PACK_FILES: usize = 10_000;

#[derive(Clone)]
pub(super) struct Entry {
    pub path: String,
    pub location: Location,
}

#[derive(Clone)]
pub(super) enum Location {
    Disk(PathBuf),
    Zip(Archive, usize),
    Embedded(&'static [u8]),
    Memory(Arc<[u8]>),
    /// Listed, so that whatever needs the file can say why it may not be read.
    Refused(&'static str),
}

/// The files found so far, held to the limits of a pack.
#[derive(Default)]
pub(super) struct Listing {
    pub entries: BTreeMap<String, Entry>,
    count: usize,
    bytes: u64,
}

impl Listing {
    pub fn add(&mut self, path: String, size: u64, location: Location) -> Result<(), Problem> {
        self.count += 1;
        self.bytes = self.bytes.saturating_add(size);
        if self.count > MAX_PACK_FILES {
            return Err(too_many_files());
        }
        if self.bytes > MAX_PACK_BYTES {
            return Err(too_large("pack", MAX_PACK_BYTES));
        }
        let clash = Location::Refused("two files have this name, or names that differ only in letter case");
        let listed = self.entries.entry(key(&path));
        listed.and_modify(|first| first.location = clash).or_insert(Entry { path, location });
        Ok(())
    }
}

pub(super) fn too_many_files() -> Problem {
    Problem::error("this pack is past the limit of 10,000 files")
}
