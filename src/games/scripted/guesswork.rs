//! One possibility for the tiles that a player cannot see. It is built from sights alone: states as
//! [`seen_by`](super::seen_by) gives them, in which those tiles have no kind.

use std::collections::BTreeMap;

use fnv::FnvHashSet;

use super::ScriptedState;
use crate::model::{Cell, Player, Players, Tile};
use crate::rules::{Rng, State};

#[derive(Clone)]
pub struct Guesswork {
    /// It looks like the last sight, and has a kind for every tile.
    pub state: State,
    /// The ids of the tiles that the player has seen, and has been able to follow since.
    known: FnvHashSet<u32>,
}

/// A made-up tile that is looking for a place.
#[derive(Clone, Copy)]
struct Loose {
    kind: u8,
    is_known: bool,
}

impl Guesswork {
    pub fn new(state: State) -> Self {
        Self { state, known: FnvHashSet::default() }
    }

    /// Goes on to `next`, which a move has made of the state.
    pub fn follow(&mut self, next: State) {
        // Nobody can follow a tile through a shuffle.
        if next.rng != self.state.rng {
            for (cell, tile) in self.state.board.tiles() {
                if next.board.tile(cell).is_none_or(|there| there.id != tile.id) {
                    self.known.remove(&tile.id);
                }
            }
        }
        self.state = next;
    }

    /// Makes the state look like `sight`, and keeps as many tiles of each kind as it can. So a card that
    /// turns up is taken from where it was thought to be, and the card that was expected goes there.
    pub fn fit_to(&mut self, sight: &State, rng: &mut Rng) {
        let (mut unseen, mut spare, mut turned_up) = (Vec::new(), Vec::new(), Vec::new());
        let mut known = FnvHashSet::default();
        for (cell, square) in sight.board.squares() {
            let expected = self.state.board.tile(cell);
            let expected =
                expected.map(|tile| Loose { kind: tile.kind, is_known: self.known.contains(&tile.id) });
            match square.tile() {
                Some(tile) if tile.kind == Tile::UNSEEN => unseen.push((cell, expected)),
                Some(tile) => {
                    known.insert(tile.id);
                    if expected.is_none_or(|expected| expected.kind != tile.kind) {
                        turned_up.push(tile.kind);
                        spare.extend(expected.map(|expected| expected.kind));
                    }
                }
                None => spare.extend(expected.map(|expected| expected.kind)),
            }
        }
        if !turned_up.is_empty() {
            rng.shuffle(&mut unseen);
        }
        for kind in turned_up {
            if let Some(index) = spare.iter().position(|&spare| spare == kind) {
                spare.swap_remove(index);
                continue;
            }
            let places = unseen.iter_mut().map(|(_, tile)| tile);
            let of_kind = places.filter(|tile| tile.is_some_and(|tile| tile.kind == kind));
            if let Some(place) = of_kind.min_by_key(|tile| tile.is_some_and(|tile| tile.is_known)) {
                *place = None;
            }
        }
        rng.shuffle(&mut spare);

        let mut state = sight.clone();
        for (cell, loose) in unseen {
            let kind =
                loose.map(|loose| loose.kind).or_else(|| spare.pop()).unwrap_or_else(|| self.any_kind(rng));
            let Some(tile) = state.board.tile_mut(cell) else { continue };
            tile.kind = kind;
            known.extend(loose.filter(|loose| loose.is_known).map(|_| tile.id));
        }
        let made_up = &ScriptedState::of(&self.state).vars;
        ScriptedState::change(&mut state, |own| own.vars = own.vars.with_secrets_of(made_up));
        *self = Self { state, known };
    }

    fn any_kind(&self, rng: &mut Rng) -> u8 {
        let mut tiles = self.state.board.tiles();
        tiles.nth(rng.below(self.state.board.tiles().count())).map_or(1, |(_, tile)| tile.kind)
    }

    /// Where the tiles are that `player` neither sees nor remembers.
    pub fn unknown_cells(&self, player: Player) -> Vec<Cell> {
        let tiles = self.state.board.tiles();
        let unknown =
            tiles.filter(|(cell, tile)| !self.known.contains(&tile.id) && !self.state.sees(player, *cell));
        unknown.map(|(cell, _)| cell).collect()
    }
}

/// The kinds on `cells`, sorted.
pub fn kinds_on(state: &State, cells: &[Cell]) -> Vec<u8> {
    let mut kinds: Vec<u8> = cells.iter().filter_map(|&cell| Some(state.board.tile(cell)?.kind)).collect();
    kinds.sort_unstable();
    kinds
}

/// Deals the kinds on `cells` out anew. The result does not depend on where each of them was.
pub fn mix(state: &mut State, cells: &[Cell], rng: &mut Rng) {
    let mut kinds = kinds_on(state, cells);
    rng.shuffle(&mut kinds);
    for (&cell, kind) in cells.iter().zip(kinds) {
        if let Some(tile) = state.board.tile_mut(cell) {
            tile.kind = kind;
        }
    }
}

/// As [`mix`], but only among tiles that the same players see, so that no piece changes sides.
pub fn mix_within_sides(state: &mut State, cells: &[Cell], rng: &mut Rng) {
    let mut sides = BTreeMap::<u8, Vec<Cell>>::new();
    for &cell in cells {
        let seers: Players =
            Player::all(state.turn.players()).filter(|&player| state.sees(player, cell)).collect();
        sides.entry(seers.bits()).or_default().push(cell);
    }
    for side in sides.values() {
        mix(state, side, rng);
    }
}
