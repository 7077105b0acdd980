use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use crate::content::{MAX_PACK_FILES, is_litter};
use crate::host::storage;

/// A number that changes when any of these files, or any file under these folders, is saved, added
/// or removed. It reads no contents, so it can be polled.
pub fn fingerprint(paths: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    let mut pending = paths.to_vec();
    for _ in 0..2 * MAX_PACK_FILES {
        let Some(path) = pending.pop() else { break };
        path.hash(&mut hasher);
        if storage::is_dir(&path) && (paths.contains(&path) || !storage::is_link(&path)) {
            let mut children = storage::list(&path).unwrap_or_default();
            children.retain(|child| !is_litter(&child.file_name().unwrap_or_default().to_string_lossy()));
            children.sort();
            pending.extend(children);
        } else {
            storage::metadata(&path).ok().hash(&mut hasher);
        }
    }
    hasher.finish()
}
