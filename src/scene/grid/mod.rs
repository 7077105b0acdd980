//! Where each cell of a board is on screen, and the reverse.

mod field;
mod picking;
#[cfg(test)]
mod tests;
mod trays;

use std::collections::BTreeSet;

pub(super) use self::field::LIFT;
use self::field::{Field, picture_outline};
pub(super) use self::trays::PADDING;
use self::trays::Tray;
use super::place::{Anchor, Place, ground_of, on_site, outline, place_of};
use super::{Canvas, Point, Rect};
use crate::level::{Look, Presentation};
use crate::model::{Board, Cell, Form, Player, Topology, ZoneShape};
use crate::room::View;

/// How a board is looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    pub factor: f32,
    /// How far the board's centre is from the middle of its room.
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
/// If the players' boards would have narrower cells than this, the one that is played on is shown larger.
const NARROWEST_SHARED_CELL: f32 = 27.0;
/// Cards keep this far from the edge of their cloth.
const CLOTH_HEM: f32 = 5.0;
pub(super) const CARD_ASPECT: f32 = 0.7;

#[derive(Clone, Debug)]
pub struct Grid {
    /// The board's cells, without the margin round them. In a game that has only zones, it is all the room.
    pub cells: Rect,
    /// With the margin: the tray, or the wooden board.
    pub plate: Rect,
    /// The room that the board and its zones have.
    pub area: Rect,
    /// The part of that which the zones beside the board leave to it.
    pub window: Rect,
    pub cell_width: f32,
    pub cell_height: f32,
    /// The zoom as far as it could be given.
    pub zoom: Zoom,
    look: Look,
    board: Board,
    /// The cells that the viewer's legal moves name. A plain board has no need of them.
    offered: BTreeSet<Cell>,
    field: Field,
    trays: Vec<Tray>,
}

impl Grid {
    pub fn fit(canvas: &Canvas, level: &Presentation, view: &View, area: Rect, zoom: Zoom) -> Self {
        let moves = if view.board.topology().is_plain() { &[][..] } else { view.offer.moves.all() };
        let offered = moves.iter().flat_map(|action| action.cells()).collect();
        Self::new(canvas, level.traits.look, &view.board, offered, area, zoom)
    }

    pub fn of_board(canvas: &Canvas, look: Look, board: &Board, area: Rect, zoom: Zoom) -> Self {
        Self::new(canvas, look, board, BTreeSet::new(), area, zoom)
    }

    /// For a thumbnail, which has no room to spare for links, nor for zones beside a board.
    pub fn miniature(canvas: &Canvas, look: Look, board: &Board, area: Rect, widest: f32) -> Self {
        let topology = board.topology();
        let Some(field) = Field::single(topology, 0) else {
            return Self::of_board(canvas, look, board, area, Zoom::default());
        };
        let is_bare = look == Look::Tiles && topology.is_plain();
        let margin = if is_bare { 0.0 } else { margin_of(look, topology).min(0.4) };
        let width = width_within(field.extent, aspect_of(canvas, look, topology), area, margin).min(widest);
        Self::unsized_in(look, board, field, area).with_cells(canvas, width, margin)
    }

    /// The width of a cell when the whole board is shown in `area`.
    pub fn fitting_width(canvas: &Canvas, look: Look, board: &Board, area: Rect, is_turned: bool) -> f32 {
        Self::arranged(canvas, look, board, BTreeSet::new(), area, Zoom { is_turned, ..Zoom::default() })
            .cell_width
    }

    fn new(
        canvas: &Canvas,
        look: Look,
        board: &Board,
        offered: BTreeSet<Cell>,
        area: Rect,
        zoom: Zoom,
    ) -> Self {
        let mut grid = Self::arranged(canvas, look, board, offered, area, zoom);
        if !grid.has_field() {
            return grid;
        }
        let factor = zoom.factor.min(WIDEST_CELL / grid.cell_width).max(1.0);
        let width = grid.cell_width * factor;
        grid.zoom = Zoom { factor, ..zoom };
        grid.with_cells(canvas, width, margin_at(look, board.topology(), width))
    }

