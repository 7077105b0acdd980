use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use crate::content::{MAX_PACK_FILES, is_litter};

/// A number that changes when any of these files, or any file under these folders, is saved, added
/// or removed. It reads no contents, so it can be polled.
pub fn fingerprint(paths: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    let mut pending: Vec<_> = paths.iter().map(|path| (path.clone(), fs::metadata(path))).collect();
    for _ in 0..2 * MAX_PACK_FILES {
        let Some((path, found)) = pending.pop() else { break };
        path.hash(&mut hasher);
        match found {
            Ok(found) if found.is_dir() => {
                let children = fs::read_dir(path).into_iter().flatten().flatten();
                let children = children.filter(|child| !is_litter(&child.file_name().to_string_lossy()));
                let mut children: Vec<_> = children.map(|child| (child.path(), child.metadata())).collect();
                children.sort_by(|one, other| one.0.cmp(&other.0));
                pending.extend(children);
            }
            found => found.ok().map(|found| (found.len(), found.modified().ok())).hash(&mut hasher),
        }
    }
    hasher.finish()
}
