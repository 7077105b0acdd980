//! Where tiles slide after a match.

use serde::{Deserialize, Serialize};

use super::pass::{Pass, Passes, Span};
use crate::model::{Board, Cell, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gravity {
    None,
    Down,
    Up,
    Left,
    Right,
    InVertical,
    OutVertical,
    InHorizontal,
    OutHorizontal,
    /// What a level spells out pass by pass. Settings never store it.
    #[serde(skip)]
    Passes(Passes),
}

/// A straight stretch of cells with no wall in it, whose tiles pack toward one end.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    floor: Cell,
    rise: (i8, i8),
    length: u8,
}

impl Lane {
    /// From the end that tiles fall to.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { floor, rise: (down, right), length } = self;
        (0..length as i8).map(move |n| {
            Cell::new(floor.row.wrapping_add_signed(n * down), floor.col.wrapping_add_signed(n * right))
        })
    }
}

impl Gravity {
    pub const NAMED: [(&str, Self); 9] = [
        ("none", Self::None),
        ("down", Self::Down),
        ("up", Self::Up),
        ("left", Self::Left),
        ("right", Self::Right),
        ("in_vertical", Self::InVertical),
        ("out_vertical", Self::OutVertical),
        ("in_horizontal", Self::InHorizontal),
        ("out_horizontal", Self::OutHorizontal),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED.into_iter().find(|&(_, named)| named == self).map_or("passes", |(name, _)| name)
    }

    /// What it does, in order.
    pub fn passes(self) -> Vec<Pass> {
        let vertical = |down, rows| Pass { step: (down, 0), rows, cols: Span::All };
        let horizontal = |right, cols| Pass { step: (0, right), rows: Span::All, cols };
        match self {
            Self::None => Vec::new(),
            Self::Down => vec![vertical(1, Span::All)],
            Self::Up => vec![vertical(-1, Span::All)],
            Self::Left => vec![horizontal(-1, Span::All)],
            Self::Right => vec![horizontal(1, Span::All)],
            Self::InVertical => vec![vertical(1, Span::FirstHalf), vertical(-1, Span::SecondHalf)],
            Self::OutVertical => vec![vertical(-1, Span::FirstHalf), vertical(1, Span::SecondHalf)],
            Self::InHorizontal => vec![horizontal(1, Span::FirstHalf), horizontal(-1, Span::SecondHalf)],
            Self::OutHorizontal => vec![horizontal(-1, Span::FirstHalf), horizontal(1, Span::SecondHalf)],
            Self::Passes(passes) => passes.iter().collect(),
        }
    }

    /// Packs every lane. Tiles keep their order, ids and marks.
    pub fn apply(self, board: &mut Board) {
        for lane in self.lanes(board) {
            let mut landings = lane.cells();
            for from in lane.cells() {
                if board.tile(from).is_some()
                    && let Some(to) = landings.next().filter(|&to| to != from)
                {
                    let tile = board.take(from);
                    board.replace(to, tile);
                }
            }
        }
    }

    /// The lanes of each pass in turn. Where passes cross, a cell is in several lanes.
    pub(crate) fn lanes(self, board: &Board) -> Vec<Lane> {
        let mut lanes = Vec::new();
        for pass in self.passes() {
            let (rows, cols) = (pass.rows.lines(board.rows()), pass.cols.lines(board.cols()));
            let holds_tiles = |cell: &Cell| {
                rows.contains(&cell.row)
                    && cols.contains(&cell.col)
                    && board.get(*cell) != Some(&Square::Wall)
            };
            let (topology, (down, right)) = (board.topology(), pass.way());
            for floor in board.cells().filter(holds_tiles) {
                if topology.step(floor, (down, right)).filter(holds_tiles).is_none() {
                    let length = 1 + topology.walk(floor, (-down, -right)).take_while(holds_tiles).count();
                    lanes.push(Lane { floor, rise: (-pass.step.0, -pass.step.1), length: length as u8 });
                }
            }
        }
        lanes
    }
}
