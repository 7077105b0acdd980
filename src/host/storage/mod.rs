//! Files, by their paths. On the desktop they are on disk. In a browser they are in memory, and the
//! page keeps a copy. A test gets a folder in memory from [`memory_folder`], so code that is handed
//! such a folder never touches the disk.

pub(super) mod backend;
#[cfg(not(target_family = "wasm"))]
mod backlog;
#[cfg(any(test, target_family = "wasm"))]
pub(super) mod memory;
mod plain;
pub(super) mod status;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

use self::backend::Backend;
pub use self::backend::{Draft, Kind, LOCK_FILE, Lock, Metadata, Sink, Source};
#[cfg(not(target_family = "wasm"))]
pub use self::backlog::Backlog;
#[cfg(test)]
pub use self::memory::{another_way_to, fail_writes, fail_writes_after, memory_folder};
pub use self::status::{Cause, Status, without_error_number};
#[cfg(target_family = "wasm")]
pub use super::browser::backlog::Backlog;

/// Does something with the storage that `path` belongs to.
fn at<T>(path: &Path, action: impl FnOnce(&dyn Backend) -> T) -> T {
    #[cfg(not(target_family = "wasm"))]
    if let Some(with_backlog) = backlog::backend_of(path) {
        return action(&with_backlog);
    }
    action(plain::backend_of(path))
}

/// Describes a file or folder, or the one that a link leads to.
pub fn metadata(path: &Path) -> io::Result<Metadata> {
    at(path, |backend| backend.metadata(path))
}

pub fn exists(path: &Path) -> bool {
    metadata(path).is_ok()
}

pub fn is_file(path: &Path) -> bool {
    metadata(path).is_ok_and(|found| found.kind == Kind::File)
}

pub fn is_dir(path: &Path) -> bool {
    metadata(path).is_ok_and(|found| found.kind == Kind::Folder)
}

/// Whether `path` is a symbolic link, even one that leads nowhere.
pub fn is_link(path: &Path) -> bool {
    at(path, |backend| backend.is_link(path))
}

/// The full path of something that exists, with links followed.
pub fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    at(path, |backend| backend.canonicalize(path))
}

/// The full path of something that need not exist.
pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    at(path, |backend| backend.absolute(path))
}

/// The paths of what is directly in a folder, in no particular order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    at(folder, |backend| backend.list(folder))
}

pub fn open(path: &Path) -> io::Result<Box<dyn Source>> {
    at(path, |backend| backend.open(path))
}

/// Begins to write a file, and makes the folders on the way.
pub fn draft(path: &Path) -> io::Result<Box<dyn Draft>> {
    at(path, |backend| backend.draft(path))
}

/// Moves a file or folder, and makes the folders on the way.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    at(from, |backend| backend.rename(from, to))
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    at(path, |backend| backend.remove_file(path))
}

/// Removes a folder with all that is in it. Links are removed, and not followed.
pub fn remove_folder(path: &Path) -> io::Result<()> {
    at(path, |backend| backend.remove_folder(path))
}

/// Waits until no other game holds the lock file at `path`, which is made if need be.
pub fn lock(path: &Path) -> io::Result<Lock> {
    at(path, |backend| backend.lock(path))
}
