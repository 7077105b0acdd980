//! What a game that deals and shuffles its boards must supply.

use super::{Rng, State};
use crate::model::{Board, Cell, Refusal};

#[derive(Clone)]
pub struct Dealt {
    pub board: Board,
    /// Pairs that clear it, in order; empty if none are known.
    pub plan: Vec<(Cell, Cell)>,
}

pub struct Shuffled {
    /// As [`Board::permuted`] takes it.
    pub order: Vec<u16>,
    pub plan: Vec<(Cell, Cell)>,
}

/// Each `start` is a level's state before the deal.
pub trait Dealer {
    /// The kinds that the level's board can be dealt with, sorted.
    fn kinds(&self, start: &State) -> Vec<u8>;

    /// The level's board with a tile of kind 1 on each cell that is dealt into. Replays file a script's
    /// deals under this, so it must never change.
    fn outline(&self, start: &State) -> Board;

    /// Fills the level's board, or says why that cannot be done.
    fn deal(&self, start: &State, rng: &mut Rng) -> Result<Dealt, String>;

    /// Whether `dealt` is a board that some version of the dealer could have made.
    fn could_deal(&self, start: &State, dealt: &Board) -> bool;

    fn shuffle(&self, state: &State, rng: &mut Rng) -> Result<Shuffled, Refusal>;
}
