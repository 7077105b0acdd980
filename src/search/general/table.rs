//! What alpha-beta has learnt about positions. It lasts from move to move, and several searchers share it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::model::Action;

/// Each part has a lock of its own, so that searchers seldom wait for each other.
const PARTS: usize = 16;
const MAX_IN_A_PART: usize = 28_000;

/// What an earlier visit learnt about a position.
#[derive(Clone, Copy)]
pub(super) struct Memory {
    pub depth: i32,
    pub at_least: f64,
    pub at_most: f64,
    pub best: Action,
    /// Whether some line below it was cut off before the end of the game.
    pub met_horizon: bool,
}

#[derive(Default)]
pub(super) struct Table([Mutex<FxHashMap<u64, Memory>>; PARTS]);

impl Table {
    fn part_for(&self, key: u64) -> MutexGuard<'_, FxHashMap<u64, Memory>> {
        self.0[(key >> 32) as usize % PARTS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: u64) -> Option<Memory> {
        self.part_for(key).get(&key).copied()
    }

    /// A part that is full drops the shallower half of what it has.
    pub fn insert(&self, key: u64, memory: Memory) {
        let mut part = self.part_for(key);
        if part.len() >= MAX_IN_A_PART {
            let mut depths: Vec<_> = part.values().map(|memory| memory.depth).collect();
            let middle = *depths.select_nth_unstable(MAX_IN_A_PART / 2).1;
            part.retain(|_, memory| memory.depth > middle);
        }
        part.insert(key, memory);
    }

    pub fn clear(&self) {
        (0..PARTS as u64).for_each(|part| self.part_for(part << 32).clear());
    }
}
