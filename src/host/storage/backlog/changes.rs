//! The changes that wait to be written to one folder. Each is known by its path within that folder.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;

use crate::host::storage::backend::{Backend, Kind, Metadata};
use crate::host::storage::plain;
use crate::host::storage::status::{Cause, without_error_number};

#[derive(Clone)]
pub struct Change {
    /// `None` removes the file, or the folder once it has no files.
    pub bytes: Option<Arc<[u8]>>,
    pub made: Timestamp,
    /// What was stored when the path first could not be changed. If that is no longer so, another
    /// program has been there.
    base: Option<Metadata>,
    /// The stored file was removed or moved away before this was written, so it waits as a removal does.
    displaces: bool,
    /// Where the stored file was moved to. Another program may take that copy away again.
    copy: Option<PathBuf>,
    /// Tells the order of the changes.
    number: u64,
}

pub struct Changes {
    folder: PathBuf,
    waiting: BTreeMap<PathBuf, Change>,
    count: u64,
    /// A version of ours is out being merged, and still counts as a write that waits.
    is_merging: bool,
    last_cause: Cause,
}

impl Changes {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            waiting: BTreeMap::new(),
            count: 0,
            is_merging: false,
            last_cause: Cause::Full,
        }
    }

    /// Why there are changes that wait, if there are any.
    pub fn cause(&self) -> Option<Cause> {
        (!self.waiting.is_empty()).then(|| self.last_cause.clone())
    }

    pub fn get(&self, name: &Path) -> Option<&Change> {
        self.waiting.get(name)
    }

    /// The change to `name`, and those to everything under it.
    pub fn within<'a>(&'a self, name: &'a Path) -> impl Iterator<Item = (&'a PathBuf, &'a Change)> {
        self.waiting.range(name.to_owned()..).take_while(move |(found, _)| found.starts_with(name))
    }

    pub fn has_writes(&self) -> bool {
        self.is_merging || self.waiting.values().any(|change| change.bytes.is_some())
    }

    pub fn note_failure(&mut self, error: &io::Error) {
        self.last_cause = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Cause::Full,
            _ => Cause::Other(without_error_number(&error.to_string()).into()),
        };
    }

    /// Adds a change, in place of any earlier one to the same path.
    pub fn add(&mut self, name: &Path, bytes: Option<Arc<[u8]>>) {
        let earlier = self.waiting.remove(name);
        let displaces = earlier.as_ref().is_some_and(|earlier| earlier.bytes.is_none() || earlier.displaces);
        let copy = earlier.as_ref().and_then(|earlier| earlier.copy.clone());
        let base = earlier.map_or_else(|| self.stored(name), |earlier| earlier.base);
        self.count += 1;
        if bytes.is_some() || base.is_some() {
            let change =
                Change { bytes, made: crate::host::now(), base, displaces, copy, number: self.count };
            self.waiting.insert(name.into(), change);
        }
    }

    /// For a file whose removal has been added. It is then removed only while its copy is stored.
    pub fn note_move(&mut self, from: &Path, to: &Path) {
        for (name, change) in &mut self.waiting {
            if change.copy.as_deref().unwrap_or(name) == from && (change.bytes.is_none() || change.displaces)
            {
                change.copy = Some(to.into());
            }
        }
    }

    pub fn forget_within(&mut self, name: &Path) {
        self.waiting.retain(|found, _| !found.starts_with(name));
    }

    /// Carries out what it can, in order. Removals wait for every write, which may be the copy of what
    /// they remove.
    pub fn flush(&mut self) {
        let mut writes = self.in_order();
        writes.retain(|(_, change)| change.bytes.is_some());
        writes.sort_by_key(|(_, change)| change.displaces);
        writes.iter().for_each(|(name, _)| self.carry_out(name));
        if !self.has_writes() {
            self.in_order().iter().for_each(|(name, _)| self.carry_out(name));
        }
    }

    /// Tries one change, which goes on waiting if it fails or clashes.
    pub fn carry_out(&mut self, name: &Path) {
        let Some(change) = self.waiting.get(name) else { return };
        let (path, backend) = (self.folder.join(name), plain::backend_of(&self.folder));
        let is_plain_write = |change: &Change| change.bytes.is_some() && !change.displaces;
        let outcome = match (&change.bytes, self.stored(name)) {
            (Some(_), _) if self.clashes_with_stored(name, change) => return,
            (Some(_), _) if change.displaces && self.waiting.values().any(is_plain_write) => return,
            (Some(bytes), _) => write(backend, &path, bytes, true),
            (None, Some(found)) if found.kind == Kind::Folder => remove_if_empty(backend, &path),
            (None, stored) if stored.is_some() && stored == change.base && !self.has_lost_copy(change) => {
                backend.remove_file(&path)
            }
            // It is gone already, or it is another program's work now.
            (None, _) => Ok(()),
        };
        match outcome {
            Ok(()) => drop(self.waiting.remove(name)),
            Err(error) => self.note_failure(&error),
        }
    }

    /// Our versions of the files that another program has changed, oldest first.
    pub fn clashes(&self) -> Vec<(PathBuf, Arc<[u8]>)> {
        let clashing =
            self.in_order().into_iter().filter(|(name, ours)| self.clashes_with_stored(name, ours));
        clashing.filter_map(|(name, ours)| Some((name, ours.bytes?))).collect()
    }

    /// Lets the stored file show, so that our version can be merged into it.
    pub fn set_aside(&mut self, name: &Path) -> Option<Change> {
        self.waiting.remove(name).inspect(|_| self.is_merging = true)
    }

    pub fn end_merge(&mut self, name: &Path, ours: Change, failure: Option<String>) {
        self.is_merging = false;
        if let Some(cause) = failure {
            self.waiting.insert(name.into(), ours);
            self.last_cause = Cause::Other(cause);
        }
    }

    fn in_order(&self) -> Vec<(PathBuf, Change)> {
        let mut changes = Vec::from_iter(self.waiting.clone());
        changes.sort_by_key(|(_, change)| change.number);
        changes
    }

    fn stored(&self, name: &Path) -> Option<Metadata> {
        plain::backend_of(&self.folder).metadata(&self.folder.join(name)).ok()
    }

    fn clashes_with_stored(&self, name: &Path, change: &Change) -> bool {
        self.stored(name).is_some_and(|stored| Some(stored) != change.base || self.has_lost_copy(change))
    }

    fn has_lost_copy(&self, change: &Change) -> bool {
        change.copy.as_ref().is_some_and(|copy| self.stored(copy).is_none() && self.get(copy).is_none())
    }
}

pub fn write(backend: &dyn Backend, path: &Path, bytes: &[u8], syncs: bool) -> io::Result<()> {
    let mut draft = backend.draft(path)?;
    draft.writer().write_all(bytes)?;
    if syncs {
        draft.sync()?;
    }
    draft.commit()
}

fn remove_if_empty(backend: &dyn Backend, folder: &Path) -> io::Result<()> {
    if backend.list(folder)?.is_empty() { backend.remove_folder(folder) } else { Ok(()) }
}
