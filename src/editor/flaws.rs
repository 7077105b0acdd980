//! Tiles of a link layout that can never find a partner. It is quick enough to follow a stroke.

use std::collections::{BTreeMap, BTreeSet};

use super::document::Document;
use super::drawing::{Drawing, EMPTY, WALL};
use super::game_kind::GameKind;
use crate::level::Value;
use crate::model::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// There is an odd number of tiles, or of one fixed kind, and this one is left over.
    Odd,
    /// Walls cut it off from every tile that could be its partner.
    WalledIn,
}

/// `drawing` is the document's, or the one that a stroke is making of it.
pub fn flaws(document: &Document, drawing: &Drawing) -> Vec<(Cell, Flaw)> {
    if document.game() != GameKind::Link {
        return Vec::new();
    }
    let mut groups = groups_of_tiles(drawing, document.value("ring") != Some(&Value::Boolean(false)));
    groups.sort_by_key(Vec::len);
    let mut flaws = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let is_cut_off = index + 1 < groups.len();
        for cell in left_over(drawing, group, document.value("alike").is_none()) {
            flaws.push((cell, if is_cut_off { Flaw::WalledIn } else { Flaw::Odd }));
        }
    }
    // A tile that is walled in leaves its partner outside without one, which needs no second mark.
    let total: usize = groups.iter().map(Vec::len).sum();
    if total.is_multiple_of(2) && flaws.iter().any(|(_, flaw)| *flaw == Flaw::WalledIn) {
        flaws.retain(|(_, flaw)| *flaw == Flaw::WalledIn);
    }
    flaws
}

fn is_tile(symbol: Option<&str>) -> bool {
    symbol.is_some_and(|symbol| symbol != EMPTY && symbol != WALL)
}

/// The tiles of each area that walls close off.
fn groups_of_tiles(drawing: &Drawing, has_ring: bool) -> Vec<Vec<Cell>> {
    let (mut groups, mut seen) = (Vec::new(), BTreeSet::new());
    for (cell, symbol) in drawing.cells() {
        if is_tile(Some(symbol)) && !seen.contains(&cell) {
            let area = drawing.region(cell, |symbol| symbol.map_or(has_ring, |symbol| symbol != WALL));
            groups.push(area.iter().copied().filter(|&cell| is_tile(drawing.get(cell))).collect());
            seen.extend(area);
        }
    }
    groups
}

fn left_over(drawing: &Drawing, tiles: &[Cell], matches_by_kind: bool) -> Vec<Cell> {
    let (mut unpaired, mut dealt) = (BTreeMap::new(), Vec::new());
    for &cell in tiles {
        match drawing.get(cell).and_then(|symbol| symbol.parse::<u8>().ok()).filter(|_| matches_by_kind) {
            Some(kind) if unpaired.remove(&kind).is_some() => {}
            Some(kind) => drop(unpaired.insert(kind, cell)),
            None => dealt.push(cell),
        }
    }
    // The dealer gives each lone fixed tile a partner, while it has cells for them.
    if unpaired.len() > dealt.len() {
        return unpaired.into_values().skip(dealt.len()).collect();
    }
    if tiles.len().is_multiple_of(2) {
        return Vec::new();
    }
    // Any dealt tile would do. One that spoils the symmetry is the likeliest slip.
    let (_, cols) = drawing.size();
    let lacks_image = |cell: &&Cell| !is_tile(drawing.get(Cell::new(cell.row, cols + 1 - cell.col)));
    Vec::from_iter(dealt.iter().rfind(lacks_image).or(dealt.last()).copied())
}
