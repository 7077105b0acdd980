//! Asks a network about one position after another.

use std::sync::Arc;

use super::network::Wide;
use super::{Learned, Reliance};
use crate::rules::State;
use crate::search::general::worths::Worths;

/// The running sum is begun anew after this many positions, before its rounding errors add up.
const FRESH_EVERY: u32 = 1024;

/// A position is much like the one before, so only the squares that differ are worked in.
pub struct Judge {
    learned: Arc<Learned>,
    codes: Vec<i8>,
    /// The wide layer for `codes` alone.
    of_squares: Wide,
    judged: u32,
}

impl Judge {
    pub fn new(learned: Arc<Learned>) -> Self {
        Self { codes: Vec::new(), of_squares: learned.network.wide_biases(), judged: 0, learned }
    }

    pub fn learned(&self) -> &Arc<Learned> {
        &self.learned
    }

    pub fn reliance(&self) -> Reliance {
        self.learned.reliance
    }

    pub(in crate::search::general) fn worths(&mut self, state: &State) -> Worths {
        let (Learned { senses, network, .. }, squares) = (&*self.learned, state.board.all_squares());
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
