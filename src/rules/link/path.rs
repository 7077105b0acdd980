//! The link that joins two tiles, and the pairs that can be matched.

use super::{Position, Reach};
use crate::rules::{Board, Cell, Link};

/// The link with the fewest turns and then the fewest steps. Among equals it is the one whose
/// first corner comes first in reading order, then its second, and so on. Scripts see the link,
/// so replays depend on that order for ever.
pub fn find_link(board: &Board, from: Cell, to: Cell, reach: Reach) -> Option<Link> {
    if from == to || board.get(from).is_none() || board.get(to).is_none() {
        return None;
    }
    let mut walk = Walk { board, ring: reach.ring, to, points: vec![from], best: None };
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
        if turns == 0 {
            if self.sees_goal(at) {
                self.best = Some((least_steps, [&self.points[..], &[self.to]].concat()));
            }
            return;
        }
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
                // The last corner has to face the goal, which none that is farther away can.
                if leads_away && (turns == 1 || self.best.as_ref().is_some_and(is_too_long)) {
                    break;
                }
                let faces_goal = if vertical { corner.row == self.to.row } else { corner.col == self.to.col };
                if turns > 1 || faces_goal {
                    self.points.push(corner);
                    self.extend(corner, Some(vertical), turns - 1, steps);
                    self.points.pop();
                }
            }
        }
    }

    fn sees_goal(&self, at: Cell) -> bool {
        let (low, high) = (at.min(self.to), at.max(self.to));
        if low.row == high.row {
            (low.col + 1..high.col).all(|col| self.is_open(Cell::new(low.row, col)))
        } else {
            low.col == high.col && (low.row + 1..high.row).all(|row| self.is_open(Cell::new(row, low.col)))
        }
    }

    fn is_open(&self, cell: Cell) -> bool {
        match self.board.get(cell) {
            Some(square) => square.code() == 0,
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
    let position = Position::unlocked(board, reach);
    let mut partners = Vec::new();
    position.tiles().any(|tile| {
        position.list_linked(tile, tile + 1..position.kin(tile).end, &mut partners);
        !partners.is_empty()
    })
}
