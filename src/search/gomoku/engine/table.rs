//! The transposition table: what earlier searches learnt about positions.

use super::grid::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
    pub best: Option<Point>,
}

/// Plain words rather than entries, so that the system hands over zeroed pages only as they are used.
pub struct Table {
    slots: Vec<[u64; 2]>,
    /// Counts searches, so that a deep entry from an earlier one gives way.
    age: u8,
}

impl Table {
    /// The largest table within `bytes`, though never less than 16 KiB.
    pub fn new(bytes: usize) -> Table {
        let slots = (bytes / size_of::<[u64; 2]>()).max(1 << 10);
        Table { slots: vec![[0; 2]; 1 << slots.ilog2()], age: 0 }
    }

    pub fn next_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<Entry> {
        let [key, data] = self.slots[hash as usize & (self.slots.len() - 1)];
        (key == hash).then(|| Entry {
            score: (data as i16).into(),
            depth: ((data >> 16) as i16).into(),
            best: ((data >> 32) as u16).checked_sub(1).map(|index| Point::from_index(index.into())),
            bound: match (data >> 48) as u8 {
                0 => Bound::AtMost,
                1 => Bound::AtLeast,
                _ => Bound::Exact,
            },
        })
    }

    /// Stores `entry`, unless this search has put there one that is deeper by more than `margin`.
    #[inline]
    pub fn put(&mut self, hash: u64, entry: Entry, margin: i32) {
        let index = hash as usize & (self.slots.len() - 1);
        let old = self.slots[index][1];
        if (old >> 56) as u8 == self.age && i32::from((old >> 16) as i16) > entry.depth + margin {
            return;
        }
        let best = entry.best.map_or(0, |point| point.index() as u64 + 1);
        let data = u64::from(entry.score as u16) | u64::from(entry.depth as u16) << 16 | best << 32;
        self.slots[index] = [hash, data | (entry.bound as u64) << 48 | u64::from(self.age) << 56];
    }
}
