//! The dice that scripts roll.

use serde::{Deserialize, Serialize};

use super::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Die {
    pub sides: u8,
    /// From 1 to `sides`.
    pub value: u8,
    /// Whose turn it was when it was rolled.
    pub player: Player,
}

impl Die {
    pub const MAX_SIDES: u8 = 100;
}

/// The dice of one throw, which lie beside the board until the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dice([Option<Die>; Dice::MAX_SHOWN]);

impl Dice {
    pub const MAX_SHOWN: usize = 6;

    /// Past the limit, the oldest die makes room.
    pub fn push(&mut self, die: Die) {
        self.0.rotate_left(1);
        self.0[Self::MAX_SHOWN - 1] = Some(die);
    }

    /// In the order in which they were rolled.
    pub fn iter(self) -> impl Iterator<Item = Die> {
        self.0.into_iter().flatten()
    }
}
