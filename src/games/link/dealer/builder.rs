//! Builds a board from a solution, for layouts on which a uniform shuffle hardly ever clears.
//!
//! Links and gravity do not depend on kinds, so the board is played forward with blank tiles, and
//! each pair gets its kind as it goes. Where tiles are stranded, the line is played again with a
//! few of them taking a partner from another pair, like an augmenting path in a matching.

use super::Order;
use crate::games::link::{Pair, Position, TileId};
use crate::model::MAX_KINDS;
use crate::rules::{Dealt, Rng};

const BLANK: u8 = 0;
const KINDS: usize = MAX_KINDS as usize + 1;
/// Repairs in a row that may fail to gain a pair.
const PATIENCE: usize = 400;
/// Tiles and pairs that all the repairs may look at.
const PROBES: usize = 1_500_000;
const STEALS: usize = 3;

#[derive(Clone)]
struct Attempt {
    position: Position,
    /// For each kind, how many are still to be handed out.
    stock: [u16; KINDS],
    /// For each kind, how many fixed tiles remain.
    fixed: [u16; KINDS],
    line: Vec<Pair>,
    /// The kind that each pair of the line was given.
    kinds: Vec<u8>,
    /// The kind for the first pair, if it matters.
    opener: Option<u8>,
    probes: usize,
}

pub(super) fn build(order: &Order, kinds: &[u8], rng: &mut Rng) -> Option<Dealt> {
    let start = Position::new(&order.board_with(&vec![BLANK; kinds.len()]), order.reach, order.gravity);
    let (mut stock, mut fixed) = ([0; KINDS], [0; KINDS]);
    kinds.iter().for_each(|&kind| stock[usize::from(kind)] += 1);
    start.tiles().for_each(|tile| fixed[usize::from(start.kind(tile))] += 1);
    let goal: usize = (1..KINDS).map(|kind| usize::from(stock[kind] + fixed[kind]) / 2).sum();
    let opener = order.openers.get(rng.below(order.openers.len())).copied();
    let (line, kinds) = (Vec::new(), Vec::new());
    let fresh = Attempt { position: start.clone(), stock, fixed, line, kinds, opener, probes: 0 };

    let mut best = fresh.clone();
    let (mut failures, mut probes) = (0, 0);
    while best.line.len() < goal {
        if failures > PATIENCE || probes > PROBES {
            return None;
        }
        let mut attempt = fresh.clone();
        attempt.repair(&best, rng);
        attempt.finish(rng);
        probes += attempt.probes;
        failures = if attempt.line.len() > best.line.len() { 0 } else { failures + 1 };
        if attempt.line.len() >= best.line.len() {
            best = attempt;
        }
    }

    let mut board = order.fixed.clone();
    let paired =
        best.line.iter().zip(&best.kinds).flat_map(|(&(one, other), &kind)| [(one, kind), (other, kind)]);
    let spare = (1..=MAX_KINDS).filter(|&kind| best.stock[usize::from(kind)] > 0);
    let is_blank = |tile| start.kind(tile) == BLANK;
    for (tile, kind) in paired.chain(best.position.tiles().filter(|&tile| is_blank(tile)).zip(spare)) {
        if is_blank(tile) {
            board.put(start.place(tile), kind);
        }
    }
    Some(Dealt { board, plan: start.plan(&best.line) })
}

impl Attempt {
    /// Follows an earlier line where it still can, while a few of its stranded tiles cut in.
    fn repair(&mut self, earlier: &Self, rng: &mut Rng) {
        let stranded: Vec<_> = earlier.position.tiles().collect();
        let steal = |_| (rng.below(earlier.line.len()), stranded[rng.below(stranded.len())]);
        let steals: Vec<_> = (0..STEALS.min(stranded.len().div_ceil(4))).map(steal).collect();
        let mut blocked = Vec::new();
        for (step, &pair) in earlier.line.iter().enumerate() {
            for &(_, thief) in steals.iter().filter(|(when, _)| *when == step) {
                self.pair_off(thief, rng);
            }
            if !self.try_pair(pair, rng) {
                blocked.push(pair);
            }
        }
        for pair in blocked {
            self.try_pair(pair, rng);
        }
    }

    fn finish(&mut self, rng: &mut Rng) {
        // Buried tiles wait while others can be matched, or most pairs would be neighbours.
        while self.pass(false, rng) || self.pass(true, rng) {}
    }

    /// Gives each tile one try, and tells whether any went.
    fn pass(&mut self, buried_too: bool, rng: &mut Rng) -> bool {
        let before = self.line.len();
        let is_buried = |tile| self.position.grid().is_enclosed(self.position.place(tile));
        let mut tiles: Vec<_> =
            self.position.tiles().filter(|&tile| buried_too || !is_buried(tile)).collect();
        rng.shuffle(&mut tiles);
        // Fixed tiles have the fewest partners, so they choose first.
        tiles.sort_by_key(|&tile| self.position.kind(tile) == BLANK);
        tiles.into_iter().for_each(|tile| self.pair_off(tile, rng));
        self.line.len() > before
    }

    /// Takes `tile` with a random partner.
    fn pair_off(&mut self, tile: TileId, rng: &mut Rng) {
        if !self.position.has(tile) {
            return;
        }
        self.probes += 1;
        let mut partners = Vec::new();
        self.position.list_linked(tile, self.position.all(), &mut partners);
        rng.shuffle(&mut partners);
        partners.into_iter().any(|partner| self.try_pair((tile, partner), rng));
    }

    fn try_pair(&mut self, pair: Pair, rng: &mut Rng) -> bool {
        self.probes += 1;
        let Some(kind) = self.kind_for(pair, rng).filter(|_| self.position.links(pair)) else { return false };
        for tile in [pair.0, pair.1] {
            let counts = if self.position.kind(tile) == BLANK { &mut self.stock } else { &mut self.fixed };
            counts[usize::from(kind)] -= 1;
        }
        self.position.play(pair);
        self.line.push(pair);
        self.kinds.push(kind);
        true
    }

    fn kind_for(&self, (one, other): Pair, rng: &mut Rng) -> Option<u8> {
        match (self.position.kind(one), self.position.kind(other)) {
            (BLANK, BLANK) if self.line.is_empty() && self.opener.is_some() => self.opener,
            (BLANK, BLANK) => {
                // Partners are kept back for the fixed tiles as long as there is other stock.
                let spare = |kind: usize| usize::from(self.stock[kind].saturating_sub(self.fixed[kind]) / 2);
                let any = |kind: usize| usize::from(self.stock[kind] / 2);
                draw(spare, rng).or_else(|| draw(any, rng))
            }
            (BLANK, kind) | (kind, BLANK) => (self.stock[usize::from(kind)] > 0).then_some(kind),
            (kind, other) => (kind == other).then_some(kind),
        }
    }
}

/// A kind, with a chance in proportion to its weight.
fn draw(weight: impl Fn(usize) -> usize, rng: &mut Rng) -> Option<u8> {
    let mut ticket = rng.below((1..KINDS).map(&weight).sum());
    (1..=MAX_KINDS).find(|&kind| ticket.checked_sub(weight(kind.into())).map(|rest| ticket = rest).is_none())
}
