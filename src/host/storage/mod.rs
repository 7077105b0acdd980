//! Files, by their paths. On the desktop they are on disk. In a browser they are in memory, and the
//! page keeps a copy. A test gets a folder in memory from [`memory_folder`], so code that is handed
//! such a folder never touches the disk.

pub(super) mod backend;
#[cfg(any(test, target_family = "wasm"))]
pub(super) mod memory;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

use self::backend::Backend;
pub use self::backend::{Draft, Kind, Lock, Metadata, Sink, Source};

#[cfg(test)]
const MEMORY_ROOT: &str = "/lianlian-in-memory";

/// A new, empty folder that is kept in memory.
#[cfg(test)]
pub fn memory_folder() -> PathBuf {
    Path::new(MEMORY_ROOT).join(super::random().to_string())
}

#[cfg(not(target_family = "wasm"))]
fn backend_of(_path: &Path) -> &'static dyn Backend {
    #[cfg(test)]
    if _path.starts_with(MEMORY_ROOT) {
        return &memory::Memory;
    }
    &super::desktop::disk::Disk
}

#[cfg(target_family = "wasm")]
fn backend_of(_path: &Path) -> &'static dyn Backend {
    &memory::Memory
}

/// Describes a file or folder, or the one that a link leads to.
pub fn metadata(path: &Path) -> io::Result<Metadata> {
    backend_of(path).metadata(path)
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
    backend_of(path).is_link(path)
}

/// The full path of something that exists, with links followed.
pub fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    backend_of(path).canonicalize(path)
}

/// The full path of something that need not exist.
pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    backend_of(path).absolute(path)
}

/// The paths of what is directly in a folder, in no particular order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    backend_of(folder).list(folder)
}

pub fn open(path: &Path) -> io::Result<Box<dyn Source>> {
    backend_of(path).open(path)
}

/// Begins to write a file, and makes the folders on the way.
pub fn draft(path: &Path) -> io::Result<Box<dyn Draft>> {
    backend_of(path).draft(path)
}

/// Moves a file or folder, and makes the folders on the way.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    backend_of(from).rename(from, to)
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    backend_of(path).remove_file(path)
}

/// Removes a folder with all that is in it. Links are removed, and not followed.
pub fn remove_folder(path: &Path) -> io::Result<()> {
    backend_of(path).remove_folder(path)
}

/// Waits until no other game holds the lock file at `path`, which is made if need be.
pub fn lock(path: &Path) -> io::Result<Lock> {
    backend_of(path).lock(path)
}
