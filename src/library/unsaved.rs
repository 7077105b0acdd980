//! Saving again what the disk refused before.

use super::backup::merge_file;
use crate::content::Home;
use crate::host::storage::Backlog;

/// Returns whether another window had changed any of the files, so that the two versions were merged.
pub fn retry_writes(home: &Home, backlog: &Backlog) -> bool {
    let mut has_merged = false;
    backlog.retry(|path, ours| {
        has_merged = true;
        merge_file(home, path, ours).map(drop).map_err(|problem| problem.one_line())
    });
    has_merged
}
