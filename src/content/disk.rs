//! Reading within a limit, and writing all or nothing.

use std::io::{self, Read};
use std::path::Path;

use super::decode;
use crate::host::storage::{self, Sink};
use crate::problem::Problem;

pub const MIB: u64 = 1 << 20;

/// Reads and decodes a file. `what` names its sort in errors: "script", "replay".
pub fn read_text(path: impl AsRef<Path>, limit_bytes: u64, what: &str) -> Result<String, Problem> {
    let path = path.as_ref();
    let file = storage::open(path).map_err(|error| io_problem(&format!("cannot read this {what}"), &error));
    file.and_then(|file| text_within(file, limit_bytes, what)).map_err(|fault| fault.in_file(path.display()))
}

/// The limit is on the decoded text, so that saving a file as UTF-16 does not take it past.
pub(super) fn text_within(reader: impl Read, limit_bytes: u64, what: &str) -> Result<String, Problem> {
    let saved_limit = limit_bytes.saturating_mul(2).saturating_add(2);
    let mut bytes = Vec::new();
    let read = reader.take(saved_limit.saturating_add(1)).read_to_end(&mut bytes);
    read.map_err(|error| io_problem(&format!("cannot read this {what}"), &error))?;
    let text = (bytes.len() as u64 <= saved_limit).then(|| decode(&bytes));
    text.filter(|text| text.len() as u64 <= limit_bytes).ok_or_else(|| too_large(what, limit_bytes))
}

pub fn too_large(what: &str, limit_bytes: u64) -> Problem {
    let limit = match limit_bytes % MIB {
        0 => format!("{} MiB", limit_bytes / MIB),
        _ => format!("{limit_bytes} bytes"),
    };
    Problem::error(format!("this {what} is past the limit of {limit}"))
}

/// `doing: cause`, without the system's error number.
pub fn io_problem(doing: &str, error: &io::Error) -> Problem {
    let cause = error.to_string();
    Problem::error(format!("{doing}: {}", cause.split(" (os error").next().unwrap_or_default()))
}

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

pub fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    io_problem("cannot write this file", error).in_file(path.display())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_limit_holds_from_both_sides_in_any_encoding() {
        let narrow = |length| "a".repeat(length).into_bytes();
        let wide = |length| [&[0xff, 0xfe], &b"a\0".repeat(length)[..]].concat();
        for saved in [narrow, wide] {
            assert_eq!(text_within(&saved(1 << 20)[..], MIB, "script").unwrap().len(), 1 << 20);
            let refusal = text_within(&saved((1 << 20) + 1)[..], MIB, "script").unwrap_err();
            assert_eq!(refusal.message, "this script is past the limit of 1 MiB");
        }
        assert!(text_within(io::repeat(b'a'), MIB, "script").is_err());
    }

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
