//! Dealing and shuffling for levels with `alike`, where the two tiles of a pair may differ in kind.

use super::{Order, builder};
use crate::games::link::{Gravity, Position, Reach, has_pair};
use crate::model::{Alike, Board, MAX_KINDS};
use crate::rules::{Dealt, Rng, Shuffled};

/// Arrangements to try for one in which locks do not hold up every pair.
const TRIES_AGAINST_LOCKS: usize = 8;

pub(super) fn shuffle(
    board: &Board,
    alike: &Alike,
    reach: Reach,
    gravity: Gravity,
    rng: &mut Rng,
) -> Option<Shuffled> {
    let (slots, kinds): (Vec<_>, Vec<_>) = board.tiles().map(|(cell, tile)| (cell, tile.kind)).unzip();
    let (pairs, spare) = alike.pair_up(&kinds);
    let stock = [pairs.as_flattened(), &spare].concat();
    let order =
        Order { fixed: board, slots: &slots, reach, gravity, openers: Vec::new(), pairs: Some(pairs.len()) };
    let mut shuffled = None;
    for _ in 0..TRIES_AGAINST_LOCKS {
        let dealt = order.fill(&stock, rng).filter(|dealt| !dealt.plan.is_empty())?;
        let mut unused: Vec<_> = (0..kinds.len() as u16).collect();
        rng.shuffle(&mut unused);
        let mut order = Vec::new();
        for (_, wanted) in dealt.board.tiles() {
            let found = unused.iter().position(|&tile| kinds[usize::from(tile)] == wanted.kind)?;
            order.push(unused.swap_remove(found));
        }
        let opens = has_pair(&board.permuted(&order)?, reach);
        shuffled = Some(Shuffled { order, plan: dealt.plan });
        if opens {
            break;
        }
    }
    shuffled
}

/// Builds a board of one kind from a solution, and then gives each pair of that solution the kinds of
/// a real pair. `kinds` holds the real pairs side by side, and then any tiles without a partner.
/// This cannot work around tiles that a layout fixes.
pub(super) fn build(order: &Order, kinds: &[u8], rng: &mut Rng) -> Option<Dealt> {
    let (paired, spare) = kinds.split_at(order.pairs.map_or(kinds.len(), |pairs| 2 * pairs));
    let has_fixed_tiles = order.fixed.tiles().any(|(cell, _)| !order.slots.contains(&cell));
    if has_fixed_tiles || spare.len() >= MAX_KINDS.into() {
        return None;
    }
    // Each spare tile stands in as a kind of its own, from 2 up, so that it pairs with nothing.
    let stand_ins: Vec<u8> = paired.iter().map(|_| 1).chain((2..).take(spare.len())).collect();
    let plain = order.fixed.clone().with_alike(None);
    let built = builder::build(&Order { fixed: &plain, openers: Vec::new(), ..*order }, &stand_ins, rng)?;

    let mut board = order.fixed.clone();
    for (cell, tile) in built.board.tiles().filter(|(_, tile)| tile.kind > 1) {
        board.put(cell, spare[usize::from(tile.kind) - 2]);
    }
    let mut pairs: Vec<_> = paired.chunks_exact(2).collect();
    rng.shuffle(&mut pairs);
    let start = Position::new(&built.board, order.reach, order.gravity);
    let mut position = start.clone();
    for (&(first, second), kinds) in built.plan.iter().zip(pairs) {
        let pair = (position.tile_at(first)?, position.tile_at(second)?);
        board.put(start.place(pair.0), kinds[0]);
        board.put(start.place(pair.1), kinds[1]);
        position.play(pair);
    }
    Some(Dealt { board, plan: built.plan })
}