    /// With the zones in their places, and with the width at which the board fits into the rest.
    fn arranged(
        canvas: &Canvas,
        look: Look,
        board: &Board,
        offered: BTreeSet<Cell>,
        area: Rect,
        zoom: Zoom,
    ) -> Self {
        let topology = board.topology();
        let degrees = (360 + 90 * u16::from(zoom.is_turned) - topology.seat_of(zoom.bottom)) % 360;
        let (single, aspect) = (Field::single(topology, degrees), aspect_of(canvas, look, topology));
        let room = if look == Look::Cards { area.inset(CLOTH_HEM) } else { area };
        let (trays, window) =
            trays::lay_out(topology, zoom.bottom, room, tile_aspect(canvas, look), single.is_some());
        let fitting = |field: &Field| {
            let roughly = width_within(field.extent, aspect, window, margin_of(look, topology));
            width_within(field.extent, aspect, window, margin_at(look, topology, roughly)).min(WIDEST_CELL)
        };
        let largest =
            |fields: Vec<Field>| fields.into_iter().max_by(|a, b| fitting(a).total_cmp(&fitting(b)));
        let (boards, rim) = (topology.own_boards(), margin_of(look, topology));
        let field = single.and_then(|single| {
            if boards < 2 {
                return Some(single);
            }
            let even = largest(single.side_by_side(boards, zoom.bottom, rim));
            let played_on =
                offered.iter().find_map(|&cell| topology.foot_of(cell).and(topology.owner_of(cell)));
            let large = played_on.unwrap_or(zoom.bottom.next_of(boards));
            even.filter(|even| fitting(even) >= NARROWEST_SHARED_CELL)
                .or_else(|| largest(single.around_one(boards, large, zoom.bottom, rim)))
        });
        let widest_tile = trays.iter().map(|tray| tray.tile_width).fold(1.0, f32::max);
        let cell_width = field.as_ref().map_or(widest_tile, fitting);
        let field =
            field.unwrap_or(Field { degrees, bounds: Rect::UNIT, sheets: Vec::new(), extent: (1.0, 1.0) });
        let zoom = Zoom { factor: 1.0, pan: Point::default(), ..zoom };
        let cell_height = cell_width / aspect;
        Self {
            window,
            cell_width,
            cell_height,
            zoom,
            offered,
            trays,
            ..Self::unsized_in(look, board, field, area)
        }
    }

    fn unsized_in(look: Look, board: &Board, field: Field, area: Rect) -> Self {
        Self {
            cells: area,
            plate: area,
            area,
            window: area,
            cell_width: 1.0,
            cell_height: 1.0,
            zoom: Zoom::default(),
            look,
            board: board.clone(),
            offered: BTreeSet::new(),
            field,
            trays: Vec::new(),
        }
    }

    /// `margin` is the room round the board, in cell widths.
    fn with_cells(self, canvas: &Canvas, width: f32, margin: f32) -> Self {
        let ((cols, rows), window, zoom) = (self.field.extent, self.window, self.zoom);
        let aspect = aspect_of(canvas, self.look, self.board.topology());
        let (cell_width, cell_height) = (canvas.floor(width), canvas.floor(width / aspect));
        let cells = window.centered(cols * cell_width, rows * cell_height);
        let plate = cells.inset(-margin * cell_width);
        let within = |pan: f32, spare: f32| pan.clamp(-spare.max(0.0) / 2.0, spare.max(0.0) / 2.0);
        let pan = Point::new(within(zoom.pan.x, plate.w - window.w), within(zoom.pan.y, plate.h - window.h));
        Self { cells, plate, cell_width, cell_height, zoom: Zoom { pan, ..zoom }, ..self }.moved(pan.x, pan.y)
    }

    /// This grid with `board` in it, which has the same addresses and may have fewer cells.
    pub fn with_board(&self, board: &Board) -> Self {
        Self { board: board.clone(), ..self.clone() }
    }

    /// This grid with the tiles of `board`, or one in the same area if that is of another shape.
    pub(super) fn refitted(&self, canvas: &Canvas, board: &Board) -> Self {
        if self.board.topology() == board.topology() {
            return self.with_board(board);
        }
        let whole = Zoom { factor: 1.0, pan: Point::default(), ..self.zoom };
        Self::of_board(canvas, self.look, board, self.area, whole)
    }

    pub(super) fn moved(self, right: f32, down: f32) -> Self {
        Self { cells: self.cells.moved(right, down), plate: self.plate.moved(right, down), ..self }
    }
}

/// From the board to the screen.
impl Grid {
    /// Whether there is more to draw than zones beside the board.
    pub fn has_field(&self) -> bool {
        !self.field.sheets.is_empty()
    }

