//! Which cells a board has, where each lies, and which are neighbours. It never changes during a deal.
//!
//! A cell is an address. The first rows are the *board proper*, whose cells are its *places*. If a place holds
//! several pieces, a row for each further piece comes next. Then there is one row for each zone.

mod plan;
mod shape;
mod spot;
#[cfg(test)]
mod tests;
mod zone;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::plan::{Flaw, Form, Layer, Plan};
use self::shape::{Blockers, Shape};
pub use self::spot::Spot;
pub use self::zone::{SeenBy, Site, Zone, ZoneShape};
use super::{Cell, Player};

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

/// A set of cells that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region<'a> {
    Top,
    Bottom,
    Left,
    Right,
    Edges,
    Boxes,
    Listed(&'a [Cell]),
}

impl Region<'_> {
    /// Those that a level need not name. The last two are only on a grid of edges.
    pub const GIVEN: [(&'static str, Region<'static>); 6] = [
        ("top", Region::Top),
        ("bottom", Region::Bottom),
        ("left", Region::Left),
        ("right", Region::Right),
        ("edges", Region::Edges),
        ("boxes", Region::Boxes),
    ];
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

/// The cells.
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

/// Zones, and places that hold several pieces.
impl Topology {
    /// Each with its first cell.
    pub fn zones(&self) -> impl Iterator<Item = (Cell, &Zone)> {
        let zones = self.plan().map_or(&[][..], |plan| &plan.zones);
        let first_row = self.rows + self.stack();
        (0..).zip(zones).map(move |(number, zone)| (Cell::new(first_row + number, 1), zone))
    }

    pub fn zone_at(&self, cell: Cell) -> Option<&Zone> {
        let shape = self.irregular()?;
        let zone = shape.plan.zones.get(shape.further_row(cell)?.checked_sub(shape.plan.storeys.into())?)?;
        (1..=zone.size).contains(&cell.col).then_some(zone)
    }

    /// How many pieces a place holds.
    pub fn stack(&self) -> u8 {
        self.irregular().map_or(1, |shape| shape.plan.storeys + 1)
    }

    /// The place on which a cell stands, or which it is. `None` in a zone.
    #[inline]
    pub fn foot_of(&self, cell: Cell) -> Option<Cell> {
        match self.irregular() {
            Some(shape) => shape.foot_of(cell),
            None => self.is_in_rectangle(cell).then_some(cell),
        }
    }

    /// All the cells of the zone or the place that `cell` is in, from the bottom.
    pub fn pile_cells(&self, cell: Cell) -> Vec<Cell> {
        if let Some(zone) = self.zone_at(cell) {
            return (1..=zone.size).map(|col| Cell::new(cell.row, col)).collect();
        }
        let Some(foot) = self.foot_of(cell) else { return Vec::new() };
        let number = self.irregular().and_then(|shape| shape.number_of(foot)).unwrap_or(0);
        let storeys = (1..self.stack()).map(|storey| Cell::new(self.rows + storey, number as u8 + 1));
        std::iter::once(foot).chain(storeys).collect()
    }

    /// Whether a tile that comes to `cell` goes on top of those that are there.
    #[inline]
    pub fn piles_up(&self, cell: Cell) -> bool {
        self.zone_at(cell).map_or(self.stack() > 1, |zone| zone.shape != ZoneShape::Row)
    }

    /// Whether a move to the one is as good as a move to the other.
    pub fn share_a_pile(&self, one: Cell, other: Cell) -> bool {
        let bottom = |cell: Cell| self.foot_of(cell).unwrap_or(Cell::new(cell.row, 1));
        one == other || self.piles_up(one) && bottom(one) == bottom(other)
    }

    /// How many players have a board of their own.
    pub fn own_boards(&self) -> u8 {
        self.plan().map_or(0, |plan| plan.own_boards)
    }

    /// The rows of one player's board, or else of the board proper.
    pub fn rows_each(&self) -> u8 {
        self.rows / self.own_boards().max(1)
    }

