//! A layout as a grid of symbols, and the shapes that can be picked out in it.

use std::collections::BTreeSet;

use super::lattice::Lattice;
use crate::level::{Value, layout};
use crate::model::Cell;

pub const EMPTY: &str = ".";
pub const WALL: &str = "#";
pub const ABSENT: &str = "_";
pub const DEALT: &str = "?";

/// It has at least one cell, and all its rows are equally long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    rows: Vec<Vec<String>>,
    lattice: Lattice,
}

impl Drawing {
    pub fn filled(rows: u8, cols: u8, symbol: &str) -> Self {
        Self {
            rows: vec![vec![symbol.to_owned(); usize::from(cols.max(1))]; usize::from(rows.max(1))],
            lattice: Lattice::Squares,
        }
    }

    /// From the value of a `layout` key. Any symbol is taken, since a script may give it a meaning.
    pub fn read(layout: &Value) -> Option<Self> {
        Self::parse(&text_of(layout)?)
    }

    pub fn parse(text: &str) -> Option<Self> {
        let rows = layout::parse("layout", text, "", |symbol| Some(symbol.to_owned())).ok()?;
        Some(Self { rows, lattice: Lattice::Squares })
    }

    pub fn on(self, lattice: Lattice) -> Self {
        Self { lattice, ..self }
    }

    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// What is left where something is rubbed out.
    pub fn blank(&self) -> &'static str {
        if self.lattice == Lattice::Layer { ABSENT } else { EMPTY }
    }

    /// One of this size with nothing on it.
    pub fn cleared(&self, rows: u8, cols: u8) -> Self {
        Self::filled(rows, cols, self.blank()).on(self.lattice)
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> (u8, u8) {
        (self.rows.len() as u8, self.rows[0].len() as u8)
    }

    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, &str)> {
        (1..).zip(&self.rows).flat_map(|(row, symbols)| {
            (1..).zip(symbols).map(move |(col, symbol)| (Cell::new(row, col), symbol.as_str()))
        })
    }

    /// `None` off the board.
    pub fn get(&self, cell: Cell) -> Option<&str> {
        let row = self.rows.get(usize::from(cell.row).checked_sub(1)?)?;
        row.get(usize::from(cell.col).checked_sub(1)?).map(String::as_str)
    }

    /// Off the board it does nothing.
    pub fn set(&mut self, cell: Cell, symbol: &str) {
        if self.get(cell).is_some() {
            self.rows[usize::from(cell.row) - 1][usize::from(cell.col) - 1] = symbol.into();
        }
    }

    pub fn is_blank(&self) -> bool {
        self.cells().all(|(_, symbol)| symbol == self.blank())
    }

    /// What leaves at one edge comes back at the other, so nothing is lost.
    pub fn shifted(&self, down: i32, right: i32) -> Self {
        let (mut rows, (height, width)) = (self.rows.clone(), self.size());
        rows.rotate_right(down.rem_euclid(height.into()) as usize);
        for row in &mut rows {
            row.rotate_right(right.rem_euclid(width.into()) as usize);
        }
        Self { rows, lattice: self.lattice }
    }

    /// Rows come and go at the bottom, and columns at the right.
    pub fn resized(&self, rows: u8, cols: u8) -> Self {
        let mut resized = self.cleared(rows, cols);
        for (cell, symbol) in self.cells() {
            resized.set(cell, symbol);
        }
        resized
    }

    /// The cells that can be reached from `start` by steps through cells that are `is_open`. That is
    /// also asked about the ring outside the board, with `None`.
    pub fn region(&self, start: Cell, is_open: impl Fn(Option<&str>) -> bool) -> BTreeSet<Cell> {
        let (rows, cols) = self.size();
        let (mut region, mut pending) = (BTreeSet::from([start]), vec![start]);
        while let Some(cell) = pending.pop() {
            for &(down, right) in self.lattice.ways_to_neighbours() {
                let Some(next) = cell.offset(down, right) else { continue };
                let is_near = next.row <= rows + 1 && next.col <= cols + 1;
                if is_near && is_open(self.get(next)) && region.insert(next) {
                    pending.push(next);
                }
            }
        }
        region
    }
}

/// A layout is a string, or a list with a string for each row.
pub fn text_of(layout: &Value) -> Option<String> {
    match layout {
        Value::String(text) => Some(text.clone()),
        Value::List(rows) => rows.iter().map(|row| Some(row.wording()? + "\n")).collect(),
        _ => None,
    }
}