    /// How wide the board and its zones are.
    pub fn used_width(&self) -> f32 {
        self.trays.iter().map(|tray| tray.rect.inset(-2.0 * PADDING)).fold(self.plate, Rect::union).w
    }

    pub(super) fn topology(&self) -> &Topology {
        self.board.topology()
    }

    /// How far the board is turned, clockwise.
    pub(super) fn degrees(&self) -> u16 {
        self.field.degrees
    }

    pub(super) fn tray(&self, row: u8) -> Option<&Tray> {
        self.trays.iter().find(|tray| tray.row == row)
    }

    /// What each player's board covers, or the one that all share.
    pub(super) fn sheets(&self) -> impl Iterator<Item = (u8, Rect)> {
        (0..self.field.sheets.len() as u8).filter_map(|sheet| Some((sheet, self.sheet(sheet)?)))
    }

    fn sheet(&self, sheet: u8) -> Option<Rect> {
        let (Rect { x, y, w, h }, cells) = (*self.field.sheets.get(usize::from(sheet))?, self.cells);
        let (across, down) = (self.cell_width, self.cell_height);
        Some(Rect::new(cells.x + x * across, cells.y + y * down, w * across, h * down))
    }

    /// The size of a cell of that board.
    pub(super) fn cell_size(&self, sheet: u8) -> (f32, f32) {
        let scale =
            self.field.sheets.get(usize::from(sheet)).map_or(0.0, |rect| rect.w / self.field.bounds.w);
        (self.cell_width * scale, self.cell_height * scale)
    }

    /// Where a position of a board is on screen. The ring outside the board is drawn close in, within the margin.
    pub(super) fn point_on(&self, sheet: u8, position: Point) -> Point {
        let (bounds, at) = (self.field.bounds, position.turned(self.field.degrees.into()));
        let ring = (self.cells.x - self.plate.x).max(0.0) / self.cell_width / 2.0;
        let (across, down) = (
            (at.x - bounds.x).clamp(-ring, bounds.w + ring),
            (at.y - bounds.y).clamp(-ring, bounds.h + ring),
        );
        let (rect, (width, height)) = (self.sheet(sheet).unwrap_or(self.cells), self.cell_size(sheet));
        Point::new(rect.x + across * width, rect.y + down * height)
    }

    /// The reverse of [`Grid::point_on`], on a board that all share.
    fn position_at(&self, point: Point) -> Point {
        let (across, down) =
            ((point.x - self.cells.x) / self.cell_width, (point.y - self.cells.y) / self.cell_height);
        Point::new(self.field.bounds.x + across, self.field.bounds.y + down)
            .turned(-f32::from(self.field.degrees))
    }

    /// What the cells of a board that turns by quarters cover.
    pub(super) fn ground_outline(&self, sheet: u8) -> Rect {
        let cells = outline(self.topology());
        Rect::spanning(self.point_on(sheet, cells.at(0.0, 0.0)), self.point_on(sheet, cells.at(1.0, 1.0)))
    }

    /// Where the board's picture would go if it were not turned about its middle.
    pub(super) fn picture_rect(&self, sheet: u8) -> Option<Rect> {
        let (picture, (width, height)) = (picture_outline(self.topology())?, self.cell_size(sheet));
        Some(Rect::around(self.point_on(sheet, picture.center()), picture.w * width, picture.h * height))
    }

    pub(super) fn place_of(&self, cell: Cell) -> Place {
        place_of(&self.board, cell)
    }

    pub(super) fn rect_at(&self, place: Place) -> Rect {
        let from = self.rect_of(place.from);
        if place.share == 0.0 { from } else { from.toward(self.rect_of(place.to), place.share) }
    }

    fn rect_of(&self, anchor: Anchor) -> Rect {
        match anchor {
            Anchor::Board { sheet, at, size, height } => {
                let (w, h) = self.cell_size(sheet);
                let middle = self.point_on(sheet, at).moved(-LIFT.x * height * w, -LIFT.y * height * h);
                Rect::around(middle, w * size, h * size)
            }
            Anchor::Beside { row, rank, count } => {
                self.tray(row).map_or(Rect::default(), |tray| tray.tile_rect(rank, count))
            }
            Anchor::Screen(point) => Rect::around(point, self.cell_width, self.cell_height),
        }
    }