    /// Whose zone or board it is in.
    pub fn owner_of(&self, cell: Cell) -> Option<Player> {
        if let Some(zone) = self.zone_at(cell) {
            return zone.owner;
        }
        Player::all(self.own_boards()).nth(((self.foot_of(cell)?.row - 1) / self.rows_each()).into())
    }
}

/// Neighbours and lines. None of them leads into a zone, or to another layer or player's board.
impl Topology {
    /// The ways to the cells that share a side with one, in reading order.
    #[inline]
    pub fn ways_by_side(&self) -> &'static [Way] {
        if self.has_hexagons {
            &[(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]
        } else {
            &[(-1, 0), (0, -1), (0, 1), (1, 0)]
        }
    }

    /// The ways to the cells that touch one at all, in reading order.
    #[inline]
    pub fn ways_around(&self) -> &'static [Way] {
        if self.has_hexagons {
            self.ways_by_side()
        } else {
            &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        }
    }

    /// One way along each straight line through a cell: right, down, and the diagonals that lead down.
    #[inline]
    pub fn axes(&self) -> &'static [Way] {
        if self.has_hexagons { &[(0, 1), (1, 0), (1, -1)] } else { &[(0, 1), (1, 0), (1, 1), (1, -1)] }
    }

    /// The next cell that way, if there is one.
    #[inline]
    pub fn step(&self, cell: Cell, (rows, cols): Way) -> Option<Cell> {
        let Some(shape) = self.irregular() else {
            return cell.offset(rows, cols).filter(|&next| self.is_in_rectangle(next));
        };
        let from = shape.foot_of(cell)?;
        let is_beside =
            |&next: &Cell| shape.number_of(next).is_some() && shape.sheet_of(next) == shape.sheet_of(from);
        from.offset(rows, cols).filter(is_beside)
    }

    /// As [`Topology::step`], but past an edge it comes in at the other, and it passes over absent cells.
    pub fn step_round(&self, cell: Cell, (rows, cols): Way) -> Cell {
        let Some(start) = self.foot_of(cell) else { return cell };
        let wrap = |at: u8, by: i32, count: u8| (i32::from(at) - 1 + by).rem_euclid(count.into()) as u8 + 1;
        let next = |at: &Cell| Some(Cell::new(wrap(at.row, rows, self.rows), wrap(at.col, cols, self.cols)));
        std::iter::successors(next(&start), next).find(|&at| self.contains(at)).unwrap_or(start)
    }

    /// The cells that lie that way from `cell`, as far as the edge.
    #[inline]
    pub fn walk(&self, mut cell: Cell, way: Way) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            cell = self.step(cell, way)?;
            Some(cell)
        })
    }

    /// The lines that the level draws between its cells.
    pub fn lines(&self) -> &[Vec<Cell>] {
        self.plan().map_or(&[], |plan| &plan.lines)
    }

    /// On a board with lines, the cells that are joined to `cell`. On any other, those at the end of `ways`.
    #[inline]
    fn beside(&self, cell: Cell, ways: &'static [Way]) -> impl Iterator<Item = Cell> {
        let (ways, joined): (&[Way], &[Cell]) = match self.shape.as_deref() {
            Some(shape) if !shape.joined.is_empty() => {
                let number = shape.foot_of(cell).and_then(|foot| shape.number_of(foot));
                (&[], number.map_or(&[], |number| &shape.joined[number]))
            }
            _ => (ways, &[]),
        };
        ways.iter().filter_map(move |&way| self.step(cell, way)).chain(joined.iter().copied())
    }

    /// The cells that share a side with `cell`.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.beside(cell, self.ways_by_side())
    }

    pub fn are_neighbours(&self, one: Cell, other: Cell) -> bool {
        self.neighbours(one).any(|cell| cell == other)
    }

    /// The cells that touch `cell`, at a side or at a corner.
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.beside(cell, self.ways_around())
    }

    /// `None` unless the board has layers or points.
    pub fn blockers(&self, cell: Cell) -> Option<&Blockers> {
        let shape = self.shape.as_deref()?;
        shape.blockers.get(shape.number_of(shape.foot_of(cell)?)?)
    }
}

