//! Finds an order in which tiles that lie on each other can all be taken.

use crate::model::{Board, Cell};
use crate::rules::Rng;

/// The tiles of the board proper that are free, in reading order.
pub fn free_tiles(board: &Board) -> Vec<Cell> {
    let on_board =
        board.tiles().map(|(cell, _)| cell).filter(|&cell| board.topology().foot_of(cell).is_some());
    on_board.filter(|&cell| board.is_free(cell)).collect()
}

/// One try at taking all the tiles, `size` free ones at a time. Of each `care` free tiles that chance offers, the
/// highest is taken, since a tall pile that is left to the end cannot be cleared.
pub fn clearing_order(board: &Board, size: usize, care: usize, rng: &mut Rng) -> Option<Vec<Vec<Cell>>> {
    let (mut board, mut order) = (board.clone(), Vec::new());
    loop {
        let mut free = free_tiles(&board);
        if free.len() < size {
            let is_clear = board.tiles().all(|(cell, _)| board.topology().foot_of(cell).is_none());
            return is_clear.then_some(order);
        }
        let mut taken = Vec::new();
        for _ in 0..size {
            let offered = (0..care).map(|_| rng.below(free.len()));
            let highest = offered.max_by_key(|&index| board.topology().height_of(free[index]))?;
            taken.push(free.swap_remove(highest));
        }
        for &cell in &taken {
            board.take(cell);
        }
        order.push(taken);
    }
}
