//! The questions that the solver answers, and which search answers each.

use super::{order, pairing};
use crate::games::link::{Pair, Position};
use crate::search::{Budget, Verdict};

/// Whether the board can be cleared without a shuffle.
pub fn solve(position: &Position, budget: &mut Budget) -> Verdict<Pair> {
    if position.tiles().count() != 2 * position.pairs_left() {
        Verdict::Unsolvable
    } else if pairing::suits(position) {
        pairing::solve(position, budget)
    } else {
        order::solve(position, position.pairs_left(), budget)
    }
}

/// Whether `matches` more can be made without a shuffle.
pub fn solve_for(position: &Position, matches: usize, budget: &mut Budget) -> Verdict<Pair> {
    if matches > position.pairs_left() {
        Verdict::Unsolvable
    } else if 2 * matches == position.tiles().count() {
        solve(position, budget)
    } else {
        order::solve(position, matches, budget)
    }
}

/// The last position of a run of matches from which the board could be cleared.
pub struct LastChance {
    pub index: usize,
    /// The moves that clear it.
    pub line: Vec<Pair>,
    /// Whether the position after it, if there is one, was proved lost.
    pub decided: bool,
}

/// Searches `count` positions, each one match after the last. If none was seen to clear, the error
/// is the verdict on the first.
pub fn last_chance(
    count: usize,
    position: impl Fn(usize) -> Position,
    budget: &mut Budget,
) -> Result<LastChance, Verdict<Pair>> {
    // Whatever leads to a winnable position is winnable, so the run can be halved.
    let (mut low, mut high) = (0, count);
    let (mut found, mut above) = (None, Verdict::Unsolvable);
    // Most games are never thrown away, which their last position shows at once.
    let mut index = count.saturating_sub(1);
    while low < high {
        let probes_left = (high - low).ilog2() + 2;
        match budget.lend(budget.left() / probes_left as f32, |part| solve(&position(index), part)) {
            Verdict::Solvable(line) => (low, found) = (index + 1, Some((index, line))),
            other => (high, above) = (index, other),
        }
        index = low.midpoint(high);
    }
    // The one proof that matters gets all that is left, and may turn out to be a win.
    while above == Verdict::Unknown && high < count {
        match solve(&position(high), budget) {
            Verdict::Solvable(line) => (found, high) = (Some((high, line)), high + 1),
            Verdict::Unsolvable => above = Verdict::Unsolvable,
            Verdict::Unknown => break,
        }
    }
    let decided = above == Verdict::Unsolvable || high == count;
    found.map(|(index, line)| LastChance { index, line, decided }).ok_or(above)
}