/// Regions.
impl Topology {
    pub fn regions(&self) -> impl Iterator<Item = (&str, Region<'_>)> {
        let given = &Region::GIVEN[..if *self.form() == Form::Edges { 6 } else { 4 }];
        let listed = self.plan().into_iter().flat_map(|plan| &plan.regions);
        let listed = listed.map(|(name, cells)| (name.as_str(), Region::Listed(cells)));
        listed.chain(given.iter().map(|&(name, region)| (name, region)))
    }

    /// A level's own region hides a given one of the same name.
    pub fn region(&self, name: &[u8]) -> Option<Region<'_>> {
        self.regions().find(|(known, _)| known.as_bytes() == name).map(|(_, region)| region)
    }

    #[inline]
    pub fn is_in(&self, cell: Cell, region: Region) -> bool {
        let Some(place @ Cell { row, col }) = self.foot_of(cell) else { return false };
        let row_of_board = || (row - 1) % self.rows_each() + 1;
        match region {
            Region::Top => row_of_board() == 1,
            Region::Bottom => row_of_board() == self.rows_each(),
            Region::Left => col == 1,
            Region::Right => col == self.cols,
            Region::Edges => row_of_board() % 2 != col % 2,
            Region::Boxes => row_of_board() % 2 == 0 && col % 2 == 0,
            Region::Listed(cells) => cells.contains(&place),
        }
    }

    /// Whether it lies between two corners of a grid of edges.
    pub fn is_edge(&self, cell: Cell) -> bool {
        *self.form() == Form::Edges && self.is_in(cell, Region::Edges)
    }

    /// In the order in which the level lists them, or else in reading order.
    pub fn cells_in(&self, region: Region) -> Vec<Cell> {
        match region {
            Region::Listed(cells) => cells.to_vec(),
            given => self.places().filter(|&cell| self.is_in(cell, given)).collect(),
        }
    }
}

/// Where cells lie. A *position* is measured in cells, across and then down. The middle of a square board's
/// first cell is at 1, 1. Each player's board has the same positions.
impl Topology {
    /// How far apart the rows of hexagons are.
    pub const HEXAGON_PITCH: f32 = 0.866_025_4;

    /// The middle of a place, or of a cell in the ring outside the board.
    pub fn position_of(&self, cell: Cell) -> (f32, f32) {
        let Some((shape, place)) = self.shape.as_deref().zip(self.foot_of(cell)) else {
            return (cell.col.into(), cell.row.into());
        };
        if let Some(spot) = shape.spot_of(place) {
            return spot.place();
        }
        let (col, rows_above) =
            (f32::from(place.col), f32::from(shape.sheet_rows[usize::from(place.row - 1)].1));
        match shape.plan.form {
            Form::Hexagons => (col + rows_above / 2.0, 1.0 + rows_above * Self::HEXAGON_PITCH),
            Form::Edges => (col / 2.0, (rows_above + 1.0) / 2.0),
            _ => (col, rows_above + 1.0),
        }
    }

    /// 0 on the table.
    pub fn height_of(&self, cell: Cell) -> u8 {
        self.shape
            .as_deref()
            .and_then(|shape| shape.spot_of(shape.foot_of(cell)?))
            .map_or(0, |spot| spot.height)
    }

    /// Whether it looks different to any two players, by where they sit.
    pub fn turns_to_its_viewer(&self) -> bool {
        self.plan().is_some_and(|plan| plan.seats.iter().any(|&degrees| degrees % 360 != 0))
    }

    /// Where a player sits, in degrees clockwise from the bottom.
    pub fn seat_of(&self, player: Player) -> u16 {
        self.plan().and_then(|plan| plan.seats.get(player.index())).map_or(0, |degrees| degrees % 360)
    }
}
