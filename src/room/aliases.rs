//! The ids under which one viewer is shown tiles. A real id tells in what order a script made its tiles, and
//! so what they are.

use std::collections::BTreeMap;

use fnv::{FnvHashMap, FnvHashSet};

use crate::model::{Board, Cell, Tile};
use crate::rules::Rng;

#[derive(Default)]
pub(super) struct Aliases {
    /// By real id, those of the tiles that the viewer can follow.
    followed: FnvHashMap<u32, u32>,
    /// What was last shown on each cell that had a tile.
    shown: BTreeMap<Cell, Shown>,
    last: u32,
}

#[derive(Clone, Copy)]
struct Shown {
    alias: u32,
    was_secret: bool,
}

impl Aliases {
    /// Names each tile of the next board. The real id of a tile that `is_secret` is never looked at, so its
    /// alias follows from what the viewer saw anyway: the move that was `told`, and which cells have tiles.
    pub fn name(
        &mut self,
        board: &Board,
        is_secret: impl Fn(Cell) -> bool,
        told: Option<(Cell, Cell)>,
    ) -> BTreeMap<Cell, u32> {
        let mut names = BTreeMap::new();
        let mut unnamed = Vec::new();
        for (cell, tile) in board.tiles() {
            match self.followed.get(&tile.id).filter(|_| !is_secret(cell)) {
                Some(&alias) => drop(names.insert(cell, alias)),
                None => unnamed.push(cell),
            }
        }
        if !unnamed.is_empty() {
            self.hand_down(&mut names, &unnamed, &is_secret, told);
        }
        for cell in unnamed {
            names.entry(cell).or_insert_with(|| {
                self.last = self.last.wrapping_add(1);
                self.last
            });
        }
        let seen = board.tiles().filter(|&(cell, _)| !is_secret(cell));
        self.followed = seen.map(|(cell, tile)| (tile.id, names[&cell])).collect();
        self.shown = names
            .iter()
            .map(|(&cell, &alias)| (cell, Shown { alias, was_secret: is_secret(cell) }))
            .collect();
        names
    }

    /// Gives `unnamed` tiles the aliases that have come free, as an onlooker would guess them: along the
    /// move, then in place, and then in order. That is only for tiles that go into or come out of hiding.
    fn hand_down(
        &mut self,
        names: &mut BTreeMap<Cell, u32>,
        unnamed: &[Cell],
        is_secret: impl Fn(Cell) -> bool,
        told: Option<(Cell, Cell)>,
    ) {
        let taken: FnvHashSet<u32> = names.values().copied().collect();
        let mut free = std::mem::take(&mut self.shown);
        free.retain(|_, shown| !taken.contains(&shown.alias));
        let fits = |shown: &Shown, to: Cell| shown.was_secret || is_secret(to);
        let in_place = unnamed.iter().map(|&cell| (cell, cell));
        for (from, to) in told.filter(|(_, to)| unnamed.contains(to)).into_iter().chain(in_place) {
            if !names.contains_key(&to) && free.get(&from).is_some_and(|shown| fits(shown, to)) {
                names.extend(free.remove(&from).map(|shown| (to, shown.alias)));
            }
        }
        for &to in unnamed {
            if !names.contains_key(&to)
                && let Some((&from, &shown)) = free.iter().find(|(_, shown)| fits(shown, to))
            {
                free.remove(&from);
                names.insert(to, shown.alias);
            }
        }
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

/// Of two covered tiles.
fn look_the_same(one: &Tile, other: &Tile) -> bool {
    let (ours, theirs) = (one.marks(), other.marks());
    (one.number, &ours.lock, &ours.cover, &ours.badge)
        == (other.number, &theirs.lock, &theirs.cover, &theirs.badge)
}
