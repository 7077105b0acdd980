//! A board reduced to what dealing and solving need, and quick to play on.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::{Gravity, LinkGrid, Reach};
use crate::model::{Alike, Board, Cell, MAX_KINDS, Tile};
use crate::rules::Lane;

/// A tile's number in a [`Position`]. It follows the tile, and the tiles of a kind are consecutive.
pub type TileId = u16;
pub type Pair = (TileId, TileId);

const GONE: Cell = Cell::new(0, 0);
const NOBODY: TileId = TileId::MAX;
const KINDS: usize = MAX_KINDS as usize + 1;

/// What no move changes.
struct Fixtures {
    /// Under `alike`, the family of each tile stands in for its kind.
    kinds: Vec<u8>,
    /// Only where some tiles of one family do not match: the rule, and each tile's own kind.
    alike: Option<(Arc<Alike>, Vec<u8>)>,
    /// Whether some cell is in several lanes, so that tiles can pass from one lane to another.
    lanes_cross: bool,
    /// The first tile of each kind.
    starts: [TileId; KINDS + 1],
    lanes: Vec<Lane>,
    /// The lane of each tile, which it never leaves unless lanes cross.
    lane_of: Vec<u16>,
    stride: usize,
}

pub struct Position {
    fixtures: Arc<Fixtures>,
    grid: LinkGrid,
    places: Vec<Cell>,
    /// The tile on each cell; kept only under gravity.
    holders: Vec<TileId>,
    /// Gravity does not act at the deal, so the first match may move tiles in any lane.
    settled: bool,
    pairs_left: usize,
}

impl Clone for Position {
    fn clone(&self) -> Self {
        let (places, holders) = (self.places.clone(), self.holders.clone());
        Self { fixtures: self.fixtures.clone(), grid: self.grid.clone(), places, holders, ..*self }
    }

    /// Searches copy a position for every move, so this allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.fixtures, &source.fixtures) {
            self.fixtures = source.fixtures.clone();
        }
        self.grid.clone_from(&source.grid);
        self.places.clone_from(&source.places);
        self.holders.clone_from(&source.holders);
        (self.settled, self.pairs_left) = (source.settled, source.pairs_left);
    }
}

impl Position {
    /// Locks are ignored.
    pub fn new(board: &Board, reach: Reach, gravity: Gravity) -> Self {
        Self::of_tiles(board, reach, gravity, |_| true)
    }

    /// A still position in which locked tiles are walls.
    pub(super) fn unlocked(board: &Board, reach: Reach) -> Self {
        Self::of_tiles(board, reach, Gravity::None, |tile| !tile.is_locked())
    }

    fn of_tiles(board: &Board, reach: Reach, gravity: Gravity, plays: impl Fn(&Tile) -> bool) -> Self {
        let family = |kind| board.alike().map_or(kind, |alike| alike.family(kind));
        let tiles: Vec<_> = board
            .tiles()
            .filter(|(_, tile)| plays(tile))
            .map(|(cell, tile)| (cell, family(tile.kind)))
            .collect();
        let mut starts = [0; KINDS + 1];
        tiles.iter().for_each(|&(_, kind)| starts[usize::from(kind) + 1] += 1);
        let pairs_left = starts.iter().map(|&count| usize::from(count / 2)).sum();
        for kind in 0..KINDS {
            starts[kind + 1] += starts[kind];
        }
        let (lanes, stride) = (gravity.lanes(board), usize::from(board.cols()) + 1);
        let cells = if lanes.is_empty() { 0 } else { stride * (usize::from(board.rows()) + 1) };
        let (kinds, lane_of) = (vec![0; tiles.len()], vec![0; tiles.len()]);
        let lanes_cross = matches!(gravity, Gravity::Passes(_)) && any_cross(&lanes);
        let mut fixtures = Fixtures { kinds, alike: None, lanes_cross, starts, lanes, lane_of, stride };
        let (mut places, mut holders) = (vec![GONE; tiles.len()], vec![NOBODY; cells]);
        for (cell, kind) in tiles {
            let tile = starts[usize::from(kind)];
            starts[usize::from(kind)] += 1;
            (places[usize::from(tile)], fixtures.kinds[usize::from(tile)]) = (cell, kind);
            if let Some(holder) = holders.get_mut(fixtures.index(cell)) {
                *holder = tile;
            }
        }
        for (number, lane) in fixtures.lanes.iter().enumerate() {
            for cell in lane.cells() {
                let holder = usize::from(holders[fixtures.index(cell)]);
                if let Some(lane) = fixtures.lane_of.get_mut(holder) {
                    *lane = number as u16;
                }
            }
        }
        if let Some(alike) = board.alike().filter(|alike| !alike.is_only_families()) {
            let own_kinds = places.iter().map(|&cell| board.tile(cell).map_or(0, |tile| tile.kind)).collect();
            fixtures.alike = Some((alike.clone(), own_kinds));
        }
        let (fixtures, grid) = (Arc::new(fixtures), LinkGrid::new(board, reach));
        Self { fixtures, grid, places, holders, settled: false, pairs_left }
    }

    pub fn grid(&self) -> &LinkGrid {
        &self.grid
    }

    pub fn is_still(&self) -> bool {
        self.fixtures.lanes.is_empty()
    }

    /// Whether any two tiles of a [`Position::kind`] match. Under `alike` they may not.
    pub fn matches_by_kind(&self) -> bool {
        self.fixtures.alike.is_none()
    }

    /// Whether every tile stays in one lane. If so, the set of tiles that have gone tells the position.
    pub fn keeps_lanes(&self) -> bool {
        !self.fixtures.lanes_cross
    }

