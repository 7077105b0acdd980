//! The tiles that a link level calls for.

use crate::model::{Alike, Board, Cell, MAX_KINDS};
use crate::rules::Rng;

/// The cells to deal into, and what goes in them.
pub(super) struct Stock {
    pub slots: Vec<Cell>,
    pub tile_set: Vec<u8>,
    /// The kind of each tile that the layout fixes without a partner.
    pub unpaired: Vec<u8>,
}

impl Stock {
    pub fn new(layout: &Board, slots: Vec<Cell>, tile_set: Vec<u8>) -> Self {
        let unpaired = if slots.is_empty() { Vec::new() } else { unpaired_kinds(layout) };
        Self { slots, tile_set, unpaired }
    }

    /// A kind for each slot: first a partner for each unpaired tile of the layout, then a pair for
    /// every kind in turn, so that the counts are as even as they can be.
    pub fn draw(&self, layout: &Board, rng: &mut Rng) -> Vec<u8> {
        let mut tile_set = self.tile_set.clone();
        rng.shuffle(&mut tile_set);
        if let Some(alike) = layout.alike() {
            return self.draw_alike(alike, &tile_set);
        }
        let pairs = tile_set.into_iter().cycle().flat_map(|kind| [kind, kind]);
        self.unpaired.iter().copied().chain(pairs).take(self.slots.len()).collect()
    }

    /// Goes through `tile_set` in rounds. Two different kinds of a round that match make one pair
    /// between them, so four flowers that are each listed once are each dealt once.
    fn draw_alike(&self, alike: &Alike, tile_set: &[u8]) -> Vec<u8> {
        let any_partner =
            |kind| tile_set.iter().copied().find(|&other| alike.matches(kind, other)).unwrap_or(kind);
        let mut drawn: Vec<_> = self.unpaired.iter().map(|&kind| any_partner(kind)).collect();
        while drawn.len() < self.slots.len() && !tile_set.is_empty() {
            let mut round = tile_set.to_vec();
            while let Some(kind) = round.pop() {
                let partner =
                    match round.iter().position(|&other| other != kind && alike.matches(kind, other)) {
                        Some(index) => round.remove(index),
                        None if alike.matches(kind, kind) => kind,
                        None => any_partner(kind),
                    };
                drawn.extend([kind, partner]);
            }
        }
        drawn.truncate(self.slots.len());
        drawn
    }

    /// Whether a tile of `kind` matches anything that is dealt.
    pub fn has_partner_for(&self, layout: &Board, kind: u8) -> bool {
        self.tile_set.iter().any(|&other| layout.are_alike(kind, other))
    }

    pub fn could_fill(&self, layout: &Board, dealt: &Board) -> bool {
        let fits = |cell: Cell| {
            if self.slots.binary_search(&cell).is_ok() {
                dealt.tile(cell).is_some_and(|tile| self.tile_set.contains(&tile.kind))
            } else {
                dealt.get(cell).map(|square| square.code()) == layout.get(cell).map(|square| square.code())
            }
        };
        (dealt.rows(), dealt.cols()) == (layout.rows(), layout.cols()) && layout.cells().all(fits)
    }
}

fn unpaired_kinds(board: &Board) -> Vec<u8> {
    let kinds: Vec<_> = board.tiles().map(|(_, tile)| tile.kind).collect();
    if let Some(alike) = board.alike() {
        return alike.pair_up(&kinds).1;
    }
    let mut odd = [false; MAX_KINDS as usize + 1];
    for kind in kinds {
        odd[usize::from(kind)] ^= true;
    }
    (1..=MAX_KINDS).filter(|&kind| odd[usize::from(kind)]).collect()
}
