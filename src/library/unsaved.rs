//! Saving again what the disk or the browser refused before.

use std::path::Path;

use super::backup::merge_file;
use super::catalog::merge_pack;
use super::merging::Merger;
use crate::content::{Home, MANIFEST_NAME, write_atomic};
use crate::host::storage::Backlog;
use crate::host::{self, storage};
use crate::problem::Problem;

/// Returns whether another window had changed any of the files, so that the two versions were merged.
pub fn retry_writes(home: &Home, backlog: &Backlog) -> bool {
    let mut has_merged = false;
    backlog.retry(|path, ours| {
        has_merged = true;
        merge_unsaved(home, path, ours).map_err(|problem| problem.one_line())
    });
    has_merged
}

/// Merges what this window meant to save at `path` with what another has saved there. This is the only
/// copy of it, so a level is kept beside the other, and a pack is merged as in an import.
pub fn merge_unsaved(home: &Home, path: &Path, ours: &[u8]) -> Result<(), Problem> {
    let name = path.file_name().unwrap_or_default();
    if !path.starts_with(home.mods()) || name == MANIFEST_NAME {
        merge_file(home, path, ours)
    } else if path.parent() == Some(&home.mods()) && path.extension().is_some_and(|end| end == "zip") {
        let folder = home.file(&format!(".merging-{:08x}", host::random() as u32));
        let copy = folder.join(name);
        let merged = write_atomic(&copy, ours).and_then(|()| merge_pack(home, &copy));
        // It is hidden, and no export takes it.
        storage::remove_folder(&folder).ok();
        merged.map(drop)
    } else {
        Merger::new(home).merge(path, ours)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{MIB, read_text};
    use crate::host::storage::Status;
    use crate::library::catalog::{find_level, install};

    /// Does `work` in a window whose writes fail, then in one whose writes work, and lets the first try again.
    fn in_two_windows(work: impl Fn(&Home, &str)) -> Home {
        let home = Home::in_memory();
        let failing = home.for_another_window();
        let backlog = Backlog::of(&failing.file(""));
        home.fail_writes(true);
        work(&failing, "first");
        home.fail_writes(false);
        work(&home, "second");
        assert!(retry_writes(&failing, &backlog) && backlog.status() == Status::Saved);
        home
    }

    #[test]
    fn two_levels_that_were_saved_under_one_name_are_both_kept() {
        let home =
            in_two_windows(|home, text| write_atomic(home.mods().join("own/level.lua"), text).unwrap());
        let files = storage::list(&home.mods().join("own")).unwrap();
        let texts: Vec<_> = files.iter().map(|file| read_text(file, MIB, "level").unwrap()).collect();
        assert_eq!(texts, ["first", "second"]);
    }

    #[test]
    fn two_packs_that_were_installed_under_one_name_are_both_kept() {
        let home = in_two_windows(|home, level| {
            let pack = storage::memory_folder().join("garden");
            write_atomic(pack.join(MANIFEST_NAME), format!("(uid: \"{level}\")")).unwrap();
            write_atomic(pack.join(format!("{level}.lua")), "return { layout = '11' }").unwrap();
            install(home, &pack).unwrap();
        });
        assert!(["garden/second", "garden-2/first"].iter().all(|id| find_level(&home, id).is_ok()));
    }
}
