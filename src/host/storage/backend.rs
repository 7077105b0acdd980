//! What a place that keeps files must be able to do. The functions of the parent module describe each step.

use std::any::Any;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

pub trait Backend {
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;
    fn is_link(&self, path: &Path) -> bool;
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;
    fn absolute(&self, path: &Path) -> io::Result<PathBuf>;
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>>;
    fn draft(&self, path: &Path) -> io::Result<Box<dyn Draft>>;
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove_file(&self, path: &Path) -> io::Result<()>;
    fn remove_folder(&self, path: &Path) -> io::Result<()>;
    fn lock(&self, path: &Path) -> io::Result<Lock>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Metadata {
    pub kind: Kind,
    pub len: u64,
    pub modified: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    File,
    Folder,
    /// A pipe, a socket or a device. Only a disk has them.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    Special,
}

/// An open file to read from.
pub trait Source: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Source for T {}

/// An open file to write to.
pub trait Sink: Write + Seek {}

impl<T: Write + Seek> Sink for T {}

/// The new contents of a file. Nobody sees them until [`Draft::commit`], and dropping the draft
/// leaves the file as it was.
pub trait Draft {
    fn writer(&mut self) -> &mut dyn Sink;

    /// Waits until what was written would survive a power cut.
    fn sync(&mut self) -> io::Result<()>;

    fn commit(self: Box<Self>) -> io::Result<()>;
}

/// The name of the file that is locked while the files beside it are read, changed and written.
pub const LOCK_FILE: &str = ".lock";

/// Dropping it unlocks.
pub type Lock = Box<dyn Any>;
