//! A folder as it will be once its waiting changes are written.

use std::collections::BTreeSet;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::changes::{self, Changes};
use crate::host::storage::backend::{Backend, Draft, Kind, Lock, Metadata, Sink, Source};
use crate::host::storage::plain;

/// The player asked for these files in order to take them away, so a failure must reach them at once.
const EXPORTS: &str = "exports";

#[derive(Clone)]
pub struct Overlay {
    /// The folder as it was given, as a full path, and with links followed.
    spellings: Arc<[PathBuf; 3]>,
    changes: Arc<Mutex<Changes>>,
}

impl Overlay {
    pub fn new(folder: &Path) -> Self {
        let backend = plain::backend_of(folder);
        let full = backend.absolute(folder).unwrap_or_else(|_| folder.into());
        // The folder itself need not exist yet.
        let follow =
            |above: &Path| Some(backend.canonicalize(above).ok()?.join(full.strip_prefix(above).ok()?));
        let real = full.ancestors().find_map(follow).unwrap_or_else(|| full.clone());
        Self {
            spellings: Arc::new([folder.into(), full, real]),
            changes: Arc::new(Changes::new(folder).into()),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.spellings[0]
    }

    pub fn changes(&self) -> MutexGuard<'_, Changes> {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn covers(&self, path: &Path) -> bool {
        self.name_of(path).is_ok()
    }

    fn stored(&self) -> &'static dyn Backend {
        plain::backend_of(self.folder())
    }

    /// The path within the folder, without `.` and `..`.
    fn name_of(&self, path: &Path) -> io::Result<PathBuf> {
        let within = self.spellings.iter().find_map(|folder| path.strip_prefix(folder).ok());
        let mut name = PathBuf::new();
        for component in within.ok_or(ErrorKind::InvalidInput)?.components() {
            match component {
                Component::Normal(part) => name.push(part),
                Component::CurDir => {}
                Component::ParentDir if name.pop() => {}
                _ => return Err(ErrorKind::InvalidInput.into()),
            }
        }
        if name.starts_with(EXPORTS) { Err(ErrorKind::InvalidInput.into()) } else { Ok(name) }
    }

    fn save(&self, path: &Path, bytes: Vec<u8>, syncs: bool) -> io::Result<()> {
        let name = self.name_of(path)?;
        if self.changes().get(&name).is_some() {
            let mut changes = self.changes();
            changes.add(&name, Some(bytes.into()));
            changes.carry_out(&name);
            return Ok(());
        }
        let written = changes::write(self.stored(), path, &bytes, syncs);
        written
            .or_else(|error| self.keep_after(error).map(|()| self.changes().add(&name, Some(bytes.into()))))
    }

    /// Succeeds if the change that failed so is worth keeping. It is not if its own path is at fault.
    fn keep_after(&self, error: io::Error) -> io::Result<()> {
        use ErrorKind::{DirectoryNotEmpty, InvalidFilename, InvalidInput, IsADirectory};
        if matches!(error.kind(), DirectoryNotEmpty | InvalidFilename | InvalidInput | IsADirectory) {
            return Err(error);
        }
        self.changes().note_failure(&error);
        Ok(())
    }

    /// Everything at or under `path`, each folder after what it holds.
    fn contents(&self, path: &Path) -> io::Result<Vec<(PathBuf, Kind)>> {
        let kind = self.metadata(path)?.kind;
        if self.is_link(path) || kind == Kind::Special {
            return Err(io::Error::other("this has to wait until the other changes are saved"));
        }
        let mut found = Vec::new();
        for inner in if kind == Kind::Folder { self.list(path)? } else { Vec::new() } {
            found.extend(self.contents(&inner)?);
        }
        found.push((path.into(), kind));
        Ok(found)
    }

    /// Moves by copying, so that the original stays stored until its copy is.
    fn move_later(&self, from: &Path, to: &Path) -> io::Result<()> {
        let (source, target) = (self.name_of(from)?, self.name_of(to)?);
        if self.list(to).is_ok_and(|inside| !inside.is_empty()) {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        let (mut copies, mut removals) = (Vec::new(), Vec::new());
        for (path, kind) in self.contents(from)? {
            let name = self.name_of(&path)?;
            if kind == Kind::File {
                let mut bytes = Vec::new();
                self.open(&path)?.read_to_end(&mut bytes)?;
                let moved = target.iter().chain(name.iter().skip(source.iter().count())).collect::<PathBuf>();
                copies.push((name.clone(), moved, bytes));
            }
            removals.push(name);
        }
        let mut changes = self.changes();
        removals.iter().for_each(|name| changes.add(name, None));
        for (name, moved, bytes) in copies {
            changes.note_move(&name, &moved);
            changes.add(&moved, Some(bytes.into()));
        }
        Ok(())
    }
}

