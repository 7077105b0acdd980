//! The player's folder.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::host;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Home(PathBuf);

impl Home {
    /// The folder of whoever is running the game.
    pub fn locate() -> Self {
        Self::at(host::data_folder())
    }

    /// A new, empty folder that is not on the disk.
    #[cfg(test)]
    pub fn in_memory() -> Self {
        Self::at(host::storage::memory_folder())
    }

    /// The same folder in memory, for a window that has unsaved changes of its own.
    #[cfg(test)]
    pub fn for_another_window(&self) -> Self {
        Self::at(host::storage::another_way_to(&self.0))
    }

    /// Makes every window's writes to this folder in memory fail, or work again.
    #[cfg(test)]
    pub fn fail_writes(&self, fails: bool) {
        host::storage::fail_writes(&self.0, fails);
    }

    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    pub fn mods(&self) -> PathBuf {
        self.file("mods")
    }

    pub fn replays(&self) -> PathBuf {
        self.file("replays")
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }
}
