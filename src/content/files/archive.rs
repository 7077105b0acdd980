use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{Listing, Place, is_litter, parts};
use crate::content::{decode, io_problem};
use crate::host::storage::{self, Source};
use crate::problem::Problem;

#[derive(Clone)]
pub(super) struct Archive(Arc<Mutex<ZipArchive<BufReader<Box<dyn Source>>>>>);

pub(super) fn list(path: &Path, listing: &mut Listing) -> Result<(), Problem> {
    let file = storage::open(path).map_err(|error| io_problem("cannot read this zip", &error))?;
    let zip = ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
    let directory = zip.metadata();
    let archive = Archive(Arc::new(Mutex::new(zip)));
    for index in 0..directory.len() {
        let entry = directory.entry(index).map_err(unreadable)?;
        // Chinese Windows writes names in GBK, and macOS writes UTF-8 without saying so.
        let name = decode(entry.name_raw());
        if leads_outside(&name) {
            return Err(Problem::error(format!("this zip has a path that leads outside it: `{name}`")));
        }
        if name.ends_with(['/', '\\']) || parts(&name).next().is_none() || parts(&name).any(is_litter) {
            continue;
        }
        let place = if entry.is_symlink() {
            Place::Refused("this is a link, and a zip may hold only files")
        } else if entry.encrypted() {
            Place::Refused("this file needs a password")
        } else {
            Place::Zip(archive.clone(), index)
        };
        listing.add(parts(&name).collect::<Vec<_>>().join("/"), entry.size(), place)?;
    }
    Ok(())
}

fn leads_outside(name: &str) -> bool {
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    has_drive || name.starts_with(['/', '\\']) || parts(name).any(|part| part == "..")
}

fn unreadable(error: ZipError) -> Problem {
    let help = "a mod is a folder, a zip, or a file whose name ends in `.lua`".to_owned();
    Problem::error(format!("this is not a zip that can be read: {error}")).with_help(help)
}

impl Archive {
    pub(super) fn with_reader<T>(
        &self,
        index: usize,
        consume: impl FnOnce(&mut dyn Read) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut zip = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let file = zip.by_index(index).map_err(unreadable)?;
        consume(&mut AsDeclared { left: file.size(), file })
    }
}

/// The limits were checked against the sizes that the zip declares, so it is held to them.
struct AsDeclared<R> {
    file: R,
    left: u64,
}

impl<R: Read> Read for AsDeclared<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        let left = self.left.checked_sub(count as u64);
        self.left = left.ok_or_else(|| io::Error::other("it is larger than the zip says"))?;
        Ok(count)
    }
}
