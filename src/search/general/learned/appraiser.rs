//! Asks a network about one position after another.

use std::sync::Arc;

use super::Valuer;
use super::network::Wide;
use crate::rules::State;
use crate::search::general::judge::{Judge, Reliance};
use crate::search::general::worths::Worths;

/// The running sum is begun anew after this many positions, before its rounding errors add up.
const FRESH_EVERY: u32 = 1024;

/// A position is much like the one before, so only the squares that differ are worked in.
pub struct Appraiser {
    valuer: Arc<Valuer>,
    reliance: Reliance,
    codes: Vec<i8>,
    /// The wide layer for `codes` alone.
    of_squares: Wide,
    judged: u32,
}

impl Appraiser {
    pub fn new(valuer: Arc<Valuer>, reliance: Reliance) -> Self {
        Self { codes: Vec::new(), of_squares: valuer.network.wide_biases(), judged: 0, valuer, reliance }
    }

    pub(super) fn valuer(&self) -> &Valuer {
        &self.valuer
    }
}

impl Judge for Appraiser {
    fn reliance(&self) -> Reliance {
        self.reliance
    }

    fn worths(&mut self, state: &State) -> Worths {
        let (Valuer { senses, network }, squares) = (&*self.valuer, state.board.all_squares());
        if state.is_over() {
            return Worths::of_playout(state);
        }
        if self.judged.is_multiple_of(FRESH_EVERY) || self.codes.len() != squares.len() {
            self.codes.clear();
            self.codes.resize(squares.len(), 0);
            self.of_squares = network.wide_biases();
        }
        self.judged = self.judged.wrapping_add(1);
        for (index, (was, square)) in self.codes.iter_mut().zip(squares).enumerate() {
            let is = square.code();
            if *was != is {
                for (code, value) in [(std::mem::replace(was, is), -1.0), (is, 1.0)] {
                    if let Some(input) = senses.of_square(index, code) {
                        network.add_input(&mut self.of_squares, (input, value));
                    }
                }
            }
        }
        let mut wide = self.of_squares;
        senses.note_others(state, &self.codes, |input| network.add_input(&mut wide, input));
        network.pass(&wide, state.player()).worths
    }
}
