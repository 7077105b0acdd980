//! Where tiles slide after a match.

use serde::{Deserialize, Serialize};

use crate::rules::{Board, Cell, Square};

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
}

/// A stretch of a row or column with no wall in it, whose tiles pack toward one end.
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
        Self::NAMED[self as usize].0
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

    pub(crate) fn lanes(self, board: &Board) -> Vec<Lane> {
        // Whether each half of a line falls toward the line's end, and not its start.
        let (vertical, falls_on) = match self {
            Self::None => return Vec::new(),
            Self::Down => (true, [true, true]),
            Self::Up => (true, [false, false]),
            Self::Left => (false, [false, false]),
            Self::Right => (false, [true, true]),
            Self::InVertical => (true, [true, false]),
            Self::OutVertical => (true, [false, true]),
            Self::InHorizontal => (false, [true, false]),
            Self::OutHorizontal => (false, [false, true]),
        };
        let (lines, length) =
            if vertical { (board.cols(), board.rows()) } else { (board.rows(), board.cols()) };
        let cut = if falls_on[0] == falls_on[1] { 0 } else { length / 2 };
        let mut lanes = Vec::new();
        for line in 1..=lines {
            let cell = |at| if vertical { Cell::new(at, line) } else { Cell::new(line, at) };
            let holds_tiles = |at| !matches!(board.get(cell(at)), None | Some(Square::Wall));
            let mut start = 1;
            for at in 1..=length {
                if !holds_tiles(at) {
                    start = at + 1;
                } else if at == cut || !holds_tiles(at + 1) {
                    let (floor, step) = if falls_on[usize::from(at > cut)] { (at, -1) } else { (start, 1) };
                    let rise = if vertical { (step, 0) } else { (0, step) };
                    lanes.push(Lane { floor: cell(floor), rise, length: at + 1 - start });
                    start = at + 1;
                }
            }
        }
        lanes
    }
}
