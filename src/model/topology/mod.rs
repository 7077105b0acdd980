//! Which cells a board has, where each lies, and which are neighbours. It never changes during a deal.
//!
//! A cell is an address. The first rows are the *board proper*, whose cells are its *places*. If a place holds
//! several pieces, a row for each further piece comes next. Then there is one row for each zone.

mod piles;
mod plan;
mod positions;
mod region;
mod shape;
mod spot;
mod steps;
#[cfg(test)]
mod tests;
mod zone;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::plan::{Flaw, Form, Layer, Plan};
pub use self::region::Region;
use self::shape::Shape;
pub use self::spot::Spot;
pub use self::zone::{SeenBy, Site, Zone, ZoneShape};
use super::Cell;

/// A step across a board, in rows down and columns right.
pub type Way = (i32, i32);

/// It is cheap to clone, and to compare with its clones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Plan", try_from = "Plan")]
pub struct Topology {
    rows: u8,
    cols: u8,
    has_hexagons: bool,
    /// The cells are one full rectangle of addresses, so that they are found without `shape`.
    is_rectangle: bool,
    /// `None` for plain squares.
    shape: Option<Arc<Shape>>,
}

impl TryFrom<Plan> for Topology {
    type Error = Flaw;

    fn try_from(plan: Plan) -> Result<Self, Flaw> {
        let (rows, cols) = (plan.rows, plan.cols);
        if plan == Plan::squares(rows, cols) {
            return plan.check().map(|()| Self::squares(rows, cols));
        }
        let shape = Shape::new(plan)?;
        Ok(Self {
            rows,
            cols,
            has_hexagons: shape.plan.form == Form::Hexagons,
            is_rectangle: shape.places.len() == shape.plan.field_size()
                && shape.further_rows.is_empty()
                && shape.sheet_rows.iter().all(|&(sheet, _)| sheet == 0),
            shape: Some(Arc::new(shape)),
        })
    }
}

impl From<Topology> for Plan {
    fn from(topology: Topology) -> Self {
        topology.plan().cloned().unwrap_or(Self::squares(topology.rows, topology.cols))
    }
}

impl Topology {
    /// No board proper has more addresses than this.
    pub const MAX_PLACES: usize = plan::MAX_FIELD_CELLS;

    pub fn squares(rows: u8, cols: u8) -> Self {
        Self { rows, cols, has_hexagons: false, is_rectangle: true, shape: None }
    }

    /// `None` for plain squares.
    pub fn plan(&self) -> Option<&Plan> {
        self.shape.as_ref().map(|shape| &shape.plan)
    }

    pub fn form(&self) -> &Form {
        static SQUARES: Form = Form::Squares;
        self.plan().map_or(&SQUARES, |plan| &plan.form)
    }

    /// Whether it is one full rectangle of squares, with nothing beside it.
    pub fn is_plain(&self) -> bool {
        self.is_rectangle && *self.form() == Form::Squares
    }

    /// Whether it is one full rectangle of addresses, whose neighbours are a step apart.
    #[inline]
    pub fn is_regular(&self) -> bool {
        self.is_rectangle && self.lines().is_empty()
    }

    /// Whether the board proper, or each player's, is a rectangle of squares with no gaps and no lines of its own.
    pub fn has_full_squares(&self) -> bool {
        self.plan()
            .is_none_or(|plan| plan.form == Form::Squares && plan.absent.is_empty() && plan.lines.is_empty())
            && self.rows > 0
    }

    #[inline]
    fn irregular(&self) -> Option<&Shape> {
        if self.is_rectangle { None } else { self.shape.as_deref() }
    }

    /// Of the board proper. It is 0 in a game that has only zones.
    pub fn rows(&self) -> u8 {
        self.rows
    }

    pub fn cols(&self) -> u8 {
        self.cols
    }

    /// How many addresses each row has, including those of absent cells.
    pub fn row_lengths(&self) -> impl Iterator<Item = u8> + use<> {
        let further =
            self.irregular().map(|shape| shape.further_rows.iter().map(|&(_, length)| length).collect());
        std::iter::repeat_n(self.cols, self.rows.into()).chain::<Vec<u8>>(further.unwrap_or_default())
    }

    /// How many addresses there are.
    pub fn cell_count(&self) -> usize {
        self.irregular().map_or(usize::from(self.rows) * usize::from(self.cols), |shape| shape.cell_count)
    }

    /// In reading order, with those of absent cells.
    pub fn addresses(&self) -> impl Iterator<Item = Cell> + use<> {
        let (mut lengths, mut length, mut last) = (self.row_lengths(), 0, Cell::new(0, 0));
        std::iter::from_fn(move || {
            while last.col == length {
                (length, last) = (lengths.next()?, Cell::new(last.row + 1, 0));
            }
            last.col += 1;
            Some(last)
        })
    }

    /// In reading order, with those of zones.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let topology = self.clone();
        self.addresses().filter(move |&cell| topology.is_rectangle || topology.contains(cell))
    }

    /// The cells of the board proper, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Cell> + use<> {
        let rows = self.rows;
        self.cells().take_while(move |cell| cell.row <= rows)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    #[inline]
    fn is_in_rectangle(&self, cell: Cell) -> bool {
        (1..=self.rows).contains(&cell.row) && (1..=self.cols).contains(&cell.col)
    }

    /// Its place among [`Topology::addresses`].
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        if let Some(shape) = self.irregular() {
            return shape.index(cell);
        }
        self.is_in_rectangle(cell)
            .then(|| usize::from(cell.row - 1) * usize::from(self.cols) + usize::from(cell.col - 1))
    }

    /// The cell that is nearest to the middle of the addresses of the board proper.
    pub fn middle(&self) -> Cell {
        let middle = Cell::new(self.rows.div_ceil(2), self.cols.div_ceil(2));
        if self.contains(middle) {
            return middle;
        }
        self.places().min_by_key(|&cell| middle.distance(cell)).unwrap_or(Cell::new(1, 1))
    }
}
