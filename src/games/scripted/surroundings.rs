//! What lies around a piece or a group: how far it can see, and how much room it has.

use super::geometry::group;
use crate::model::{Board, Cell, Square, Way};

/// How many empty cells lie that way from `cell`, and the code of the tile or wall that ends them, if one does.
pub fn look(board: &Board, cell: Cell, way: Way) -> (usize, Option<i8>) {
    let mut empty = 0;
    for code in board.topology().walk(cell, way).map_while(|next| board.get(next).map(Square::code)) {
        if code != 0 {
            return (empty, Some(code));
        }
        empty += 1;
    }
    (empty, None)
}

/// How many empty cells are next to the group on `cell`, and the size of that group. An empty cell stands alone.
pub fn liberties(board: &Board, cell: Cell) -> (usize, usize) {
    let members = if board.is_empty_at(cell) { vec![cell] } else { group(board, cell) };
    let mut free = Vec::with_capacity(16);
    for &member in &members {
        free.extend(board.topology().neighbours(member).filter(|&next| board.is_empty_at(next)));
    }
    free.sort_unstable();
    free.dedup();
    (free.len(), members.len())
}

/// How many empty cells are nearer to a tile of `kind` than to any other tile, walking over empty cells, and at
/// most `range` steps from it.
pub fn influence(board: &Board, kind: u8, range: usize) -> usize {
    /// How far the nearest tiles are, and whether they are all of `kind`.
    #[derive(Clone, Copy)]
    struct Claim {
        steps: usize,
        is_own: bool,
    }
    let topology = board.topology();
    let mut claims: Vec<Option<Claim>> = vec![None; topology.cell_count()];
    let mut reached = Vec::with_capacity(claims.len());
    for (cell, tile) in board.tiles() {
        let Some(index) = topology.index(cell) else { continue };
        claims[index] = Some(Claim { steps: 0, is_own: tile.kind == kind });
        reached.push((cell, index));
    }
    let (mut done, mut count) = (0, 0);
    while let Some(&(cell, index)) = reached.get(done) {
        done += 1;
        let Some(Claim { steps, is_own }) = claims[index].filter(|claim| claim.steps <= range) else { break };
        count += usize::from(steps > 0 && is_own);
        for next in topology.neighbours(cell).filter(|&next| board.is_empty_at(next)) {
            let Some(index) = topology.index(next) else { continue };
            match &mut claims[index] {
                Some(claim) => claim.is_own &= is_own || claim.steps <= steps,
                unclaimed => {
                    *unclaimed = Some(Claim { steps: steps + 1, is_own });
                    reached.push((next, index));
                }
            }
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_look_ends_at_a_tile_a_wall_or_the_edge() {
        let board = Board::drawn("1 . . 2\n# . . .\n. . . .");
        let seen = [(0, 1), (1, 0), (1, 1), (-1, 0)].map(|way| look(&board, Cell::new(1, 1), way));
        assert_eq!(seen, [(2, Some(2)), (0, Some(-1)), (2, None), (0, None)]);
    }

    #[test]
    fn a_liberty_that_two_stones_share_counts_once() {
        let board = Board::drawn("1 1 2\n1 . .\n# . .");
        assert_eq!([(1, 1), (1, 3), (2, 2)].map(|at| liberties(&board, at.into())), [(1, 3), (1, 1), (2, 1)]);
    }

    #[test]
    fn a_cell_that_is_as_near_to_another_kind_belongs_to_neither() {
        let board = Board::drawn(". . . 1 . . . 2 # .");
        assert_eq!([influence(&board, 1, 9), influence(&board, 2, 9), influence(&board, 1, 2)], [4, 1, 3]);
    }
}
