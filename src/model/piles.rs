//! Tiles that lie on each other: in a zone, on a place that holds several, or in layers.

use super::{Board, Cell, Square};

impl Board {
    /// The cells that have a tile, in the zone or on the place that `cell` is in, from the bottom.
    pub fn pile(&self, cell: Cell) -> Vec<Cell> {
        let mut cells = self.topology().pile_cells(cell);
        cells.retain(|&cell| self.tile(cell).is_some());
        cells
    }

    /// Moves the tiles of a zone or a place to its first cells. They keep their order.
    pub fn close_up(&mut self, cell: Cell) {
        let mut cells = self.topology().pile_cells(cell);
        cells.retain(|&cell| self.get(cell) != Some(&Square::Wall));
        for (from, to) in self.pile(cell).into_iter().zip(cells).filter(|(from, to)| from != to) {
            let tile = self.take(from);
            self.replace(to, tile);
        }
    }

    /// Lets the pieces on each place sink to its first cells, so that a place is empty only if all of it is.
    pub fn close_up_stacks(&mut self) {
        if self.topology().stack() == 1 {
            return;
        }
        let raised: Vec<_> = self.stacked_tiles().collect();
        for cell in raised {
            self.close_up(cell);
        }
    }

    /// The cells of the tiles that stand on a place, above its first cell.
    pub fn stacked_tiles(&self) -> impl Iterator<Item = Cell> {
        let (rows, stack) = (self.rows(), self.topology().stack());
        let storeys = (1..stack).map(move |storey| rows + storey);
        let cells = storeys.flat_map(move |row| {
            (1..=u8::MAX)
                .map(move |col| Cell::new(row, col))
                .map_while(move |cell| Some((cell, self.get(cell)?)))
        });
        cells.filter_map(|(cell, square)| square.tile().map(|_| cell))
    }

    /// The empty cell that the next tile takes in the zone or on the place that `cell` is in: the one above the
    /// top of a pile, or the first of a row. `None` if it is full.
    pub fn make_room(&mut self, cell: Cell) -> Option<Cell> {
        let cells = self.topology().pile_cells(cell);
        if self.topology().piles_up(cell) {
            let above_top = cells.iter().rev().take_while(|&&cell| self.is_empty_at(cell)).last();
            if let Some(&room) = above_top {
                return Some(room);
            }
            self.close_up(cell);
        }
        cells.into_iter().find(|&cell| self.is_empty_at(cell))
    }

    /// Whether nothing lies on the tile at `cell`, and, if the board asks for that, one of its sides is open.
    pub fn is_free(&self, cell: Cell) -> bool {
        let topology = self.topology();
        let is_open = |cell: Cell| self.get(cell).is_none_or(|square| *square == Square::Empty);
        let are_open = |cells: &[Cell]| cells.iter().copied().all(is_open);
        if topology.piles_up(cell) && self.pile(cell).last().is_some_and(|&top| top > cell) {
            return false;
        }
        let needs_side = topology.plan().is_some_and(|plan| plan.needs_open_side);
        match topology.blockers(cell) {
            Some(near) => {
                are_open(&near.above) && (!needs_side || are_open(&near.left) || are_open(&near.right))
            }
            None => {
                !needs_side || [-1, 1].into_iter().any(|by| topology.step(cell, (0, by)).is_none_or(is_open))
            }
        }
    }
}
