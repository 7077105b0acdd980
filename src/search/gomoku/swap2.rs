//! Openings that favour neither colour: for swap2, where the other player picks a side, and for matches.

use super::engine::opening;
use super::query::{Query, cell};
use super::thinker::Thinker;
use crate::model::{Cell, Side};
use crate::rules::Rng;
use crate::search::Budget;

/// `stones` moves from this position after which the game is about even. Empty unless five wins.
pub fn balanced_opening(query: &Query, stones: usize, rng: &mut Rng) -> Vec<Cell> {
    let Some((mut position, _)) = query.for_engine() else { return Vec::new() };
    opening::balanced(&mut position, stones, 60_000, rng).into_iter().map(cell).collect()
}

/// Up to `count` of the allowed points around the middle, at random.
fn near_centre(query: &Query, count: usize, rng: &mut Rng) -> Vec<Cell> {
    let (row, col) = (query.board.rows().div_ceil(2), query.board.cols().div_ceil(2));
    let mut points = query.allowed.clone();
    rng.shuffle(&mut points);
    points.sort_by_key(|point| point.row.abs_diff(row).max(point.col.abs_diff(col)).max(4));
    points.truncate(count);
    points
}

impl Thinker {
    /// One stone of a swap2 opening. The `last` of a group evens the game out.
    pub fn opening_stone(
        &mut self,
        query: &Query,
        last: bool,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Option<Cell> {
        const TRIES: usize = 24;
        near_centre(query, if last { TRIES } else { 1 }, rng).into_iter().min_by_key(|&point| {
            if !last || budget.used() >= 1.0 {
                return u32::MAX;
            }
            let found = budget.lend(1.0 / TRIES as f32, |part| self.assess(&query.after(point), part));
            found.map_or(0, |found| (found.standing.lead().abs() * 1000.0) as u32)
        })
    }

    /// The colour to take in this position.
    pub fn better_side(&mut self, query: &Query, budget: &mut Budget) -> Side {
        let mover_trails = self.assess(query, budget).is_some_and(|found| found.standing.lead() < 0.0);
        if mover_trails { query.to_move.other() } else { query.to_move }
    }
}
