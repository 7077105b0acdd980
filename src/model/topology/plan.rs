//! A board's shape as a level describes it, and as it is sent. All else about the shape follows from this.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::spot::Spot;
use super::zone::Zone;
use crate::model::{Cell, MAX_PLAYERS};

/// For the rows and the columns of the board proper, with all its layers or copies.
const MAX_LINE: u8 = 120;
pub(super) const MAX_FIELD_CELLS: usize = 48 * 48;
/// With the zones, and the further cells of places that hold several pieces.
const MAX_CELLS: usize = 8192;
const MAX_ROWS: usize = 240;
/// For points, and for the cells of all layers.
const MAX_LOOSE_CELLS: usize = 600;
const MAX_STACKED_PLACES: usize = 250;
const MAX_LINE_CELLS: usize = 5000;
const MAX_REGIONS: usize = 64;
const MAX_REGION_CELLS: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    /// The size of the board proper. The rows of its layers, or of each player's board, follow each other.
    pub rows: u8,
    pub cols: u8,
    pub form: Form,
    /// How many players have a board of their own. 0 if they share one.
    pub own_boards: u8,
    pub absent: Vec<Cell>,
    /// If there are any, cells are neighbours only where they follow each other on one of them.
    pub lines: Vec<Vec<Cell>>,
    pub regions: BTreeMap<String, Vec<Cell>>,
    /// How many more pieces than one a place holds. Each adds a row, with a cell for each place.
    pub storeys: u8,
    /// Each is one more row.
    pub zones: Vec<Zone>,
    /// Whether a tile is free only if its left or its right side is open too.
    pub needs_open_side: bool,
    /// How far the board's picture reaches past its cells at the top, right, bottom and left, in
    /// hundredths of a cell. `None` if it has no picture.
    pub margin: Option<[i16; 4]>,
    /// Where each player sits, in degrees clockwise from the bottom. Empty if the board never turns.
    pub seats: Vec<u16>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    #[default]
    Squares,
    /// Each row lies half a cell to the right of the one above.
    Hexagons,
    /// Boxes have an even row and column, and the edges between them one of each. The corners are absent.
    Edges,
    Layers(Vec<Layer>),
    /// Where each cell lies, in reading order.
    Points(Vec<Spot>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layer {
    pub rows: u8,
    /// Where the cell in its first row and column lies.
    pub first: Spot,
}

/// What is wrong with a plan.
#[derive(Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The level's key that is to blame.
    pub key: &'static str,
    /// Ends the sentence "`key` …".
    pub cause: String,
}

impl std::fmt::Display for Flaw {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "`{}` {}", self.key, self.cause)
    }
}

pub(super) fn require(holds: bool, key: &'static str, cause: impl FnOnce() -> String) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw { key, cause: cause() }) }
}

impl Plan {
    pub const MAX_STACK: u8 = 16;

    pub fn squares(rows: u8, cols: u8) -> Self {
        Self { rows, cols, ..Self::default() }
    }

