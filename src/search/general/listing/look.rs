//! A board as one byte for each square, which is all that the shortcuts of a playout go by.

use crate::model::{Board, Square};

#[derive(Clone, Default)]
pub struct Look(Vec<u8>);

impl Look {
    #[inline]
    pub fn read(&mut self, board: &Board) {
        self.0.clear();
        self.0.extend(board.all_squares().iter().map(|square| match square {
            Square::Empty => 0,
            Square::Wall => 1,
            Square::Tile(tile) => tile.kind.saturating_add(1),
        }));
    }

    #[inline]
    pub fn contents(&self) -> &[u8] {
        &self.0
    }

    /// A number for "this square has what it has now". Those of a game with few kinds are all low.
    #[inline]
    pub fn fact(&self, square: usize) -> usize {
        usize::from(self.0[square]) * self.0.len() + square
    }

    #[inline]
    pub fn facts(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().map(|(square, &content)| usize::from(content) * self.0.len() + square)
    }
}
