//! The tables that are worked out once from a plan, so that each question about a cell is a look-up.

use super::plan::{Flaw, Form, Plan, require};
use super::spot::Spot;
use crate::model::Cell;

#[derive(Debug)]
pub(super) struct Shape {
    pub plan: Plan,
    /// The cells of the board proper, in reading order.
    pub places: Vec<Cell>,
    /// For each address of the board proper, its number among `places`.
    numbers: Vec<Option<u16>>,
    /// For each row of the board proper: which layer or player's board it is in, and which row of that, from 0.
    pub sheet_rows: Vec<(u8, u8)>,
    /// For each row after those: where its squares start, and how many it has.
    pub further_rows: Vec<(usize, u8)>,
    pub cell_count: usize,
    /// By place, if the board has lines: those that are joined to it.
    pub joined: Vec<Vec<Cell>>,
    /// By place, if the board has layers or points.
    pub blockers: Vec<Blockers>,
    pub link_count: usize,
}

/// The cells whose tiles keep a tile from being free.
#[derive(Debug, Default)]
pub struct Blockers {
    pub above: Vec<Cell>,
    pub left: Vec<Cell>,
    pub right: Vec<Cell>,
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.plan == other.plan
    }
}

/// With this, an `Arc` of it is equal to its clones without a look inside.
impl Eq for Shape {}

impl Shape {
    pub fn new(plan: Plan) -> Result<Self, Flaw> {
        plan.check()?;
        let addresses = (1..=plan.rows).flat_map(|row| (1..=plan.cols).map(move |col| Cell::new(row, col)));
        let (mut places, mut numbers) = (Vec::new(), Vec::new());
        for (cell, is_present) in addresses.zip(plan.presence()) {
            numbers.push(is_present.then_some(places.len() as u16));
            places.extend(is_present.then_some(cell));
        }
        let (mut further_rows, mut cell_count) = (Vec::new(), plan.field_size());
        let storeys = (0..plan.storeys).map(|_| places.len() as u8);
        for length in storeys.chain(plan.zones.iter().map(|zone| zone.size)) {
            further_rows.push((cell_count, length));
            cell_count += usize::from(length);
        }
        let (sheet_rows, joined, blockers) = (sheet_rows(&plan), Vec::new(), Vec::new());
        let mut shape = Self {
            plan,
            places,
            numbers,
            sheet_rows,
            further_rows,
            cell_count,
            joined,
            blockers,
            link_count: 0,
        };
        shape.join_lines();
        shape.find_blockers()?;
        let blocking = shape.blockers.iter().flat_map(|near| [&near.above, &near.left, &near.right]);
        shape.link_count = blocking.chain(&shape.plan.lines).map(Vec::len).sum();
        Ok(shape)
    }

    /// Its number among `places`, if it is a cell of the board proper.
    #[inline]
    pub fn number_of(&self, cell: Cell) -> Option<usize> {
        self.numbers[self.plan.field_index(cell)?].map(usize::from)
    }

    pub fn index(&self, cell: Cell) -> Option<usize> {
        if let Some(index) = self.plan.field_index(cell) {
            return self.numbers[index].map(|_| index);
        }
        let &(start, length) = self.further_rows.get(self.further_row(cell)?)?;
        (1..=length).contains(&cell.col).then(|| start + usize::from(cell.col - 1))
    }

    /// Which of the rows after the board proper it would be in, counted from 0.
    #[inline]
    pub fn further_row(&self, cell: Cell) -> Option<usize> {
        cell.row.checked_sub(self.plan.rows + 1).map(usize::from)
    }

    /// The cell of the board proper on which this one stands, or which it is.
    #[inline]
    pub fn foot_of(&self, cell: Cell) -> Option<Cell> {
        match self.further_row(cell) {
            None => self.number_of(cell).map(|_| cell),
            Some(storey) if storey < self.plan.storeys.into() => {
                self.places.get(usize::from(cell.col).checked_sub(1)?).copied()
            }
            Some(_) => None,
        }
    }

    /// Of a cell of the board proper.
    #[inline]
    pub fn sheet_of(&self, place: Cell) -> u8 {
        self.sheet_rows[usize::from(place.row - 1)].0
    }

    /// Of a cell of the board proper, on a board of layers or points.
    pub fn spot_of(&self, place: Cell) -> Option<Spot> {
        let number = self.number_of(place)?;
        match &self.plan.form {
            Form::Points(points) => Some(points[number]),
            Form::Layers(layers) => {
                let (sheet, row) = self.sheet_rows[usize::from(place.row - 1)];
                let Spot { down, across, height } = layers[usize::from(sheet)].first;
                let (rows, cols) = (i16::from(row), i16::from(place.col - 1));
                Some(Spot { down: down + rows * Spot::CELL, across: across + cols * Spot::CELL, height })
            }
            Form::Squares | Form::Hexagons | Form::Edges => None,
        }
    }

    fn join_lines(&mut self) {
        if self.plan.lines.is_empty() {
            return;
        }
        let mut joined = vec![Vec::new(); self.places.len()];
        for pair in self.plan.lines.iter().flat_map(|line| line.windows(2)) {
            for (from, to) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                if let Some(number) = self.number_of(from) {
                    joined[number].push(to);
                }
            }
        }
        for cells in &mut joined {
            cells.sort_unstable();
            cells.dedup();
        }
        self.joined = joined;
    }

    fn find_blockers(&mut self) -> Result<(), Flaw> {
        let spots: Vec<_> =
            self.places.iter().filter_map(|&cell| Some((cell, self.spot_of(cell)?))).collect();
        let (side, has_layers) = (i32::from(Spot::CELL), matches!(self.plan.form, Form::Layers(_)));
        for &(cell, spot) in &spots {
            let mut blockers = Blockers::default();
            for &(other, other_spot) in spots.iter().filter(|(other, _)| *other != cell) {
                let (down, across) = spot.to(other_spot);
                if down.abs() >= side || across.abs() > side {
                    continue;
                }
                let overlaps = across.abs() < side;
                if other_spot.height > spot.height && overlaps {
                    blockers.above.push(other);
                } else if other_spot.height == spot.height {
                    require(!has_layers || !overlaps, "layers", || {
                        let [one, other] = [cell, other].map(|cell| self.sheet_of(cell) + 1);
                        format!("has cells of layers {one} and {other} that overlap at the same height")
                    })?;
                    require((down, across) != (0, 0), "points", || {
                        format!(
                            "has the cells {cell} and {other} on one spot; `stack` lets pieces share a place"
                        )
                    })?;
                    if across < 0 { blockers.left.push(other) } else { blockers.right.push(other) }
                }
            }
            self.blockers.push(blockers);
        }
        Ok(())
    }
}

fn sheet_rows(plan: &Plan) -> Vec<(u8, u8)> {
    let copies = plan.own_boards.max(1);
    let heights = match &plan.form {
        Form::Layers(layers) => layers.iter().map(|layer| layer.rows).collect(),
        _ => vec![plan.rows / copies; copies.into()],
    };
    (0..).zip(heights).flat_map(|(sheet, rows)| (0..rows).map(move |row| (sheet, row))).collect()
}
