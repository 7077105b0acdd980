//! Storage in memory. It holds only files: a folder exists while a file is in it.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jiff::{SignedDuration, Timestamp};

use super::backend::{Backend, Draft, Kind, Lock, Metadata, Sink, Source};

pub struct Memory;

#[derive(Clone)]
pub struct File {
    pub bytes: Arc<[u8]>,
    pub modified: Timestamp,
}

/// By full path.
static FILES: Mutex<BTreeMap<PathBuf, File>> = Mutex::new(BTreeMap::new());

fn files() -> MutexGuard<'static, BTreeMap<PathBuf, File>> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Adds or replaces a file, or with `None` removes it.
pub fn set(path: &Path, file: Option<File>) {
    match file {
        Some(file) => files().insert(full(path), file),
        None => files().remove(&full(path)),
    };
}

/// As [`set`], for a change that the game itself makes.
fn change(path: &Path, file: Option<File>) {
    #[cfg(target_family = "wasm")]
    match &file {
        Some(file) => crate::host::browser::backlog::store(&full(path), Some(file.modified), &file.bytes),
        None => crate::host::browser::backlog::store(&full(path), None, &[]),
    }
    set(path, file);
}

/// The path under which a file is kept.
fn full(path: &Path) -> PathBuf {
    #[cfg(test)]
    let path = &without_other_way(path);
    plain(path)
}

/// `path` from the root, without `.` and `..`.
fn plain(path: &Path) -> PathBuf {
    let mut full = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => full.push(name),
            Component::ParentDir => drop(full.pop()),
            _ => {}
        }
    }
    full
}

/// The file at `path`, or else every file under that folder.
fn within(path: &Path) -> Vec<(PathBuf, File)> {
    let (path, files) = (full(path), files());
    let inside = files.range(path.clone()..).take_while(|(found, _)| found.starts_with(&path));
    inside.map(|(path, file)| (path.clone(), file.clone())).collect()
}

fn not_found() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "No such file or directory")
}

impl Backend for Memory {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let path = full(path);
        match files().range(path.clone()..).next() {
            Some((found, file)) if *found == path => {
                Ok(Metadata { kind: Kind::File, len: file.bytes.len() as u64, modified: file.modified })
            }
            Some((found, file)) if found.starts_with(&path) => {
                Ok(Metadata { kind: Kind::Folder, len: 0, modified: file.modified })
            }
            _ => Err(not_found()),
        }
    }

    fn is_link(&self, _: &Path) -> bool {
        false
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.metadata(path).map(|_| plain(path))
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(plain(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if self.metadata(folder)?.kind != Kind::Folder {
            return Err(ErrorKind::NotADirectory.into());
        }
        let depth = full(folder).iter().count();
        let child = |(path, _): (PathBuf, File)| Some(folder.join(path.iter().nth(depth)?));
        let mut children: Vec<_> = within(folder).into_iter().filter_map(child).collect();
        children.dedup();
        Ok(children)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        let bytes = files().get(&full(path)).ok_or_else(not_found)?.bytes.clone();
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn draft(&self, path: &Path) -> io::Result<Box<dyn Draft>> {
        let path = full(path);
        if self.metadata(&path).is_ok_and(|found| found.kind == Kind::Folder) {
            return Err(ErrorKind::IsADirectory.into());
        }
        if path.ancestors().skip(1).any(|folder| files().contains_key(folder)) {
            return Err(ErrorKind::NotADirectory.into());
        }
        #[cfg(test)]
        check_room(&path)?;
        Ok(Box::new(Unsaved { path, bytes: Cursor::default() }))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.metadata(from)?;
        #[cfg(test)]
        check_room(to)?;
        let depth = full(from).iter().count();
        // The page stores the changes in this order, so the copy is there before the original goes.
        for (path, file) in within(from).into_iter().filter(|_| full(from) != full(to)) {
            change(&to.iter().chain(path.iter().skip(depth)).collect::<PathBuf>(), Some(file));
            change(&path, None);
        }
        Ok(())
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.open(path).map(|_| change(path, None))
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        self.list(path).map(|_| within(path).iter().for_each(|(file, _)| change(file, None)))
    }

    /// No other program shares this memory.
    fn lock(&self, _: &Path) -> io::Result<Lock> {
        Ok(Box::new(()))
    }
}

struct Unsaved {
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
}

impl Draft for Unsaved {
    fn writer(&mut self) -> &mut dyn Sink {
        &mut self.bytes
    }

    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        change(&self.path, Some(File { bytes: self.bytes.into_inner().into(), modified: next_time() }));
        Ok(())
    }
}

/// The time now, but later than at any earlier call, so that files sort in the order of their saving.
fn next_time() -> Timestamp {
    static LAST: Mutex<Timestamp> = Mutex::new(Timestamp::UNIX_EPOCH);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    *last = crate::host::now().max(*last + SignedDuration::from_micros(1));
    *last
}

/// In a test, paths under this are in memory.
#[cfg(test)]
pub const ROOT: &str = "/lianlian-in-memory";

/// The folders whose writes fail, each with the number that will still work first.
#[cfg(test)]
static FULL_FOLDERS: Mutex<BTreeMap<PathBuf, usize>> = Mutex::new(BTreeMap::new());

/// A new, empty folder that is kept in memory.
#[cfg(test)]
pub fn memory_folder() -> PathBuf {
    Path::new(ROOT).join(crate::host::random().to_string())
}

/// Another path to a [`memory_folder`]. It has the same files, but not the same backlog.
#[cfg(test)]
pub fn another_way_to(folder: &Path) -> PathBuf {
    format!("{}~{}", full(folder).display(), crate::host::random()).into()
}

#[cfg(test)]
fn without_other_way(path: &Path) -> PathBuf {
    let Ok(within) = path.strip_prefix(ROOT) else { return path.into() };
    let mut parts = within.iter();
    let folder = parts.next().unwrap_or_default().to_string_lossy();
    Path::new(ROOT).join(folder.split('~').next().unwrap_or_default()).join(parts.as_path())
}

/// Makes writing and moving into a [`memory_folder`] fail as on a full disk, or work again.
#[cfg(test)]
pub fn fail_writes(folder: &Path, fails: bool) {
    if fails {
        fail_writes_after(folder, 0);
    } else {
        full_folders().remove(&full(folder));
    }
}

/// As [`fail_writes`], but this many more writes work, so that the failure comes in the middle of something.
#[cfg(test)]
pub fn fail_writes_after(folder: &Path, writes: usize) {
    full_folders().insert(full(folder), writes);
}

#[cfg(test)]
fn full_folders() -> MutexGuard<'static, BTreeMap<PathBuf, usize>> {
    FULL_FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
fn check_room(path: &Path) -> io::Result<()> {
    let mut folders = full_folders();
    if let Some((_, room)) = folders.iter_mut().find(|(folder, _)| full(path).starts_with(folder)) {
        *room = room.checked_sub(1).ok_or(ErrorKind::StorageFull)?;
    }
    Ok(())
}
