//! Storage in the machine's own files.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use tempfile::NamedTempFile;

use super::drafts::new_draft;
use crate::host::storage::backend::{Backend, Draft, Kind, Lock, Metadata, Sink, Source};

pub struct Disk;

impl Backend for Disk {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let found = fs::metadata(path)?;
        let kind = match found.file_type() {
            kind if kind.is_file() => Kind::File,
            kind if kind.is_dir() => Kind::Folder,
            _ => Kind::Special,
        };
        let modified = found.modified().ok().and_then(|time| Timestamp::try_from(time).ok());
        Ok(Metadata { kind, len: found.len(), modified: modified.unwrap_or_default() })
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        Ok(Box::new(File::open(path)?))
    }

    fn draft(&self, path: &Path) -> io::Result<Box<dyn Draft>> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Box::new(File::options().write(true).open(path)?));
        }
        // A link is kept, and its target replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let file = new_draft(folder)?;
        if let Some(existing) = existing {
            // Some file systems have no permissions to keep.
            let _ = file.as_file().set_permissions(existing.permissions());
        }
        Ok(Box::new(Replacement { file, target }))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        make_folder_for(to)?;
        fs::rename(from, to)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        fs::remove_dir_all(path)
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        make_folder_for(path)?;
        let file = File::options().create(true).truncate(false).write(true).open(path)?;
        file.lock()?;
        Ok(Box::new(file))
    }
}

fn make_folder_for(file: &Path) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)
}

/// A temporary file that is renamed to `target` once it is complete.
struct Replacement {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft for Replacement {
    fn writer(&mut self) -> &mut dyn Sink {
        self.file.as_file_mut()
    }

    fn sync(&mut self) -> io::Result<()> {
        self.file.as_file().sync_data()
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        self.file.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }
}

/// A pipe or a device is written to, never replaced. It cannot be synced, and has nothing to lose.
impl Draft for File {
    fn writer(&mut self) -> &mut dyn Sink {
        self
    }

    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}
