//! Where each cell of a board is on screen, and the reverse.

use super::{Canvas, Point, Rect};
use crate::level::{Look, Presentation};
use crate::model::{Board, Cell, Direction, Player, Topology, Way};
use crate::room::View;

/// A closer look at a large board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    pub factor: f32,
    /// How far the board's centre is from the middle of its area.
    pub pan: Point,
    /// Whether the board is turned a quarter clockwise, as suits a wide one on an upright screen.
    pub is_turned: bool,
    /// Whose side of the board, and whose zones, are at the bottom.
    pub bottom: Player,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { factor: 1.0, pan: Point::default(), is_turned: false, bottom: Player::FIRST }
    }
}

/// Cells are never wider than this, in layout units.
const WIDEST_CELL: f32 = 112.0;
const WIDEST_LINK_MARGIN: f32 = 18.0;

#[derive(Clone, Debug)]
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
    look: Look,
    topology: Topology,
}

impl Grid {
    pub fn fit(canvas: &Canvas, level: &Presentation, view: &View, area: Rect, zoom: Zoom) -> Self {
        Self::of_board(canvas, level.traits.look, &view.board, area, zoom)
    }

    pub fn of_board(canvas: &Canvas, look: Look, board: &Board, area: Rect, zoom: Zoom) -> Self {
        let fitting = Self::fitting_width(canvas, look, board, area, zoom.is_turned);
        let factor = zoom.factor.min(WIDEST_CELL / fitting).max(1.0);
        let size = CellSize { width: fitting * factor, margin: margin_at(look, fitting * factor) };
        Self::with_cells(canvas, look, board, area, size, Zoom { factor, ..zoom })
    }

    /// For a thumbnail, which has no room to spare for links.
    pub(super) fn miniature(canvas: &Canvas, look: Look, board: &Board, area: Rect, widest: f32) -> Self {
        let margin = if look == Look::Tiles { 0.0 } else { margin_of(look).min(0.4) };
        let width = width_within(canvas, look, board.topology().extent(), area, margin).min(widest);
        Self::with_cells(canvas, look, board, area, CellSize { width, margin }, Zoom::default())
    }

    /// The width of a cell when the whole board is shown in `area`.
    pub fn fitting_width(canvas: &Canvas, look: Look, board: &Board, area: Rect, is_turned: bool) -> f32 {
        let extent = extent(board.topology(), is_turned);
        let roughly = width_within(canvas, look, extent, area, margin_of(look));
        width_within(canvas, look, extent, area, margin_at(look, roughly)).min(WIDEST_CELL)
    }

    /// This grid, or one in the same area if `board` is of another size.
    pub(super) fn refitted(&self, canvas: &Canvas, board: &Board) -> Self {
        if self.topology == *board.topology() {
            return self.clone();
        }
        Self::of_board(
            canvas,
            self.look,
            board,
            self.area,
            Zoom { is_turned: self.zoom.is_turned, ..Zoom::default() },
        )
    }

    pub(super) fn moved(self, right: f32, down: f32) -> Self {
        Self { cells: self.cells.moved(right, down), plate: self.plate.moved(right, down), ..self }
    }

    fn with_cells(
        canvas: &Canvas,
        look: Look,
        board: &Board,
        area: Rect,
        size: CellSize,
        zoom: Zoom,
    ) -> Self {
        let (cols, rows) = extent(board.topology(), zoom.is_turned);
        let (cell_width, cell_height) =
            (canvas.floor(size.width), canvas.floor(size.width / aspect_of(canvas, look)));
        let cells = area.centered(cols * cell_width, rows * cell_height);
        let plate = cells.inset(-size.margin * cell_width);
        let within = |pan: f32, spare: f32| pan.clamp(-spare.max(0.0) / 2.0, spare.max(0.0) / 2.0);
        let pan = Point::new(within(zoom.pan.x, plate.w - area.w), within(zoom.pan.y, plate.h - area.h));
        Self {
            cells: cells.moved(pan.x, pan.y),
            plate: plate.moved(pan.x, pan.y),
            area,
            cell_width,
            cell_height,
            zoom: Zoom { pan, ..zoom },
            look,
            topology: board.topology().clone(),
        }
    }

