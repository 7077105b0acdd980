//! The search for still boards. Taking tiles off only opens paths, so the order of play does not
//! matter, and the one choice is how each kind pairs up.
//!
//! Each node plays greedily. Where that gets stuck, the pairs that it chose are loosened one at a
//! time, so that a tile may go once it links to the cell of a partner that has already gone. The
//! few pairs that cannot be loosened without clearing the board are to blame: no solution has them
//! all, and the search branches on them alone. If none is to blame, there is no solution. The
//! loose rules and the branching on what makes them fail are de Bondt's (arXiv:1203.6559).

use std::cmp::Reverse;

use crate::games::link::{LinkGrid, Pair, Position, TileId};
use crate::model::Cell;
use crate::search::{Budget, Verdict};

/// A set of the tiles of one kind.
type Mask = u16;

/// About as many as greedy play takes.
const PASSES: usize = 10;

pub fn suits(position: &Position) -> bool {
    position.is_still() && position.all().all(|tile| position.kin(tile).len() <= Mask::BITS as usize)
}

/// Two tiles of a kind, by their numbers within it.
#[derive(Clone, Copy)]
struct Couple {
    kind: usize,
    one: usize,
    other: usize,
}

impl Couple {
    fn mask(self) -> Mask {
        1 << self.one | 1 << self.other
    }
}

struct Kind {
    first: usize,
    tiles: Mask,
}

struct Search<'a> {
    kinds: Vec<Kind>,
    places: Vec<Cell>,
    grid: &'a LinkGrid,
    /// In nodes, of trying every pair once.
    pass_cost: usize,
}

/// For each tile, the partners that it may still have.
type Partners = Vec<Mask>;

/// A board part of the way through play.
#[derive(Clone)]
struct Table {
    grid: LinkGrid,
    /// For each kind, the tiles on the board.
    left: Vec<Mask>,
    /// For each kind, the tiles that no chosen pair holds.
    free: Vec<Mask>,
    /// The kinds that have tiles left.
    unfinished: Vec<usize>,
}

fn members(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(member)
    })
}

pub fn solve(position: &Position, budget: &mut Budget) -> Verdict<Pair> {
    let search = Search::new(position);
    let mut partners = vec![0; search.places.len()];
    for kind in &search.kinds {
        members(kind.tiles).for_each(|tile| partners[kind.first + tile] = kind.tiles & !(1 << tile));
    }
    if !position.matches_by_kind() && !search.keep_alike(position, &mut partners) {
        return Verdict::Unsolvable;
    }
    // Each entry is a node with the pairs to blame that it has not yet tried to do without.
    let mut stack: Vec<(Partners, Vec<Couple>)> = Vec::new();
    let mut times_blamed = vec![0_u64; search.kinds.len()];
    while budget.afford(PASSES * search.pass_cost) {
        let (table, mut line) = search.play_greedily(&partners);
        if table.unfinished.is_empty() {
            return Verdict::Solvable(line.into_iter().map(|couple| search.pair(couple)).collect());
        }
        // What is loosened last takes the blame. Blaming the same kinds again uses up their
        // pairings, and so keeps the tree small.
        line.retain(|couple| table.left[couple.kind] != 0);
        line.sort_by_key(|couple| Reverse(times_blamed[couple.kind]));
        let Some(blamed) = search.blame(table, &line, &partners, budget) else { break };
        blamed.iter().for_each(|couple| times_blamed[couple.kind] += 1);
        stack.push((partners, blamed));
        let Some(next) = search.next_node(&mut stack) else { return Verdict::Unsolvable };
        partners = next;
    }
    Verdict::Unknown
}

impl<'a> Search<'a> {
    fn new(position: &'a Position) -> Self {
        let kind = |first: TileId| {
            let tiles = position.kin(first).filter(|&tile| position.has(tile));
            Kind { first: first.into(), tiles: tiles.map(|tile| 1 << (tile - first)).sum() }
        };
        let kinds = position.all().filter(|&tile| position.kin(tile).start == tile).map(kind);
        Self {
            kinds: kinds.filter(|kind| kind.tiles != 0).collect(),
            places: position.all().map(|tile| position.place(tile)).collect(),
            grid: position.grid(),
            pass_cost: 1 + position.tiles().map(|tile| position.kin(tile).len()).sum::<usize>() / 256,
        }
    }

    /// Strikes out the partners that a level's `alike` does not allow, and tells whether every tile
    /// still has one. Under `alike`, a kind here is a family of the level's kinds.
    fn keep_alike(&self, position: &Position, partners: &mut [Mask]) -> bool {
        for (kind, &Kind { first, tiles }) in self.kinds.iter().enumerate() {
            for one in members(tiles) {
                for other in members(tiles) {
                    if !position.are_alike(self.pair(Couple { kind, one, other })) {
                        partners[first + one] &= !(1 << other);
                    }
                }
            }
            if !tighten(&mut partners[first..], tiles) {
                return false;
            }
        }
        true
    }

