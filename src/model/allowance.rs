//! The shuffles, hints and undos that a level grants.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Allowance {
    Shuffle,
    Hint,
    Undo,
}

impl Allowance {
    /// By the names of their level keys.
    pub const NAMED: [(&str, Self); 3] =
        [("shuffles", Self::Shuffle), ("hints", Self::Hint), ("undos", Self::Undo)];
}

/// What is left of each allowance; `None` is unlimited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allowances([Option<u32>; 3]);

impl Allowances {
    pub fn left(&self, allowance: Allowance) -> Option<u32> {
        self.0[allowance as usize]
    }

    pub fn has(&self, allowance: Allowance) -> bool {
        self.left(allowance) != Some(0)
    }

    pub fn set(&mut self, allowance: Allowance, left: Option<u32>) {
        self.0[allowance as usize] = left;
    }

    pub fn spend(&mut self, allowance: Allowance, count: u32) {
        self.set(allowance, self.left(allowance).map(|left| left.saturating_sub(count)));
    }
}
