//! The search for boards on which the order of play matters, and for all that `pairing` leaves.
//!
//! It goes depth first in a random order and restarts often, since an early mistake shows only
//! much later. Positions that were searched to the end are remembered across restarts, which makes
//! it exact.

use fnv::FnvHashSet;

use crate::games::link::{Pair, Position, TileId};
use crate::rules::Rng;
use crate::search::{Budget, Verdict};

/// Lost positions to remember: about 36 MiB.
const MAX_LOST: usize = 3_600_000;
/// Nodes in the shortest run, for each match to make.
const RUN_LENGTH: usize = 2;

/// A position on the current line, and how far its moves have been tried.
#[derive(Clone)]
struct Branch {
    position: Position,
    /// Tells the position. Where tiles keep their lanes, and so their order, it is a hash of the set
    /// that has gone. Otherwise it is a hash of where each tile is.
    key: u64,
    /// The tile that it tries first, as an index of [`Search::order`].
    offset: usize,
    tried: usize,
    tile: TileId,
    partners: Vec<TileId>,
    played: Pair,
}

struct Search {
    branches: Vec<Branch>,
    order: Vec<TileId>,
    keys: Vec<u64>,
    lost: FnvHashSet<u64>,
    rng: Rng,
}

pub fn solve(position: &Position, matches: usize, budget: &mut Budget) -> Verdict<Pair> {
    let mut rng = Rng::for_search(0);
    let keys = position.all().map(|_| rng.next_u64()).collect();
    let root = Branch {
        position: position.clone(),
        key: 0,
        offset: 0,
        tried: 0,
        tile: 0,
        partners: Vec::new(),
        played: (0, 0),
    };
    let order = position.tiles().collect();
    let mut search =
        Search { branches: vec![root; matches + 1], order, keys, lost: FnvHashSet::default(), rng };
    (1..)
        .find_map(|run| search.run(luby(run) * RUN_LENGTH * (matches + 1), budget))
        .unwrap_or(Verdict::Unknown)
}

fn key_of_places(position: &Position, keys: &[u64]) -> u64 {
    let mut key = 0;
    for tile in position.tiles() {
        let place = position.place(tile);
        // The high half of the product mixes the cell into every bit.
        let cell = u64::from(u16::from_le_bytes([place.row, place.col])).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let product = u128::from(keys[usize::from(tile)] ^ cell) * 0xd6e8_feb8_6659_fd93;
        key ^= product as u64 ^ (product >> 64) as u64;
    }
    key
}

/// 1, 1, 2, 1, 1, 2, 4, ...: run lengths that suit any spread of luck (Luby, Sinclair and Zuckerman).
fn luby(run: usize) -> usize {
    if (run + 1).is_power_of_two() { run.div_ceil(2) } else { luby(run + 1 - (1 << run.ilog2())) }
}

impl Search {
    /// `None` if it is time to restart.
    fn run(&mut self, nodes: usize, budget: &mut Budget) -> Option<Verdict<Pair>> {
        self.rng.shuffle(&mut self.order);
        self.enter(0);
        let mut depth = 0;
        for _ in 0..nodes {
            if depth + 1 == self.branches.len() {
                return Some(Verdict::Solvable(
                    self.branches[..depth].iter().map(|branch| branch.played).collect(),
                ));
            }
            if !budget.afford(1 + self.order.len() / 256) {
                return Some(Verdict::Unknown);
            }
            if let Some((pair, key)) = self.next_move(depth) {
                let (above, below) = self.branches.split_at_mut(depth + 1);
                above[depth].played = pair;
                below[0].position.clone_from(&above[depth].position);
                below[0].position.play(pair);
                below[0].key = key;
                if !below[0].position.keeps_lanes() {
                    below[0].key = key_of_places(&below[0].position, &self.keys);
                    if self.lost.contains(&below[0].key) {
                        continue;
                    }
                }
                depth += 1;
                self.enter(depth);
            } else if depth == 0 {
                return Some(Verdict::Unsolvable);
            } else {
                if self.lost.len() >= MAX_LOST {
                    self.lost.clear();
                }
                self.lost.insert(self.branches[depth].key);
                depth -= 1;
            }
        }
        None
    }

    fn enter(&mut self, depth: usize) {
        let branch = &mut self.branches[depth];
        (branch.offset, branch.tried) = (self.rng.below(self.order.len()), 0);
        branch.partners.clear();
    }

    /// The next move that leads to a position not known to be lost, with that position's key.
    /// Where tiles change lanes the key is known only after the move, so every move is given.
    fn next_move(&mut self, depth: usize) -> Option<(Pair, u64)> {
        let branch = &mut self.branches[depth];
        loop {
            while let Some(partner) = branch.partners.pop() {
                let key = branch.key ^ self.keys[usize::from(branch.tile)] ^ self.keys[usize::from(partner)];
                if !branch.position.keeps_lanes() || !self.lost.contains(&key) {
                    return Some(((branch.tile, partner), key));
                }
            }
            if branch.tried == self.order.len() {
                return None;
            }
            let index = branch.offset + branch.tried;
            let tile = self.order[index.checked_sub(self.order.len()).unwrap_or(index)];
            branch.tried += 1;
            if branch.position.has(tile) {
                let kin = branch.position.kin(tile);
                branch.tile = tile;
                branch.position.list_linked(tile, tile + 1..kin.end, &mut branch.partners);
            }
        }
    }
}
