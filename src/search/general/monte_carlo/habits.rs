//! Which moves playouts prefer: those that have done well, wherever they were made. This is known as MAST.

use super::records::{Line, Tally};
use crate::model::MAX_PLAYERS;
use crate::search::general::book::{MoveBook, MoveId};

/// A move's record begins with this many playouts of its player's usual worth.
const CAUTION: f32 = 16.0;
/// How much of the records is carried from one search into the next.
const KEPT_SHARE: f32 = 0.1;
/// A move that does a tenth of a win better is drawn e times as often.
const GREED: f32 = 10.0;
/// Players often move again if they do after this share of moves.
pub const OFTEN: f32 = 0.08;

#[derive(Default)]
pub(super) struct Habits {
    /// By move.
    tallies: Vec<Tally>,
    weights: Vec<f32>,
    /// Since the weights were worked out.
    playouts: usize,
    /// Each move of the playouts that were looked at, with 1 if its player made the next one too.
    repeats: Tally,
}

impl Habits {
    pub fn begin_search(&mut self) {
        self.tallies.iter_mut().for_each(|tally| tally.fade(KEPT_SHARE));
    }

    pub fn learn(&mut self, line: &Line, book: &MoveBook) {
        self.tallies.resize(book.all().len(), Tally::default());
        line.after(0).for_each(|(id, worth)| self.tallies[id.index()].add(worth));
        self.playouts += 1;
        // Weighing takes a while for each move, so it waits longer where there are many.
        if self.playouts > 8 + self.tallies.len() / 8 {
            self.playouts = 0;
            self.weigh(book);
            for pair in line.moves.windows(2) {
                self.repeats.add(u8::from(book.get(pair[0]).player == book.get(pair[1]).player).into());
            }
        }
    }

    /// Whether players often move again. Then a move that wins at one time tends to lose at another, as the
    /// last line of a box does, and how it did later in a playout says little.
    pub fn timing_matters(&self) -> bool {
        self.repeats.cautious_mean(0.0, 1.0) > OFTEN
    }

    fn weigh(&mut self, book: &MoveBook) {
        let mut usual = [Tally::default(); MAX_PLAYERS];
        for (tally, known) in self.tallies.iter().zip(book.all()) {
            usual[known.player.index()].count += tally.count;
            usual[known.player.index()].total += tally.total;
        }
        let usual = usual.map(|tally| tally.cautious_mean(0.5, 1.0));
        self.weights.clear();
        self.weights.extend(self.tallies.iter().zip(book.all()).map(|(tally, known)| {
            let usual = usual[known.player.index()];
            libm::expf((tally.cautious_mean(usual, CAUTION) - usual) * GREED)
        }));
    }

    #[inline]
    pub fn weight(&self, id: MoveId) -> f32 {
        self.weights.get(id.index()).copied().unwrap_or(1.0)
    }
}
