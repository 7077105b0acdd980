//! How much of the machine long work may take.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Machine {
    /// Many games run on it, as on a server. Work takes one core, and holds little memory while it waits.
    Shared,
    /// Work takes one core, and only while somebody waits for it.
    Sparing,
    /// Work may take this many cores, and may be done ahead.
    Own(usize),
}

impl Machine {
    pub fn cores(self) -> usize {
        if let Self::Own(cores) = self { cores } else { 1 }
    }
}