    fn pair(&self, Couple { kind, one, other }: Couple) -> Pair {
        let first = self.kinds[kind].first;
        ((first + one) as TileId, (first + other) as TileId)
    }

    fn play_greedily(&self, partners: &[Mask]) -> (Table, Vec<Couple>) {
        let mut left: Vec<_> = self.kinds.iter().map(|kind| kind.tiles).collect();
        let (mut grid, mut unfinished) = (self.grid.clone(), Vec::from_iter(0..left.len()));
        let mut line = Vec::with_capacity(self.places.len() / 2);
        loop {
            let before = line.len();
            unfinished.retain(|&kind| {
                let first = self.kinds[kind].first;
                for one in members(left[kind]) {
                    let later = left[kind] & partners[first + one] & Mask::MAX << one;
                    let place = self.places[first + one];
                    if left[kind] >> one & 1 == 1
                        && let Some(other) =
                            members(later).find(|other| grid.links(place, self.places[first + other]))
                    {
                        let couple = Couple { kind, one, other };
                        grid.open(place);
                        grid.open(self.places[first + other]);
                        left[kind] &= !couple.mask();
                        line.push(couple);
                    }
                }
                left[kind] != 0
            });
            if line.len() == before {
                return (Table { grid, free: left.clone(), left, unfinished }, line);
            }
        }
    }

    /// The pairs of a stuck `line` that keep the board stuck even under the loose rules. They are
    /// loosened from the last. `None` if the budget runs out.
    fn blame(
        &self,
        mut table: Table,
        line: &[Couple],
        partners: &[Mask],
        budget: &mut Budget,
    ) -> Option<Vec<Couple>> {
        let mut blamed = Vec::new();
        for &couple in line.iter().rev() {
            if table.left[couple.kind] == 0 {
                continue;
            }
            let mut loosened = table.clone();
            loosened.free[couple.kind] |= couple.mask();
            let mut moved = self.play_loosely(&mut loosened, couple.kind, partners);
            while moved {
                budget.afford(self.pass_cost).then_some(())?;
                moved = false;
                let mut unfinished = std::mem::take(&mut loosened.unfinished);
                unfinished.retain(|&kind| {
                    moved |= self.play_loosely(&mut loosened, kind, partners);
                    loosened.left[kind] != 0
                });
                loosened.unfinished = unfinished;
            }
            if loosened.unfinished.is_empty() {
                blamed.push(couple);
            } else {
                table = loosened;
            }
        }
        Some(blamed)
    }

    /// Takes off each tile of a kind that links to the cell of a free partner.
    fn play_loosely(&self, table: &mut Table, kind: usize, partners: &[Mask]) -> bool {
        let (first, before) = (self.kinds[kind].first, table.left[kind]);
        for one in members(before) {
            let place = self.places[first + one];
            // An earlier tile that is still there has tried this one already.
            let tried = table.left[kind] & !(Mask::MAX << one);
            let mut others = members(table.free[kind] & partners[first + one] & !tried);
            if table.left[kind] >> one & 1 == 1
                && let Some(other) = others.find(|other| table.grid.links(place, self.places[first + other]))
            {
                table.grid.open(place);
                table.grid.open(self.places[first + other]);
                table.left[kind] &= !Couple { kind, one, other }.mask();
            }
        }
        table.left[kind] != before
    }

    /// Does without one pair to blame. Its later siblings keep that pair, so no two overlap.
    fn next_node(&self, stack: &mut Vec<(Partners, Vec<Couple>)>) -> Option<Partners> {
        loop {
            let (partners, blamed) = stack.last_mut()?;
            let Some(couple) = blamed.pop() else {
                stack.pop();
                continue;
            };
            let mut child = partners.clone();
            let child_can_pair = self.forbid(&mut child, couple);
            if !self.require(partners, couple) {
                blamed.clear();
            }
            if child_can_pair {
                return Some(child);
            }
        }
    }

    fn forbid(&self, partners: &mut [Mask], Couple { kind, one, other }: Couple) -> bool {
        let partners = &mut partners[self.kinds[kind].first..];
        partners[one] &= !(1 << other);
        partners[other] &= !(1 << one);
        tighten(partners, self.kinds[kind].tiles)
    }

    fn require(&self, partners: &mut [Mask], Couple { kind, one, other }: Couple) -> bool {
        let partners = &mut partners[self.kinds[kind].first..];
        partners[one] &= 1 << other;
        partners[other] &= 1 << one;
        tighten(partners, self.kinds[kind].tiles)
    }
}

/// Strikes out partners that would leave another tile of the kind with none, and tells whether
/// every tile still has one.
fn tighten(partners: &mut [Mask], tiles: Mask) -> bool {
    loop {
        let mut changed = false;
        for one in members(tiles) {
            for other in members(partners[one]) {
                let rest = tiles & !(1 << one | 1 << other);
                if partners[other] >> one & 1 == 0 || members(rest).any(|tile| partners[tile] & rest == 0) {
                    partners[one] &= !(1 << other);
                    changed = true;
                }
            }
        }
        if !changed {
            return members(tiles).all(|tile| partners[tile] != 0);
        }
    }
}
