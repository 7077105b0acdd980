//! How each move has fared in playouts.

use crate::search::general::book::MoveId;

/// In a game with more moves than this, several share a record.
const MAX_RECORDS: usize = 2048;

/// The worths that some playouts had to one player.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub count: f32,
    pub total: f32,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, worth: f32) {
        self.count += 1.0;
        self.total += worth;
    }

    /// The mean, as if there had also been `count` playouts of the `usual` worth. So a few playouts say little.
    #[inline]
    pub fn cautious_mean(self, usual: f32, count: f32) -> f32 {
        (self.total + usual * count) / (self.count + count)
    }

    /// Lets new playouts count for more than those so far.
    pub fn fade(&mut self, kept_share: f32) {
        self.count *= kept_share;
        self.total *= kept_share;
    }
}

/// For each move, the playouts in which it was made at any time after one position. This is known as
/// "all moves as first".
#[derive(Default)]
pub(super) struct MoveRecords {
    pub playouts: u32,
    tallies: Vec<Tally>,
}

impl MoveRecords {
    /// Each move comes once, with the playout's worth to its player. The game has `known` moves in all.
    pub fn add(&mut self, moves: impl Iterator<Item = (MoveId, f32)>, known: usize) {
        self.playouts += 1;
        self.tallies.resize(known.min(MAX_RECORDS), Tally::default());
        for (id, worth) in moves {
            self.tallies[id.index() % MAX_RECORDS].add(worth);
        }
    }

    #[inline]
    pub fn of(&self, id: MoveId) -> Tally {
        self.tallies.get(id.index() % MAX_RECORDS).copied().unwrap_or_default()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.tallies[..])
    }
}

/// The moves from the root to the end of one playout.
#[derive(Default)]
pub(super) struct Line {
    pub moves: Vec<MoveId>,
    /// The last time that each move was made: how many moves came before it, and the playout's worth to its player.
    /// The latest is first.
    lasts: Vec<(usize, MoveId, f32)>,
    /// By move, the number of the last playout that it was in.
    stamps: Vec<u32>,
    number: u32,
}

impl Line {
    /// Notes how the playout ended. The game has `known` moves in all.
    pub fn close(&mut self, worth_of: impl Fn(MoveId) -> f32, known: usize) {
        self.number = self.number.wrapping_add(1);
        self.stamps.resize(known, 0);
        self.lasts.clear();
        for (depth, &id) in self.moves.iter().enumerate().rev() {
            if std::mem::replace(&mut self.stamps[id.index()], self.number) != self.number {
                self.lasts.push((depth, id, worth_of(id)));
            }
        }
    }

    /// Each move that was made after the first `depth`, once, with the playout's worth to its player.
    pub fn after(&self, depth: usize) -> impl Iterator<Item = (MoveId, f32)> {
        self.lasts.iter().take_while(move |last| last.0 >= depth).map(|&(_, id, worth)| (id, worth))
    }
}
