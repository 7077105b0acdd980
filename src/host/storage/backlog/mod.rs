//! Changes to the player's folder that the disk has refused. While a [`Backlog`] exists, such a change
//! succeeds for whoever made it and is read back as if it were saved, until it can be written.
//!
//! A window has a backlog. A command has none, since it would end before it could try again.

mod changes;
mod overlay;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use self::overlay::Overlay;
use super::backend::{Backend, LOCK_FILE};
use super::status::Status;

/// The folders that have a backlog, once for each [`Backlog`].
static OVERLAYS: Mutex<Vec<Overlay>> = Mutex::new(Vec::new());

fn overlays() -> MutexGuard<'static, Vec<Overlay>> {
    OVERLAYS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The storage with a backlog that `path` belongs to, if any.
pub(super) fn backend_of(path: &Path) -> Option<impl Backend + use<>> {
    overlays().iter().find(|overlay| overlay.covers(path)).cloned()
}

/// Dropping it forgets what is unsaved, as the end of the program does.
pub struct Backlog(Overlay);

impl Backlog {
    /// Two backlogs for the very same path are one.
    pub fn of(folder: &Path) -> Self {
        let fresh = Overlay::new(folder);
        let mut overlays = overlays();
        let overlay = overlays.iter().find(|known| known.folder() == folder).cloned().unwrap_or(fresh);
        overlays.push(overlay.clone());
        Self(overlay)
    }

    pub fn status(&self) -> Status {
        self.0.changes().cause().map_or(Status::Saved, Status::Failed)
    }

    /// Tries every change again. Where another program has changed a file in the meantime, its version
    /// stays and `merge` gets the path and our version. Ours is kept until `merge` succeeds.
    pub fn retry(&self, mut merge: impl FnMut(&Path, &[u8]) -> Result<(), String>) {
        // Taking the lock writes all that does not clash.
        let flush = || drop(self.0.lock(&self.0.folder().join(LOCK_FILE)));
        flush();
        let clashes = self.0.changes().clashes();
        for (name, bytes) in &clashes {
            let Some(change) = self.0.changes().set_aside(name) else { continue };
            let merged = merge(&self.0.folder().join(name), bytes);
            self.0.changes().end_merge(name, change, merged.err());
        }
        if !clashes.is_empty() {
            flush();
        }
    }

    /// Loses every unsaved change, as killing the window would.
    #[cfg(test)]
    pub fn forget(&self) {
        self.0.changes().forget_within(Path::new(""));
    }
}

impl Drop for Backlog {
    fn drop(&mut self) {
        let mut overlays = overlays();
        if let Some(index) = overlays.iter().position(|known| known.folder() == self.0.folder()) {
            overlays.remove(index);
        }
    }
}
