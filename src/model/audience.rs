use serde::{Deserialize, Serialize};

use super::Players;

/// Who sees a tile's kind and face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Audience {
    /// Spectators too.
    All,
    Only(Players),
}

impl Audience {
    pub const NOBODY: Self = Self::Only(Players::NONE);

    /// Whether each of `players` is among it. With none, whether a spectator is.
    pub fn includes(self, players: Players) -> bool {
        match self {
            Self::All => true,
            Self::Only(seers) => !players.is_empty() && players.without(seers).is_empty(),
        }
    }
}
