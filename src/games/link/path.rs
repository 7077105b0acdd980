//! The link that joins two tiles, and the pairs that can be matched.

use super::{Position, Reach};
use crate::model::{Board, Cell, Link, Square};

/// The link with the fewest turns and then the fewest steps. Among equals it is the one whose
/// first corner comes first in reading order, then its second, and so on. Scripts see the link,
/// so replays depend on that order for ever.
pub fn find_link(board: &Board, from: Cell, to: Cell, reach: Reach) -> Option<Link> {
    if from == to || board.get(from).is_none() || board.get(to).is_none() {
        return None;
    }
    let mut points = Vec::with_capacity(usize::from(reach.max_turns) + 1);
    points.push(from);
    let mut walk = Walk { board, ring: reach.ring, to, points, best: None };
    (0..=reach.max_turns).find_map(|turns| {
        walk.extend(from, None, turns, 0);
        walk.best.take().map(|(_, points)| Link { points })
    })
}

struct Walk<'a> {
    board: &'a Board,
    ring: bool,
    to: Cell,
    points: Vec<Cell>,
    best: Option<(u16, Vec<Cell>)>,
}

impl Walk<'_> {
    /// Tries each way on from `at` with exactly `turns` more turns. Near corners come first, so that
    /// a short link is found early and rules out the long ones.
    fn extend(&mut self, at: Cell, came_vertically: Option<bool>, turns: u8, steps: u16) {
        let least_steps = steps + at.distance(self.to);
        if let Some((best_steps, best_points)) = &self.best
            && (least_steps, &self.points[..]) > (*best_steps, &best_points[..self.points.len()])
        {
            return;
        }
        match turns {
            0 => self.finish(at, least_steps),
            1 => self.try_last_corners(at, came_vertically, steps),
            _ => self.try_corners(at, came_vertically, turns, steps),
        }
    }

    fn finish(&mut self, at: Cell, steps: u16) {
        if self.sees(at, self.to) {
            self.best = Some((steps, [&self.points[..], &[self.to]].concat()));
        }
    }

    /// The last corner has to face the goal, so there are only two places for it.
    fn try_last_corners(&mut self, at: Cell, came_vertically: Option<bool>, steps: u16) {
        for vertical in [false, true] {
            let corner =
                if vertical { Cell::new(self.to.row, at.col) } else { Cell::new(at.row, self.to.col) };
            if came_vertically != Some(vertical)
                && corner != at
                && self.is_open(corner)
                && self.sees(at, corner)
            {
                self.turn_at(corner, vertical, 0, steps + at.distance(corner));
            }
        }
    }

    fn try_corners(&mut self, at: Cell, came_vertically: Option<bool>, turns: u8, steps: u16) {
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let vertical = down != 0;
            if came_vertically == Some(vertical) {
                continue;
            }
            let (mut corner, mut steps) = (at, steps);
            while let Some(next) = corner.offset(down, right).filter(|&cell| self.is_open(cell)) {
                let leads_away = next.distance(self.to) > corner.distance(self.to);
                (corner, steps) = (next, steps + 1);
                let is_too_long = |(best, _): &(u16, _)| steps + corner.distance(self.to) > *best;
                if leads_away && self.best.as_ref().is_some_and(is_too_long) {
                    break;
                }
                self.turn_at(corner, vertical, turns - 1, steps);
            }
        }
    }

    fn turn_at(&mut self, corner: Cell, came_vertically: bool, turns_left: u8, steps: u16) {
        self.points.push(corner);
        self.extend(corner, Some(came_vertically), turns_left, steps);
        self.points.pop();
    }

    /// Whether two cells are in one line, with only open cells between them.
    fn sees(&self, one: Cell, other: Cell) -> bool {
        let (low, high) = (one.min(other), one.max(other));
        if low.row == high.row {
            (low.col + 1..high.col).all(|col| self.is_open(Cell::new(low.row, col)))
        } else {
            low.col == high.col && (low.row + 1..high.row).all(|row| self.is_open(Cell::new(row, low.col)))
        }
    }

    fn is_open(&self, cell: Cell) -> bool {
        match self.board.get(cell) {
            Some(square) => matches!(square, Square::Empty),
            None => self.ring && cell.row <= self.board.rows() + 1 && cell.col <= self.board.cols() + 1,
        }
    }
}

/// Every pair of equal, unlocked tiles that a link joins; each in order, and all sorted.
pub fn pairs(board: &Board, reach: Reach) -> Vec<(Cell, Cell)> {
    let position = Position::unlocked(board, reach);
    let mut moves = Vec::new();
    position.list_moves(&mut moves);
    let mut pairs: Vec<_> = moves.into_iter().map(|pair| position.cells(pair)).collect();
    pairs.sort_unstable();
    pairs
}

pub fn has_pair(board: &Board, reach: Reach) -> bool {
    // This runs after every move. Two matching tiles that touch always link, which saves the search.
    if has_matching_neighbours(board) {
        return true;
    }
    let position = Position::unlocked(board, reach);
    let mut partners = Vec::new();
    position.tiles().any(|tile| {
        position.list_linked(tile, tile + 1..position.kin(tile).end, &mut partners);
        !partners.is_empty()
    })
}

fn has_matching_neighbours(board: &Board) -> bool {
    let free_kind = |square: &Square| square.tile().filter(|tile| !tile.is_locked()).map(|tile| tile.kind);
    let are_a_pair = |(one, other): (&Square, &Square)| {
        free_kind(one).zip(free_kind(other)).is_some_and(|(one, other)| board.are_alike(one, other))
    };
    let mut side_by_side = board.square_rows().flat_map(|row| row.iter().zip(&row[1..]));
    let mut one_above_the_other = board.square_rows().flatten().zip(board.square_rows().skip(1).flatten());
    side_by_side.any(are_a_pair) || one_above_the_other.any(are_a_pair)
}
