//! The search for a line that scores well, where some tiles pay more than others.

use crate::games::link::{Pair, Position};
use crate::rules::Rng;
use crate::search::Budget;

/// One move in this many is picked at random, since the best-paid pair may be the wrong one to take.
const MOVES_PER_WHIM: usize = 8;

/// The line of at most `matches` pairs with the most worth that the budget finds. `worth` has a value
/// for each tile. It replays the best line up to a random move, and plays greedily from there.
pub fn richest_line(
    start: &Position,
    worth: &[i64],
    matches: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Vec<Pair> {
    let pair_worth =
        |&(one, other): &Pair| i128::from(worth[usize::from(one)]) + i128::from(worth[usize::from(other)]);
    let line_worth = |line: &[Pair]| line.iter().map(pair_worth).sum::<i128>();
    let move_nodes = 1 + start.all().len() / 16;
    let (mut best, mut moves) = (Vec::new(), Vec::new());
    while budget.afford(move_nodes) {
        let mut line: Vec<Pair> = best[..rng.below(best.len())].to_vec();
        let mut position = start.clone();
        for &pair in &line {
            position.play(pair);
        }
        while line.len() < matches && budget.afford(move_nodes) {
            moves.clear();
            position.list_moves(&mut moves);
            let Some(most) = moves.iter().map(pair_worth).max() else { break };
            if rng.below(MOVES_PER_WHIM) != 0 {
                moves.retain(|pair| pair_worth(pair) == most);
            }
            let pair = moves[rng.below(moves.len())];
            position.play(pair);
            line.push(pair);
        }
        if line_worth(&line) >= line_worth(&best) {
            best = line;
        }
    }
    best
}
