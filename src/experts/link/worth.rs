//! Learns from trials which tiles a level's scripts pay well for.

use std::collections::BTreeMap;

use crate::model::Tile;

/// Tiles that scripts are likely to treat alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Badged,
    Kind(u8),
}

impl Class {
    fn of(tile: &Tile) -> Self {
        if tile.marks().badge.is_some() { Self::Badged } else { Self::Kind(tile.kind) }
    }
}

/// For each class, the points that its matches have earned in all, and how many there were.
#[derive(Default)]
pub struct Worth(BTreeMap<Class, (i64, i64)>);

impl Worth {
    pub fn note(&mut self, pair: [&Tile; 2], points: i64) {
        let classes = pair.map(Class::of);
        // A badge is the likelier reason for the points, so its partner's kind gets no credit.
        let credited = if classes.contains(&Class::Badged) { &[Class::Badged][..] } else { &classes };
        for &class in credited {
            let (total, count) = self.0.entry(class).or_default();
            (*total, *count) = (total.saturating_add(points), *count + 1);
        }
    }

    /// The mean points of a match with such a tile. One that was never tried counts as the best.
    pub fn of(&self, tile: &Tile) -> i64 {
        let mean = |&(total, count): &(i64, i64)| total / count;
        match self.0.get(&Class::of(tile)) {
            Some(earned) => mean(earned),
            None => self.0.values().map(mean).max().unwrap_or(0),
        }
    }
}
