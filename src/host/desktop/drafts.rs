//! The temporary files through which a file is written whole. A program that is killed leaves its
//! draft behind, so each draft is locked while it is written, and unlocked ones are cleared away.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

/// Hidden, so that no listing takes a draft for data.
const PREFIX: &str = ".lianlian-";
const SUFFIX: &str = ".tmp";
/// A draft is empty, and not yet locked, for far less than this.
const TIME_TO_LOCK: Duration = Duration::from_secs(10);

/// The folders that this program has cleared. A game saves after each move, and need not look each time.
static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

pub(super) fn new_draft(folder: &Path) -> io::Result<NamedTempFile> {
    if CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into()) {
        clear_abandoned_drafts(folder);
    }
    let draft = tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    // Where the file system has no locks, nobody can take this one and clear the draft either.
    let _ = draft.as_file().lock();
    Ok(draft)
}

pub fn clear_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_draft = name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        if is_draft && is_abandoned(&entry).unwrap_or(false) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(draft: &fs::DirEntry) -> io::Result<bool> {
    let facts = draft.metadata()?;
    let is_just_made = facts.len() == 0 && facts.modified()?.elapsed().is_ok_and(|age| age < TIME_TO_LOCK);
    Ok(facts.is_file() && !is_just_made && File::open(draft.path())?.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_draft_is_cleared_only_once_nobody_writes_it() {
        let folder = tempfile::tempdir().unwrap();
        let (abandoned, users) =
            (folder.path().join(".lianlian-Ab12Cd.tmp"), folder.path().join("notes.tmp"));
        for path in [&abandoned, &users] {
            fs::write(path, "half").unwrap();
        }
        let mut live = new_draft(folder.path()).unwrap();
        live.write_all(b"half").unwrap();
        assert!(!abandoned.exists());
        clear_abandoned_drafts(folder.path());
        assert!(live.path().exists() && users.exists());
    }
}
