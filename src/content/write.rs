//! Writing a file all or nothing.

use std::io;
use std::path::Path;

use super::errors::cannot_write;
use crate::host::storage::{self, Sink};
use crate::problem::Problem;

/// Makes the folders on the way. Whatever happens, the file is either as it was or complete.
pub fn write_atomic(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), Problem> {
    let path = path.as_ref();
    write_atomic_with(path, |file| file.write_all(bytes.as_ref()).map_err(|error| cannot_write(path, &error)))
}

/// As [`write_atomic`], but it waits for the disk, so that a power cut cannot leave the file empty.
pub fn write_durably(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), Problem> {
    let path = path.as_ref();
    let write = || {
        let mut draft = storage::draft(path)?;
        draft.writer().write_all(bytes.as_ref())?;
        draft.sync()?;
        draft.commit()
    };
    write().map_err(|error| cannot_write(path, &error))
}

/// As [`write_atomic`], for what is written piece by piece.
pub fn write_atomic_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Sink) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let failed = |error: io::Error| cannot_write(path, &error);
    let mut draft = storage::draft(path).map_err(failed)?;
    write(draft.writer())?;
    draft.commit().map_err(failed)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/file.ron");
        write_atomic(&path, "old").unwrap();
        let failed = write_atomic_with(&path, |file| {
            file.write_all(b"half").unwrap();
            Err(Problem::error("the disk is full"))
        });
        assert!(failed.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    }

    #[test]
    fn a_new_file_has_ordinary_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let (ours, plain) = (folder.path().join("ours"), folder.path().join("plain"));
        write_atomic(&ours, "").unwrap();
        fs::write(&plain, "").unwrap();
        assert_eq!(ours.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
    }
}