    /// Whether the level's `alike` lets two tiles of one [`Position::kind`] match.
    #[inline]
    pub fn are_alike(&self, (one, other): Pair) -> bool {
        self.fixtures
            .alike
            .as_ref()
            .is_none_or(|(alike, kinds)| alike.matches(kinds[usize::from(one)], kinds[usize::from(other)]))
    }

    /// Matches still to make. A kind of which there is an odd number leaves one tile over.
    pub fn pairs_left(&self) -> usize {
        self.pairs_left
    }

    /// Every tile that there was at the start.
    pub fn all(&self) -> Range<TileId> {
        0..self.places.len() as TileId
    }

    /// The tiles that remain.
    pub fn tiles(&self) -> impl Iterator<Item = TileId> {
        self.all().filter(|&tile| self.has(tile))
    }

    #[inline]
    pub fn has(&self, tile: TileId) -> bool {
        self.place(tile) != GONE
    }

    #[inline]
    pub fn place(&self, tile: TileId) -> Cell {
        self.places[usize::from(tile)]
    }

    #[inline]
    pub fn kind(&self, tile: TileId) -> u8 {
        self.fixtures.kinds[usize::from(tile)]
    }

    /// All tiles of the same kind, itself and those that have gone among them.
    #[inline]
    pub fn kin(&self, tile: TileId) -> Range<TileId> {
        let kind = usize::from(self.kind(tile));
        self.fixtures.starts[kind]..self.fixtures.starts[kind + 1]
    }

    pub fn tile_at(&self, cell: Cell) -> Option<TileId> {
        self.tiles().find(|&tile| self.place(tile) == cell)
    }

    /// Where a pair stands, the lesser cell first.
    pub fn cells(&self, (one, other): Pair) -> (Cell, Cell) {
        let (one, other) = (self.place(one), self.place(other));
        (one.min(other), one.max(other))
    }

    /// Whether both tiles remain and a link joins them.
    #[inline]
    pub fn links(&self, (one, other): Pair) -> bool {
        self.has(one)
            && self.has(other)
            && self.are_alike((one, other))
            && self.grid.links(self.place(one), self.place(other))
    }

    /// Fills `linked` with those of `among` that a link joins to `tile`, in order.
    pub fn list_linked(&self, tile: TileId, among: Range<TileId>, linked: &mut Vec<TileId>) {
        linked.clear();
        let from = self.place(tile);
        let single_tests = self.grid.prefers_single_tests(among.len());
        let is_other = |other: TileId| (other != tile) & self.has(other);
        if self.grid.is_enclosed(from) {
            // A tile that has gone touches none, and nor does the tile itself.
            let touches = |to: Cell| from.distance(to) == 1;
            linked.extend(among.filter(|&other| touches(self.place(other))));
        } else if single_tests {
            linked.extend(among.filter(|&other| is_other(other) && self.grid.links(from, self.place(other))));
        } else {
            // With `&&` the processor would have to guess which tiles have gone, and that is slow.
            let reached = self.grid.reached_from(from);
            linked.extend(among.filter(|&other| is_other(other) & reached.contains(self.place(other))));
        }
        if !self.matches_by_kind() {
            linked.retain(|&other| self.are_alike((tile, other)));
        }
    }

    /// Adds every pair that can be matched to `moves`.
    pub fn list_moves(&self, moves: &mut Vec<Pair>) {
        let mut partners = Vec::new();
        for tile in self.tiles() {
            self.list_linked(tile, tile + 1..self.kin(tile).end, &mut partners);
            moves.extend(partners.iter().map(|&partner| (tile, partner)));
        }
    }

    /// Takes a pair off, and lets gravity act.
    pub fn play(&mut self, (one, other): Pair) {
        for tile in [one, other] {
            let cell = std::mem::replace(&mut self.places[usize::from(tile)], GONE);
            self.grid.open(cell);
            if let Some(holder) = self.holders.get_mut(self.fixtures.index(cell)) {
                *holder = NOBODY;
            }
        }
        self.pairs_left = self.pairs_left.saturating_sub(1);
        if !std::mem::replace(&mut self.settled, true) || self.fixtures.lanes_cross {
            (0..self.fixtures.lanes.len()).for_each(|lane| self.pack(lane));
        } else if !self.is_still() {
            for tile in [one, other] {
                self.pack(self.fixtures.lane_of[usize::from(tile)].into());
            }
        }
    }

    fn pack(&mut self, lane: usize) {
        let lane = self.fixtures.lanes[lane];
        let mut landings = lane.cells();
        for from in lane.cells() {
            let tile = self.holders[self.fixtures.index(from)];
            if tile != NOBODY
                && let Some(to) = landings.next().filter(|&to| to != from)
            {
                self.holders.swap(self.fixtures.index(from), self.fixtures.index(to));
                self.places[usize::from(tile)] = to;
                self.grid.open(from);
                self.grid.block(to);
            }
        }
    }

    /// The cells to click for a line of moves from here.
    pub fn plan(&self, line: &[Pair]) -> Vec<(Cell, Cell)> {
        let mut position = self.clone();
        let click = |&pair| {
            let cells = position.cells(pair);
            position.play(pair);
            cells
        };
        line.iter().map(click).collect()
    }
}

impl Fixtures {
    #[inline]
    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.stride + usize::from(cell.col)
    }
}

fn any_cross(lanes: &[Lane]) -> bool {
    let mut seen = BTreeSet::new();
    !lanes.iter().flat_map(|lane| lane.cells()).all(|cell| seen.insert(cell))
}
