//! Where each cell of a board is on screen, and the reverse.

use super::{Canvas, Point, Rect};
use crate::rules::{Cell, State};

/// A closer look at a large board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    pub factor: f32,
    /// How far the board's centre is from the middle of its area.
    pub pan: Point,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { factor: 1.0, pan: Point::default() }
    }
}

/// Cells are never wider than this, in layout units.
const WIDEST_CELL: f32 = 88.0;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The cells, without the margin round them.
    pub cells: Rect,
    /// With the margin: the tray, or the wooden board.
    pub plate: Rect,
    /// The room that the board has.
    pub area: Rect,
    pub cell_width: f32,
    pub cell_height: f32,
    /// The zoom as far as it could be given.
    pub zoom: Zoom,
    rows: u8,
    cols: u8,
}

impl Grid {
    pub fn fit(canvas: &Canvas, state: &State, area: Rect, zoom: Zoom) -> Self {
        let (rows, cols) = (f32::from(state.board.rows()), f32::from(state.board.cols()));
        let (aspect, margin) =
            if state.turn.is_some() { (1.0, 0.62) } else { (canvas.theme.tile_aspect(), 0.46) };
        let fitting =
            (area.w / (cols + 2.0 * margin)).min(area.h / (rows / aspect + 2.0 * margin)).min(WIDEST_CELL);
        let factor = zoom.factor.min(WIDEST_CELL / fitting).max(1.0);
        let (cell_width, cell_height) =
            (canvas.floor(fitting * factor), canvas.floor(fitting * factor / aspect));
        let cells = area.centered(cols * cell_width, rows * cell_height);
        let plate = cells.inset(-margin * cell_width);
        let within = |pan: f32, spare: f32| pan.clamp(-spare.max(0.0) / 2.0, spare.max(0.0) / 2.0);
        let pan = Point::new(within(zoom.pan.x, plate.w - area.w), within(zoom.pan.y, plate.h - area.h));
        Self {
            cells: cells.moved(pan.x, pan.y),
            plate: plate.moved(pan.x, pan.y),
            area,
            cell_width,
            cell_height,
            zoom: Zoom { factor, pan },
            rows: state.board.rows(),
            cols: state.board.cols(),
        }
    }

    /// `place` is a column and a row, which need not be whole. The ring outside the board is drawn
    /// close in, within the margin.
    pub fn point(&self, place: Point) -> Point {
        let along = |at: f32, count: u8| (at - 0.5).clamp(-0.22, f32::from(count) + 0.22);
        let (across, down) = (along(place.x, self.cols), along(place.y, self.rows));
        Point::new(self.cells.x + across * self.cell_width, self.cells.y + down * self.cell_height)
    }

    pub fn rect_at(&self, place: Point) -> Rect {
        Rect::around(self.point(place), self.cell_width, self.cell_height)
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        self.rect_at(place_of(cell))
    }

    /// On a Gomoku board this is the nearest intersection.
    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let index = |offset: f32, size: f32, count: u8| ((offset / size) as u8).min(count - 1) + 1;
        (self.cells.contains(point) && self.area.contains(point)).then(|| {
            let row = index(point.y - self.cells.y, self.cell_height, self.rows);
            Cell::new(row, index(point.x - self.cells.x, self.cell_width, self.cols))
        })
    }

    /// Zoomed by `step`, keeping what is under `anchor` there.
    pub fn zoomed(&self, step: f32, anchor: Point) -> Zoom {
        let step = step.min(WIDEST_CELL / self.cell_width).max(1.0 / self.zoom.factor);
        let (center, middle) = (anchor.toward(self.cells.center(), step), self.area.center());
        Zoom { factor: self.zoom.factor * step, pan: Point::new(center.x - middle.x, center.y - middle.y) }
    }

    pub fn panned(&self, right: f32, down: f32) -> Zoom {
        Zoom { pan: self.zoom.pan.moved(right, down), ..self.zoom }
    }

    /// Panned no further than it takes to bring `cell` into view.
    pub fn showing(&self, cell: Cell) -> Zoom {
        let (rect, area) = (self.rect(cell).scaled(2.0), self.area);
        let right = (area.x - rect.x).max(0.0) + (area.right() - rect.right()).min(0.0);
        self.panned(right, (area.y - rect.y).max(0.0) + (area.bottom() - rect.bottom()).min(0.0))
    }
}

pub(super) fn place_of(cell: Cell) -> Point {
    Point::new(cell.col.into(), cell.row.into())
}
