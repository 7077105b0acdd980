//! Tells what a move does to the wide layer without having the rules make it.
//!
//! In many games a move always changes the same squares in the same way: a stone is placed, or a piece steps and
//! takes what stands there. Then it always adds the same to the wide layer, and one look at it is enough.

use super::network::Wide;
use crate::model::{Action, Player};
use crate::rules::State;
use crate::search::general::book::MoveBook;

/// Moves beyond so many different ones are made by the rules each time.
const MAX_SHIFTS: usize = 1 << 14;
/// Two sums that are closer than this differ only by rounding.
const ROUNDING: f32 = 1e-3;

/// What one move does.
pub(super) struct Shift {
    pub added: Wide,
    pub next_mover: Player,
}

impl Shift {
    pub fn is_like(&self, other: &Self) -> bool {
        let numbers = |shift: &Self| shift.added.into_iter().flat_map(|row| row.0);
        self.next_mover == other.next_mover
            && numbers(self).zip(numbers(other)).all(|(one, other)| (one - other).abs() < ROUNDING)
    }
}

/// It serves one network.
#[derive(Default)]
pub(super) struct Foresight {
    book: MoveBook,
    /// By move.
    shifts: Vec<Option<Box<Shift>>>,
}

impl Foresight {
    #[inline]
    pub fn shift(&mut self, state: &State, action: Action) -> Option<&Shift> {
        self.shifts.get(self.book.id_of(state, action).index())?.as_deref()
    }

    pub fn note(&mut self, state: &State, action: Action, shift: Shift) {
        let id = self.book.id_of(state, action);
        self.shifts.resize_with(self.book.all().len().min(MAX_SHIFTS), || None);
        // A button, such as one that swaps sides, does not say by itself which squares it changes.
        let is_on_board = matches!(action.without_choice(), Action::Place(_) | Action::Move(..));
        if let Some(known) = self.shifts.get_mut(id.index()).filter(|_| is_on_board) {
            *known = Some(Box::new(shift));
        }
    }
}
