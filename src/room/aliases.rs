//! The ids under which one viewer is shown tiles. A real id tells in what order a script made its tiles, and
//! so what they are.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use fnv::{FnvHashMap, FnvHashSet};

use crate::model::{Board, Cell, Tile};
use crate::rules::Rng;

#[derive(Default)]
pub(super) struct Aliases {
    /// By real id, those of the tiles that the viewer can follow.
    followed: FnvHashMap<u32, u32>,
    /// The tiles of the last board, in reading order.
    shown: Vec<Shown>,
    last: u32,
}

#[derive(Clone, Copy)]
struct Shown {
    cell: Cell,
    /// `None` until it has been named.
    alias: Option<u32>,
    is_secret: bool,
}

impl Aliases {
    /// Names the tiles of the next board, in reading order. The real id of a tile that `is_secret` is never
    /// looked at, so its alias follows from what the viewer saw anyway: the move that was `told`, and which
    /// cells have tiles.
    pub fn name(
        &mut self,
        board: &Board,
        is_secret: impl Fn(Cell) -> bool,
        told: Option<(Cell, Cell)>,
    ) -> Vec<u32> {
        let follow = |(cell, tile)| {
            let is_secret = is_secret(cell);
            Shown { cell, alias: self.of(tile).filter(|_| !is_secret), is_secret }
        };
        let mut shown: Vec<_> = board.tiles().map(follow).collect();
        if shown.iter().chain(&self.shown).any(|tile| tile.is_secret) {
            hand_down(&self.shown, &mut shown, told);
        }
        self.followed.clear();
        let mut aliases = Vec::with_capacity(shown.len());
        for (shown, (_, tile)) in shown.iter_mut().zip(board.tiles()) {
            let alias = *shown.alias.get_or_insert_with(|| {
                self.last = self.last.wrapping_add(1);
                self.last
            });
            self.followed.extend((!shown.is_secret).then_some((tile.id, alias)));
            aliases.push(alias);
        }
        self.shown = shown;
        aliases
    }

    /// Of a tile that the viewer could follow on the last board.
    pub fn of(&self, tile: &Tile) -> Option<u32> {
        self.followed.get(&tile.id).copied()
    }

    /// Covered tiles that look the same swap their aliases, in a way that does not depend on where each
    /// has really gone. They are still seen to move, but none can be followed through a shuffle.
    pub fn mix_covered(&mut self, board: &Board, number: usize) {
        let mut groups: Vec<Vec<&Tile>> = Vec::new();
        for (_, tile) in
            board.tiles().filter(|(_, tile)| tile.is_covered() && self.followed.contains_key(&tile.id))
        {
            match groups.iter_mut().find(|group| look_the_same(group[0], tile)) {
                Some(group) => group.push(tile),
                None => groups.push(vec![tile]),
            }
        }
        let mut rng = Rng::for_search(number as u64);
        for group in groups {
            let mut aliases: Vec<_> = group.iter().map(|tile| self.followed[&tile.id]).collect();
            aliases.sort_unstable();
            rng.shuffle(&mut aliases);
            self.followed.extend(group.iter().map(|tile| tile.id).zip(aliases));
        }
    }
}

/// Gives tiles that go into hiding, stay there or come out of it the aliases that are free, as an onlooker would
/// guess them: along the move, then in place, and then in order.
fn hand_down(before: &[Shown], after: &mut [Shown], told: Option<(Cell, Cell)>) {
    let taken: FnvHashSet<_> = after.iter().map(|tile| tile.alias).collect();
    let mut free: BTreeMap<_, _> =
        before.iter().filter(|tile| !taken.contains(&tile.alias)).map(|&tile| (tile.cell, tile)).collect();
    let mut inherit = |may_be_from: &dyn Fn(Cell) -> Option<RangeInclusive<Cell>>| {
        for tile in after.iter_mut().filter(|tile| tile.alias.is_none()) {
            let Some(cells) = may_be_from(tile.cell) else { continue };
            let source = free.range(cells).map(|(_, &was)| was).find(|was| was.is_secret || tile.is_secret);
            tile.alias = source.and_then(|was| free.remove(&was.cell)?.alias);
        }
    };
    inherit(&|cell| told.filter(|&(_, to)| to == cell).map(|(from, _)| from..=from));
    inherit(&|cell| Some(cell..=cell));
    inherit(&|_| Some(Cell::new(0, 0)..=Cell::new(u8::MAX, u8::MAX)));
}

/// Of two covered tiles.
fn look_the_same(one: &Tile, other: &Tile) -> bool {
    let (ours, theirs) = (one.marks(), other.marks());
    (one.number, &ours.lock, &ours.cover, &ours.badge)
        == (other.number, &theirs.lock, &theirs.cover, &theirs.badge)
}