impl Backend for Overlay {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let (name, changes) = (self.name_of(path)?, self.changes());
        let written = changes.within(&name).filter_map(|(found, change)| {
            let (kind, len) =
                if *found == name { (Kind::File, change.bytes.as_ref()?.len()) } else { (Kind::Folder, 0) };
            change.bytes.as_ref().map(|_| Metadata { kind, len: len as u64, modified: change.made })
        });
        match written.max_by_key(|found| found.modified) {
            Some(found) => Ok(found),
            None if changes.get(&name).is_some() => Err(ErrorKind::NotFound.into()),
            None => self.stored().metadata(path),
        }
    }

    fn is_link(&self, path: &Path) -> bool {
        self.name_of(path).is_ok_and(|name| self.changes().get(&name).is_none())
            && self.stored().is_link(path)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.metadata(path)?;
        self.stored().canonicalize(path).or_else(|_| Ok(self.spellings[2].join(self.name_of(path)?)))
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        self.stored().absolute(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let name = self.name_of(folder)?;
        let child = |(found, _): (&PathBuf, _)| Some(folder.join(found.iter().nth(name.iter().count())?));
        let changed: BTreeSet<_> = self.changes().within(&name).filter_map(child).collect();
        let mut listed = match self.stored().list(folder) {
            Err(error) if changed.is_empty() => return Err(error),
            stored => stored.unwrap_or_default(),
        };
        self.metadata(folder)?;
        listed.retain(|path| !changed.contains(path));
        listed.extend(changed.into_iter().filter(|path| self.metadata(path).is_ok()));
        Ok(listed)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        let waiting = self.changes().get(&self.name_of(path)?).map(|change| change.bytes.clone());
        match waiting {
            Some(bytes) => Ok(Box::new(Cursor::new(bytes.ok_or(ErrorKind::NotFound)?))),
            None => self.stored().open(path),
        }
    }

    fn draft(&self, path: &Path) -> io::Result<Box<dyn Draft>> {
        let name = self.name_of(path)?;
        if self.metadata(path).is_ok_and(|found| found.kind == Kind::Folder) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let is_unsaved_file = |above| self.changes().get(above).is_some_and(|change| change.bytes.is_some());
        if name.ancestors().skip(1).any(is_unsaved_file) {
            return Err(ErrorKind::NotADirectory.into());
        }
        Ok(Box::new(Buffered {
            overlay: self.clone(),
            path: path.into(),
            bytes: Cursor::default(),
            syncs: false,
        }))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if self.changes().cause().is_none() || !self.covers(to) {
            let Err(error) = self.stored().rename(from, to) else { return Ok(()) };
            if !self.covers(to) || self.contents(from).is_err() {
                return Err(error);
            }
            self.keep_after(error)?;
        }
        self.move_later(from, to)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        let name = self.name_of(path)?;
        if self.is_link(path) {
            return self.stored().remove_file(path);
        }
        if self.metadata(path)?.kind == Kind::Folder {
            return Err(ErrorKind::IsADirectory.into());
        }
        let mut changes = self.changes();
        changes.add(&name, None);
        if !changes.has_writes() {
            changes.carry_out(&name);
        }
        Ok(())
    }

    /// It is done at once, which may be what makes room, unless something was just moved out of it.
    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        let name = self.name_of(path)?;
        self.metadata(path)?;
        if self.changes().within(&name).any(|(_, change)| change.bytes.is_none()) {
            for (inner, _) in self.contents(path)? {
                self.changes().add(&self.name_of(&inner)?, None);
            }
            return Ok(());
        }
        if self.stored().metadata(path).is_ok() {
            self.stored().remove_folder(path)?;
        }
        self.changes().forget_within(&name);
        Ok(())
    }

    /// Whoever locks is about to write something that may refer to earlier changes, so those go first.
    /// A lock that cannot be made stops nobody: the write will be checked for a clash when it is retried.
    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let lock = self.stored().lock(path).unwrap_or_else(|_| Box::new(()));
        self.changes().flush();
        Ok(lock)
    }
}

/// Holds the whole file, so that nothing of it is lost if the disk refuses it halfway.
struct Buffered {
    overlay: Overlay,
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
    syncs: bool,
}

impl Draft for Buffered {
    fn writer(&mut self) -> &mut dyn Sink {
        &mut self.bytes
    }

    fn sync(&mut self) -> io::Result<()> {
        self.syncs = true;
        Ok(())
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        self.overlay.save(&self.path, self.bytes.into_inner(), self.syncs)
    }
}
