//! Listing a folder.

use std::io;
use std::path::Path;

use super::listing::{Listing, Location, MAX_PACK_FILES, too_many_files};
use super::paths::is_litter;
use crate::content::errors::io_problem;
use crate::host::storage::{self, Kind};
use crate::problem::Problem;

pub(super) fn list(root: &Path, listing: &mut Listing) -> Result<(), Problem> {
    let mut pending = vec![(root.to_owned(), String::new())];
    let mut folders = 0;
    while let Some((folder, prefix)) = pending.pop() {
        let unreadable =
            |error: io::Error| io_problem("cannot read this folder", &error).in_file(folder.display());
        for item in storage::list(&folder).map_err(unreadable)? {
            let name = item.file_name().unwrap_or_default().to_string_lossy().replace('\\', "_");
            if is_litter(&name) {
                continue;
            }
            let is_link = storage::is_link(&item);
            if !is_link && storage::is_dir(&item) {
                folders += 1;
                pending.push((item, format!("{prefix}{name}/")));
            } else {
                let (size, location) = inspect(root, &item, is_link);
                listing.add(format!("{prefix}{name}"), size, location)?;
            }
            if folders > MAX_PACK_FILES {
                return Err(too_many_files());
            }
        }
    }
    Ok(())
}

/// A link out of the folder could put any of the player's files into a zip or a replay.
fn inspect(root: &Path, path: &Path, is_link: bool) -> (u64, Location) {
    let stays_inside =
        || Some(storage::canonicalize(path).ok()?.starts_with(storage::canonicalize(root).ok()?));
    match storage::metadata(path) {
        _ if is_link && stays_inside() != Some(true) => {
            (0, Location::Refused("this is a link that leads out of its pack"))
        }
        Ok(found) if found.kind == Kind::File => (found.len, Location::Disk(path.into())),
        _ => (0, Location::Refused("this is not an ordinary file")),
    }
}