    /// The key that gave the board its cells.
    pub(super) fn key(&self) -> &'static str {
        match self.form {
            Form::Layers(_) => "layers",
            Form::Points(_) => "points",
            _ if self.own_boards > 0 => "boards",
            _ => "layout",
        }
    }

    pub(super) fn field_size(&self) -> usize {
        usize::from(self.rows) * usize::from(self.cols)
    }

    /// Whether each address of the board proper has a cell, in reading order.
    pub(super) fn presence(&self) -> Vec<bool> {
        let mut present = vec![true; self.field_size()];
        for index in self.absent.iter().filter_map(|&cell| self.field_index(cell)) {
            present[index] = false;
        }
        present
    }

    #[inline]
    pub(super) fn field_index(&self, cell: Cell) -> Option<usize> {
        ((1..=self.rows).contains(&cell.row) && (1..=self.cols).contains(&cell.col))
            .then(|| usize::from(cell.row - 1) * usize::from(self.cols) + usize::from(cell.col - 1))
    }

    pub(super) fn check(&self) -> Result<(), Flaw> {
        let key = self.key();
        let fits = self.rows.max(self.cols) <= MAX_LINE && self.field_size() <= MAX_FIELD_CELLS;
        require(fits, key, || {
            format!("is past the limit of {MAX_LINE} rows or columns, or of {MAX_FIELD_CELLS} cells in all")
        })?;
        let present = self.presence();
        let places = present.iter().filter(|&&is_present| is_present).count();
        let has_cells = if self.rows == 0 { !self.zones.is_empty() } else { places > 0 };
        require(has_cells, key, || "has no cell at all".into())?;
        self.check_form(places)?;
        self.check_named_cells(&present)?;

        let storeys = usize::from(self.storeys);
        require(self.storeys < Self::MAX_STACK, "stack", || {
            format!("is past the limit of {}", Self::MAX_STACK)
        })?;
        require(storeys == 0 || (1..=MAX_STACKED_PLACES).contains(&places), "stack", || {
            format!("needs a board within the limit of {MAX_STACKED_PLACES} cells, and this one has {places}")
        })?;
        let in_zones: usize = self.zones.iter().map(|zone| usize::from(zone.size)).sum();
        let fits = self.field_size() + storeys * places + in_zones <= MAX_CELLS
            && usize::from(self.rows) + storeys + self.zones.len() <= MAX_ROWS;
        require(fits, "zones", || format!("take the game past the limit of {MAX_CELLS} cells"))?;
        require(self.zones.iter().all(Zone::is_sound), "zones", || "have one that cannot be drawn".into())?;
        let is_sited = self.zones.iter().any(|zone| zone.site.is_some());
        require(!is_sited || self.own_boards == 0, "zones", || {
            "cannot have an `at` where each player has a board".into()
        })?;

        let is_near = |reach: &i16| (0..=Spot::FARTHEST).contains(reach);
        require(self.margin.iter().flatten().all(is_near), "board_margin", || "is too wide".into())?;
        require(self.seats.len() <= MAX_PLAYERS, "facing", || "has too many players".into())
    }

    fn check_form(&self, places: usize) -> Result<(), Flaw> {
        let (key, copies) = (self.key(), self.own_boards.max(1));
        let is_even = usize::from(copies) <= MAX_PLAYERS && self.rows.is_multiple_of(copies);
        require(is_even && (self.rows > 0 || self.own_boards == 0), "boards", || {
            "needs a `layout`, or `rows` and `cols`".into()
        })?;
        let (is_whole, spots) = match &self.form {
            Form::Squares | Form::Hexagons => return Ok(()),
            Form::Edges => {
                return require((self.rows / copies) % 2 == 1 && self.cols % 2 == 1, "layout", || {
                    "needs an odd number of rows and of columns, since edges lie all round the boxes".into()
                });
            }
            Form::Layers(layers) => (
                layers.iter().all(|layer| layer.rows > 0)
                    && layers.iter().map(|layer| usize::from(layer.rows)).sum::<usize>()
                        == usize::from(self.rows),
                layers.iter().map(|layer| layer.first).collect(),
            ),
            Form::Points(points) => (points.len() == places, points.clone()),
        };
        require(self.own_boards == 0, "boards", || format!("cannot be used with `{key}`"))?;
        require(places <= MAX_LOOSE_CELLS, key, || format!("is past the limit of {MAX_LOOSE_CELLS} cells"))?;
        require(is_whole && spots.iter().all(|spot| spot.is_near()), key, || "does not fit its board".into())
    }

    fn check_named_cells(&self, present: &[bool]) -> Result<(), Flaw> {
        let exists = |cell: Cell| self.field_index(cell).is_some_and(|index| present[index]);
        let check = |key, owner: String, cells: &[Cell]| match cells.iter().find(|&&cell| !exists(cell)) {
            None => Ok(()),
            Some(Cell { row, col }) => Err(Flaw {
                key,
                cause: format!("has row {row}, column {col} in {owner}, and the board has no such cell"),
            }),
        };
        require(self.lines.iter().map(Vec::len).sum::<usize>() <= MAX_LINE_CELLS, "lines", || {
            format!("is past the limit of {MAX_LINE_CELLS} cells in all")
        })?;
        require(self.lines.is_empty() || self.own_boards == 0, "lines", || {
            "cannot be used with `boards`".into()
        })?;
        for (number, line) in (1..).zip(&self.lines) {
            check("lines", format!("line {number}"), line)?;
            require(line.len() > 1 && line.windows(2).all(|pair| pair[0] != pair[1]), "lines", || {
                format!("has a line that leads nowhere: line {number} must go from each cell to another")
            })?;
        }
        let in_regions: usize = self.regions.values().map(Vec::len).sum();
        require(self.regions.len() <= MAX_REGIONS && in_regions <= MAX_REGION_CELLS, "regions", || {
            format!("is past the limit of {MAX_REGIONS} regions, or of {MAX_REGION_CELLS} cells in all")
        })?;
        self.regions.iter().try_for_each(|(name, cells)| check("regions", format!("`{name}`"), cells))
    }
}