    pub fn place_of(&self, cell: Cell) -> Point {
        self.topology.place_of(cell).into()
    }

    /// Where a place of the board is on screen. The ring outside the board is drawn close in, within the margin.
    pub fn point(&self, place: Point) -> Point {
        let (cols, rows) = extent(&self.topology, self.zoom.is_turned);
        let place = if self.zoom.is_turned { Point::new(cols + 1.0 - place.y, place.x) } else { place };
        let ring = (self.cells.x - self.plate.x).max(0.0) / self.cell_width / 2.0;
        let along = |at: f32, count: f32| (at - 0.5).clamp(-ring, count + ring);
        let (across, down) = (along(place.x, cols), along(place.y, rows));
        Point::new(self.cells.x + across * self.cell_width, self.cells.y + down * self.cell_height)
    }

    /// The reverse of [`Grid::point`].
    pub(super) fn place_at(&self, point: Point) -> Point {
        let across = (point.x - self.cells.x) / self.cell_width + 0.5;
        let down = (point.y - self.cells.y) / self.cell_height + 0.5;
        let (cols, _) = extent(&self.topology, self.zoom.is_turned);
        if self.zoom.is_turned { Point::new(down, cols + 1.0 - across) } else { Point::new(across, down) }
    }

    pub fn rect_at(&self, place: Point) -> Rect {
        Rect::around(self.point(place), self.cell_width, self.cell_height)
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        self.rect_at(self.place_of(cell))
    }

    /// On a board of stones this is the nearest intersection.
    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let Point { x, y } = self.place_at(point);
        (self.cells.contains(point) && self.area.contains(point)).then(|| self.topology.cell_at((x, y)))
    }

    /// The way across the board that a direction on screen leads.
    pub fn way_of(&self, direction: Direction) -> Way {
        let (down, right) = direction.step();
        if self.zoom.is_turned { (-right, down) } else { (down, right) }
    }

    /// Zoomed by `step`, keeping what is under `anchor` there.
    pub fn zoomed(&self, step: f32, anchor: Point) -> Zoom {
        let step = step.min(WIDEST_CELL / self.cell_width).max(1.0 / self.zoom.factor);
        let (center, middle) = (anchor.toward(self.cells.center(), step), self.area.center());
        Zoom {
            factor: self.zoom.factor * step,
            pan: Point::new(center.x - middle.x, center.y - middle.y),
            ..self.zoom
        }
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

struct CellSize {
    width: f32,
    /// Round the board, in cell widths.
    margin: f32,
}

/// In cell widths: room for links, for coordinates, or for a frame.
fn margin_of(look: Look) -> f32 {
    match look {
        Look::Tiles => 0.34,
        Look::Stones => 0.68,
        Look::Squares | Look::Cards => 0.2,
    }
}

/// Large tiles need no more room for their links than middling ones do.
fn margin_at(look: Look, cell_width: f32) -> f32 {
    if look == Look::Tiles { margin_of(look).min(WIDEST_LINK_MARGIN / cell_width) } else { margin_of(look) }
}

/// A cell's width over its height.
fn aspect_of(canvas: &Canvas, look: Look) -> f32 {
    if look == Look::Tiles { canvas.theme.tile_aspect() } else { 1.0 }
}

fn width_within(canvas: &Canvas, look: Look, (cols, rows): (f32, f32), area: Rect, margin: f32) -> f32 {
    let across = cols + 2.0 * margin;
    let down = rows / aspect_of(canvas, look) + 2.0 * margin;
    (area.w / across).min(area.h / down).max(0.1)
}

/// Where a cell of `board` is, as its topology has it.
pub(super) fn place_of(board: &Board, cell: Cell) -> Point {
    board.topology().place_of(cell).into()
}

/// How many cells wide and high a board is on screen.
fn extent(topology: &Topology, is_turned: bool) -> (f32, f32) {
    let (across, down) = topology.extent();
    if is_turned { (down, across) } else { (across, down) }
}