    /// Where the tile on `cell` is drawn, or would be.
    pub fn rect(&self, cell: Cell) -> Rect {
        self.rect_at(self.place_of(cell))
    }

    /// As [`Grid::rect`], but all of a place that several pieces share.
    pub fn ground(&self, cell: Cell) -> Rect {
        if self.topology().zone_at(cell).is_some() {
            self.rect(cell)
        } else {
            self.rect_at(ground_of(self.topology(), cell))
        }
    }

    /// All the room of the zone that `cell` is in.
    pub(super) fn zone_rect(&self, cell: Cell) -> Rect {
        let sited = self.topology().zone_at(cell).and_then(|zone| Some((zone, zone.site?)));
        let Some((zone, site)) = sited else {
            return self.tray(cell.row).map_or(Rect::default(), |tray| tray.rect);
        };
        let tile = |rank| {
            let at = on_site(self.topology(), zone, site, rank, zone.size);
            self.rect_of(Anchor::Board { sheet: 0, at, size: 1.0, height: site.first.height.into() })
        };
        (1..if zone.shape == ZoneShape::Pile { 1 } else { zone.size }).map(tile).fold(tile(0), Rect::union)
    }

    /// The part of the screen outside which `cell` is not shown.
    pub(super) fn room_of(&self, cell: Cell) -> Rect {
        if self.tray(cell.row).is_some() || self.zoom.factor <= 1.0 { self.area } else { self.window }
    }

    /// Keeps what `draw` draws of `cell` off the zones beside a zoomed board.
    pub(super) fn clip_to(&self, canvas: &mut Canvas, cell: Cell, draw: impl FnOnce(&mut Canvas)) {
        if self.room_of(cell) == self.area { draw(canvas) } else { canvas.clipped(self.window, draw) }
    }
}

/// Zooming and panning.
impl Grid {
    /// Zoomed by `step`, keeping what is under `anchor` there.
    pub fn zoomed(&self, step: f32, anchor: Point) -> Zoom {
        let step = step.min(WIDEST_CELL / self.cell_width).max(1.0 / self.zoom.factor);
        let (center, middle) = (anchor.toward(self.cells.center(), step), self.window.center());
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
        if self.tray(cell.row).is_some() {
            return self.zoom;
        }
        let (rect, area) = (self.rect(cell).scaled(2.0), self.window);
        let right = (area.x - rect.x).max(0.0) + (area.right() - rect.right()).min(0.0);
        self.panned(right, (area.y - rect.y).max(0.0) + (area.bottom() - rect.bottom()).min(0.0))
    }
}

/// In cell widths: room for links, for coordinates, or for a frame.
fn margin_of(look: Look, topology: &Topology) -> f32 {
    match (look, topology.form()) {
        _ if topology.plan().is_some_and(|plan| plan.margin.is_some()) => 0.06,
        (_, Form::Hexagons) => 0.36,
        (Look::Tiles, Form::Squares) => 0.34,
        (Look::Stones, _) if topology.has_full_squares() => 0.68,
        _ => 0.2,
    }
}

/// Large tiles need no more room for their links than middling ones do.
fn margin_at(look: Look, topology: &Topology, cell_width: f32) -> f32 {
    let margin = margin_of(look, topology);
    if look == Look::Tiles && topology.has_full_squares() {
        margin.min(WIDEST_LINK_MARGIN / cell_width)
    } else {
        margin
    }
}

/// A piece's width over its height.
fn tile_aspect(canvas: &Canvas, look: Look) -> f32 {
    match look {
        Look::Tiles => canvas.theme.tile_aspect(),
        Look::Cards => CARD_ASPECT,
        Look::Stones | Look::Squares => 1.0,
    }
}

/// A cell's width over its height. Hexagons, edges and pictures keep their own proportions.
fn aspect_of(canvas: &Canvas, look: Look, topology: &Topology) -> f32 {
    let has_picture = topology.plan().is_some_and(|plan| plan.margin.is_some());
    if has_picture || matches!(topology.form(), Form::Hexagons | Form::Edges) {
        1.0
    } else {
        tile_aspect(canvas, look)
    }
}

fn width_within((cols, rows): (f32, f32), aspect: f32, area: Rect, margin: f32) -> f32 {
    (area.w / (cols + 2.0 * margin)).min(area.h / (rows / aspect + 2.0 * margin)).max(0.1)
}
