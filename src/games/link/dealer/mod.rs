//! Deals and shuffles that can be cleared, and still play like random ones.
//!
//! A uniform shuffle is kept once a random playout clears it. Only where that budget runs out is
//! the board built from a solution, which makes it much easier. Work is counted, never timed.

mod alike;
mod builder;
#[cfg(test)]
mod tests;

use super::{Gravity, Pair, Position, Reach, TileId};
use crate::model::{Board, Cell, MAX_KINDS};
use crate::rules::{Dealt, Rng, Shuffled};

/// Raise it with any change that makes a seed give another deal or shuffle.
pub const VERSION: u32 = 1;

const ARRANGEMENTS: usize = 256;
const PLAYOUTS: usize = 32;
/// Tiles that all the playouts of one deal may look at.
const PROBES: usize = 600_000;

/// The cells to fill, and the rules under which the result must clear.
struct Order<'a> {
    fixed: &'a Board,
    slots: &'a [Cell],
    reach: Reach,
    gravity: Gravity,
    /// If there are any, a pair of one of these kinds must be able to go at once.
    openers: Vec<u8>,
    /// Under `alike`, where some tiles may have no partner: how many pairs there are.
    pairs: Option<usize>,
}

/// Puts `kinds` on `slots`, around what is on `fixed`. `None` if no way that clears was found.
pub fn deal(
    fixed: &Board,
    slots: &[Cell],
    kinds: &[u8],
    reach: Reach,
    gravity: Gravity,
    rng: &mut Rng,
) -> Option<Dealt> {
    Order { fixed, slots, reach, gravity, openers: Vec::new(), pairs: None }.fill(kinds, rng)
}

/// Rearranges the tiles so that all that have a partner can be cleared, were there no locks, and
/// so that an unlocked pair can be matched if there is one.
pub fn shuffle(board: &Board, reach: Reach, gravity: Gravity, rng: &mut Rng) -> Option<Shuffled> {
    if let Some(rule) = board.alike() {
        return alike::shuffle(board, rule, reach, gravity, rng);
    }
    let (slots, kinds): (Vec<_>, Vec<_>) = board.tiles().map(|(cell, tile)| (cell, tile.kind)).unzip();
    let locked: Vec<_> = board.tiles().map(|(_, tile)| tile.is_locked()).collect();
    let mut by_kind = vec![Vec::new(); usize::from(MAX_KINDS) + 1];
    let mut tiles: Vec<_> = (0..kinds.len()).collect();
    rng.shuffle(&mut tiles);
    tiles.into_iter().for_each(|tile| by_kind[usize::from(kinds[tile])].push(tile));
    let can_open = |kind: &u8| by_kind[usize::from(*kind)].iter().filter(|&&tile| !locked[tile]).count() >= 2;
    let order = Order {
        fixed: board,
        slots: &slots,
        reach,
        gravity,
        openers: (1..=MAX_KINDS).filter(can_open).collect(),
        pairs: None,
    };

    let Dealt { board: dealt, plan } = order.fill(&kinds, rng).filter(|dealt| !dealt.plan.is_empty())?;
    let opening = order.opening(&dealt, plan[0]);
    let is_opening = |slot: &usize| opening.is_some_and(|(one, other)| [one, other].contains(&slots[*slot]));
    let (first, rest): (Vec<_>, Vec<_>) = (0..slots.len()).partition(is_opening);
    let mut order = vec![0; slots.len()];
    for slot in first.into_iter().chain(rest) {
        let tiles = &mut by_kind[usize::from(dealt.tile(slots[slot])?.kind)];
        let choice = tiles.iter().rposition(|&tile| !is_opening(&slot) || !locked[tile])?;
        order[slot] = tiles.remove(choice) as u16;
    }
    Some(Shuffled { order, plan })
}

impl Order<'_> {
    fn fill(&self, kinds: &[u8], rng: &mut Rng) -> Option<Dealt> {
        let build = if self.fixed.alike().is_some() { alike::build } else { builder::build };
        self.sample(kinds, rng).or_else(|| build(self, kinds, rng))
    }

    fn sample(&self, kinds: &[u8], rng: &mut Rng) -> Option<Dealt> {
        let mut kinds = kinds.to_vec();
        let mut probes = 0;
        for _ in 0..ARRANGEMENTS {
            rng.shuffle(&mut kinds);
            let board = self.board_with(&kinds);
            let start = Position::new(&board, self.reach, self.gravity);
            // With one partner for each tile and nothing falling, the order of play cannot matter.
            let has_choices = !start.is_still() || start.all().any(|tile| start.kin(tile).len() > 2);
            for _ in 0..if has_choices { PLAYOUTS } else { 1 } {
                if probes > PROBES {
                    return None;
                }
                let line = playout(start.clone(), rng, &mut probes);
                if line.len() >= self.pairs.unwrap_or(start.pairs_left()) {
                    let plan = start.plan(&line);
                    if self.openers.is_empty() || self.opening(&board, plan[0]).is_some() {
                        return Some(Dealt { board, plan });
                    }
                    break;
                } else if line.is_empty() {
                    break;
                }
            }
        }
        None
    }

    fn board_with(&self, kinds: &[u8]) -> Board {
        let mut board = self.fixed.clone();
        for (&slot, &kind) in self.slots.iter().zip(kinds) {
            board.put(slot, kind);
        }
        board
    }

    /// A pair of an opener's kind that can be matched: the planned one, if it will do.
    fn opening(&self, board: &Board, planned: (Cell, Cell)) -> Option<(Cell, Cell)> {
        let opens = |&(cell, _): &(Cell, Cell)| {
            board.tile(cell).is_some_and(|tile| self.openers.contains(&tile.kind))
        };
        Some(planned).filter(opens).or_else(|| super::pairs(board, self.reach).into_iter().find(opens))
    }
}

/// Plays at random until no pair can be matched.
fn playout(mut position: Position, rng: &mut Rng, probes: &mut usize) -> Vec<Pair> {
    let mut tiles: Vec<TileId> = position.tiles().collect();
    let (mut line, mut partners) = (Vec::new(), Vec::new());
    // The tiles from here on have been tried since the last move.
    let mut untried = tiles.len();
    while untried > 0 {
        *probes += 1;
        let pick = rng.below(untried);
        untried -= 1;
        tiles.swap(pick, untried);
        let tile = tiles[untried];
        if !position.has(tile) {
            tiles.swap_remove(untried);
            continue;
        }
        position.list_linked(tile, position.kin(tile), &mut partners);
        if !partners.is_empty() {
            let pair = (tile, partners[rng.below(partners.len())]);
            position.play(pair);
            line.push(pair);
            untried = tiles.len();
        }
    }
    line
}
