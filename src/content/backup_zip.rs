//! The player's whole folder as one zip.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::errors::{MIB, cannot_write, io_problem, too_large};
use super::files::{MAX_PACK_BYTES, entry_name};
use super::write::write_atomic_with;
use super::{decode, versioned};
use crate::host::storage::{self, Source};
use crate::problem::Problem;

/// The file by which such a zip is told from a pack.
const MARKER: &str = "lianlian-data.ron";
const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 2048 * MIB;

pub struct BackupZip {
    path: PathBuf,
    zip: ZipArchive<BufReader<Box<dyn Source>>>,
    /// Files that a migration has changed or added, by name.
    migrated: BTreeMap<String, Vec<u8>>,
}

impl BackupZip {
    /// Writes these files of the folder `root`, in this order.
    pub fn write(target: &Path, root: &Path, names: &[String]) -> Result<(), Problem> {
        write_atomic_with(target, |file| {
            let mut zip = ZipWriter::new(file);
            let failed = |error: io::Error| cannot_write(target, &error);
            zip.start_file(MARKER, SimpleFileOptions::DEFAULT).map_err(|error| failed(error.into()))?;
            writeln!(zip, "(format: {FORMAT})").map_err(failed)?;
            for name in names {
                let path = root.join(name);
                let unreadable = |error| io_problem("cannot read this file", &error).in_file(path.display());
                let mut source = storage::open(&path).map_err(unreadable)?;
                zip.start_file(name, SimpleFileOptions::DEFAULT).map_err(|error| failed(error.into()))?;
                io::copy(&mut source, &mut zip).map_err(failed)?;
            }
            zip.finish().map(drop).map_err(|error| failed(error.into()))
        })
    }

    /// `None` if the file is something else.
    pub fn open(path: &Path) -> Option<Self> {
        let file = storage::is_file(path).then(|| storage::open(path))?.ok()?;
        let zip = ZipArchive::new(BufReader::new(file)).ok()?;
        zip.index_for_name(MARKER).map(|_| Self { path: path.into(), zip, migrated: BTreeMap::new() })
    }

    /// The names of its files, in the order in which they were written. It fails unless every one is a
    /// plain path inside the folder, and all of them together are within the limit.
    pub fn names(&mut self) -> Result<Vec<String>, Problem> {
        let marker = self.read(MARKER)?;
        let named = |problem: Problem| problem.in_file(self.path.display());
        versioned::check_format(&decode(&marker).map_err(named)?, FORMAT).map_err(named)?;
        let (directory, mut names, mut total) = (self.zip.metadata(), Vec::new(), 0_u64);
        for index in 0..directory.len() {
            let entry = directory.entry(index).map_err(|error| named(damaged(&error.into())))?;
            let name = entry_name(entry.name_raw()).map_err(named)?.to_owned();
            if name == MARKER || name.ends_with('/') {
                continue;
            }
            if name.contains(['\\', ':']) || name.split('/').any(|part| ["", ".", ".."].contains(&part)) {
                return Err(named(Problem::error(format!(
                    "this zip has a path that leads outside it: `{name}`"
                ))));
            }
            total = total.saturating_add(entry.size());
            names.push(name);
        }
        names.extend(self.migrated.keys().filter(|name| self.zip.index_for_name(name).is_none()).cloned());
        if total > MAX_BYTES { Err(named(too_large("zip", MAX_BYTES))) } else { Ok(names) }
    }

    /// From now on the zip is read as if it held this file. The zip itself is not changed.
    pub fn overlay(&mut self, name: String, bytes: Vec<u8>) {
        self.migrated.insert(name, bytes);
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>, Problem> {
        if let Some(bytes) = self.migrated.get(name) {
            return Ok(bytes.clone());
        }
        let named = |problem: Problem| problem.in_file(format!("{}/{name}", self.path.display()));
        let file = self.zip.by_name(name).map_err(|error| named(damaged(&error.into())))?;
        // The limits were checked against the sizes that the zip declares, so it is held to them.
        let (limit, mut bytes) = (file.size().min(MAX_PACK_BYTES), Vec::new());
        file.take(limit + 1).read_to_end(&mut bytes).map_err(|error| named(damaged(&error)))?;
        if bytes.len() as u64 > limit { Err(named(too_large("file", limit))) } else { Ok(bytes) }
    }
}

fn damaged(error: &io::Error) -> Problem {
    io_problem("this zip is damaged", error)
}
