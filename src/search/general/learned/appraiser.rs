//! Asks a network about one position after another.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use super::Valuer;
use super::foresight::{Foresight, Shift};
use super::network::Wide;
use super::row::add_rows_times;
use super::senses::Input;
use crate::model::{Action, Player};
use crate::rules::State;
use crate::search::general::explorer::{Explorer, Halt};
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
    /// The inputs of the last position that are not in `of_squares`.
    others: Vec<Input>,
    foresight: Foresight,
    /// The answer of [`Judge::foresee`].
    foreseen: Vec<Worths>,
}

impl Appraiser {
    pub fn new(valuer: Arc<Valuer>, reliance: Reliance) -> Self {
        let (of_squares, (codes, others, foresight, foreseen)) =
            (valuer.network.wide_biases(), Default::default());
        Self { valuer, reliance, codes, of_squares, judged: 0, others, foresight, foreseen }
    }

    pub(super) fn valuer(&self) -> &Valuer {
        &self.valuer
    }

    /// Who is foreseen to move after `action`, if anyone is.
    pub(super) fn next_mover(&mut self, state: &State, action: Action) -> Option<Player> {
        Some(self.foresight.shift(state, action)?.next_mover)
    }

    pub(super) fn shift_between(&mut self, state: &State, next: &State) -> Shift {
        let (before, mut added) = (self.wide(state), self.wide(next));
        dispatch!(Level::new(), simd => add_rows_times(simd, &mut added, &before, -1.0));
        Shift { added, next_mover: next.player() }
    }

    fn wide(&mut self, state: &State) -> Wide {
        dispatch!(Level::new(), simd => self.wide_with(simd, state))
    }

    #[inline(always)]
    fn wide_with<S: Simd>(&mut self, simd: S, state: &State) -> Wide {
        let (Valuer { senses, network, .. }, squares) = (&*self.valuer, state.board.all_squares());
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
                        network.add_input(simd, &mut self.of_squares, (input, value));
                    }
                }
            }
        }
        let mut wide = self.of_squares;
        self.others.clear();
        senses.note_others(state, &self.codes, |input| self.others.push(input));
        for &input in &self.others {
            network.add_input(simd, &mut wide, input);
        }
        wide
    }

    /// Makes a move by the rules, and notes what it did, so that it can be foreseen the next time. A move that ends
    /// the game is not noted, since no player moves after it.
    fn try_out(&mut self, explorer: &mut Explorer, state: &State, action: Action) -> Result<Worths, Halt> {
        let mut next = state.clone();
        explorer.glance(&mut next, action)?;
        if !next.is_over() {
            let shift = self.shift_between(state, &next);
            self.foresight.note(state, action, shift);
        }
        Ok(self.worths(&next))
    }
}

impl Judge for Appraiser {
    fn reliance(&self) -> Reliance {
        self.reliance
    }

    fn is_trained(&self) -> bool {
        true
    }

    fn worths(&mut self, state: &State) -> Worths {
        if state.is_over() {
            return Worths::of_playout(state);
        }
        let wide = self.wide(state);
        self.valuer.network.worths(&wide, None, state.player())
    }

    fn foresee(
        &mut self,
        explorer: &mut Explorer,
        state: &State,
        moves: &[Action],
    ) -> Result<Option<&[Worths]>, Halt> {
        if !self.valuer.has_foresight {
            return Ok(None);
        }
        explorer.charge(moves.len() as u64)?;
        let wide = self.wide(state);
        self.foreseen.clear();
        for &action in moves {
            let worths = match self.foresight.shift(state, action) {
                Some(shift) => self.valuer.network.worths(&wide, Some(&shift.added), shift.next_mover),
                None => self.try_out(explorer, state, action)?,
            };
            self.foreseen.push(worths);
        }
        Ok(Some(&self.foreseen))
    }
}
