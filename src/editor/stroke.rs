//! One press, drag and release of a painting tool.

use super::drawing::Drawing;
use crate::model::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pencil,
    Rectangle,
    Fill,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mirror {
    pub left_right: bool,
    pub top_bottom: bool,
}

impl Mirror {
    /// Off, left and right, top and bottom, both, and off again.
    pub fn next(self) -> Self {
        Self { left_right: !self.left_right, top_bottom: self.top_bottom != self.left_right }
    }

    /// `cell` and its reflections, some of which may be the same.
    fn images(self, cell: Cell, drawing: &Drawing) -> Vec<Cell> {
        let (lattice, size) = (drawing.lattice(), drawing.size());
        let mut images = vec![cell];
        images.extend(lattice.left_to_right(cell, size).filter(|_| self.left_right));
        if self.top_bottom {
            images.extend(images.clone().into_iter().filter_map(|image| lattice.top_to_bottom(image, size)));
        }
        images
    }
}

pub struct Stroke {
    tool: Tool,
    symbol: String,
    mirror: Mirror,
    /// Every cell that it has passed over, with no gaps. It is never empty.
    trail: Vec<Cell>,
}

impl Stroke {
    pub fn begin(tool: Tool, symbol: String, mirror: Mirror, cell: Cell) -> Self {
        Self { tool, symbol, mirror, trail: vec![cell] }
    }

    /// A quick drag skips cells, so those on the way are filled in.
    pub fn reach(&mut self, to: Cell) {
        let from = self.end();
        let steps = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col));
        for step in 1..=steps {
            let share = f32::from(step) / f32::from(steps);
            let between =
                |from: u8, to: u8| (f32::from(from) * (1.0 - share) + f32::from(to) * share).round();
            self.trail.push(Cell::new(between(from.row, to.row) as u8, between(from.col, to.col) as u8));
        }
    }

    pub fn is_on_one_cell(&self) -> bool {
        self.trail.len() == 1
    }

    /// How `drawing` looks while the stroke is under way.
    pub fn over(&self, drawing: &Drawing) -> Drawing {
        self.painted(drawing, &self.symbol)
    }

    /// The result. A tap of the pencil on what it would paint rubs that out.
    pub fn finish(self, drawing: &Drawing) -> Drawing {
        let is_tap = self.tool == Tool::Pencil && self.is_on_one_cell();
        let rubs_out = is_tap && drawing.get(self.end()) == Some(&self.symbol);
        self.painted(drawing, if rubs_out { drawing.blank() } else { &self.symbol })
    }

    fn end(&self) -> Cell {
        self.trail[self.trail.len() - 1]
    }

    fn painted(&self, drawing: &Drawing, symbol: &str) -> Drawing {
        let mut painted = drawing.clone();
        for cell in self.cells(drawing) {
            for image in self.mirror.images(cell, drawing) {
                painted.set(image, symbol);
            }
        }
        painted
    }

    fn cells(&self, drawing: &Drawing) -> Vec<Cell> {
        let (start, end) = (self.trail[0], self.end());
        match self.tool {
            Tool::Pencil => self.trail.clone(),
            Tool::Rectangle => {
                let rows = start.row.min(end.row)..=start.row.max(end.row);
                let cols = start.col.min(end.col)..=start.col.max(end.col);
                let cells = drawing.cells().map(|(cell, _)| cell);
                cells.filter(|cell| rows.contains(&cell.row) && cols.contains(&cell.col)).collect()
            }
            Tool::Fill => Vec::from_iter(drawing.region(start, |symbol| symbol == drawing.get(start))),
        }
    }
}
