use std::path::Path;
use std::{fs, io};

use super::{Listing, MAX_PACK_FILES, Place, is_litter, too_many_files};
use crate::content::io_problem;
use crate::problem::Problem;

pub(super) fn list(root: &Path, listing: &mut Listing) -> Result<(), Problem> {
    let mut pending = vec![(root.to_owned(), String::new())];
    let mut folders = 0;
    while let Some((folder, prefix)) = pending.pop() {
        let unreadable =
            |error: io::Error| io_problem("cannot read this folder", &error).in_file(folder.display());
        for item in fs::read_dir(&folder).map_err(unreadable)? {
            let item = item.map_err(unreadable)?;
            let name = item.file_name().to_string_lossy().replace('\\', "_");
            if is_litter(&name) {
                continue;
            }
            let kind = item.file_type().map_err(unreadable)?;
            if kind.is_dir() {
                folders += 1;
                pending.push((item.path(), format!("{prefix}{name}/")));
            } else {
                let (size, place) = inspect(root, &item.path(), kind.is_symlink());
                listing.add(format!("{prefix}{name}"), size, place)?;
            }
            if folders > MAX_PACK_FILES {
                return Err(too_many_files());
            }
        }
    }
    Ok(())
}

/// A link out of the folder could put any of the player's files into a zip or a replay.
fn inspect(root: &Path, path: &Path, is_link: bool) -> (u64, Place) {
    let stays_inside = || Some(path.canonicalize().ok()?.starts_with(root.canonicalize().ok()?));
    match fs::metadata(path) {
        _ if is_link && stays_inside() != Some(true) => {
            (0, Place::Refused("this is a link that leads out of its pack"))
        }
        Ok(found) if found.is_file() => (found.len(), Place::Disk(path.into())),
        _ => (0, Place::Refused("this is not an ordinary file")),
    }
}
