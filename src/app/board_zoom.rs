//! Zooming, panning and turning a board.

use super::input::{Input, MouseButton};
use super::ui::{Button, Ui};
use crate::level::{Gestures, Look, Presentation};
use crate::model::{Board, Cell, Player, Topology};
use crate::room::View;
use crate::scene::{Canvas, Grid, Icon, Point, Rect, Zoom};

const ZOOM_STEP: f32 = 1.25;
/// Boards with cells narrower than this get zoom buttons.
const CRAMPED: f32 = 27.0;
/// A board of pairs may be turned if its cells are narrower than this, and grow by this factor.
const SMALL: f32 = 34.0;
const WORTH_TURNING: f32 = 1.05;
const BUTTON_SIZE: f32 = 44.0;

#[derive(Default)]
pub struct BoardZoom {
    zoom: Zoom,
    /// Where a drag of the board was last seen.
    grabbed: Option<Point>,
    /// Cells to bring into view.
    wanted: Vec<Cell>,
    /// Whether this board would be larger on its side.
    pub can_turn: bool,
    /// Whether tiles fell as the board of this size was dealt.
    began_with_gravity: Option<(Topology, bool)>,
}

impl BoardZoom {
    /// The wheel, a pinch, or + and - zoom. A drag with the right or middle button pans, and so does
    /// one with the left if `left_pans`.
    ///
    /// A board that can be turned is if `turns` says so, or else unless its tiles fall: the level's words
    /// say which way they do.
    pub fn grid(
        &mut self,
        ui: &mut Ui,
        level: &Presentation,
        view: &View,
        area: Rect,
        left_pans: bool,
        turns: Option<bool>,
    ) -> Grid {
        let (look, topology) = (level.traits.look, view.board.topology());
        let [upright, turned] = [false, true]
            .map(|is_turned| Grid::fitting_width(&ui.canvas, look, &view.board, area, is_turned));
        self.can_turn = level.traits.gestures == Gestures::Pairs
            && ui.is_narrow()
            && upright < SMALL
            && turned >= upright * WORTH_TURNING;
        self.began_with_gravity.take_if(|(dealt, _)| dealt != topology);
        let &mut (_, has_gravity) =
            self.began_with_gravity.get_or_insert_with(|| (topology.clone(), !view.falls.is_empty()));
        let is_turned = self.can_turn && turns.unwrap_or(!has_gravity);
        if is_turned != self.zoom.is_turned {
            self.zoom = Zoom { is_turned, bottom: self.zoom.bottom, ..Zoom::default() };
        }
        self.steer(ui, area, left_pans, |canvas, zoom| Grid::fit(canvas, level, view, area, zoom))
    }

    /// Puts that player's side of the board at the bottom.
    pub fn face(&mut self, bottom: Player) {
        if bottom != self.zoom.bottom {
            self.zoom = Zoom { bottom, is_turned: self.zoom.is_turned, ..Zoom::default() };
        }
    }

    pub fn is_turned(&self) -> bool {
        self.zoom.is_turned
    }

    /// As [`BoardZoom::grid`], for a board with no game.
    pub fn grid_of(&mut self, ui: &mut Ui, look: Look, board: &Board, area: Rect, left_pans: bool) -> Grid {
        self.steer(ui, area, left_pans, |canvas, zoom| Grid::of_board(canvas, look, board, area, zoom))
    }

    /// Follows the input, and returns the grid that `fit` makes for the zoom that comes of it.
    fn steer(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        left_pans: bool,
        fit: impl Fn(&Canvas, Zoom) -> Grid,
    ) -> Grid {
        let grid = fit(&ui.canvas, self.zoom);
        let anchor = ui.pointer().filter(|&pointer| area.contains(pointer) && !ui.by_keyboard());
        let wheel = if anchor.is_some() { ui.wheel() } else { 0.0 };
        let turn = wheel + f32::from(ui.typed("+=")) - f32::from(ui.typed("-"));
        let is_dragging = ui.is_down(MouseButton::Right)
            || ui.is_down(MouseButton::Middle)
            || ui.is_down(MouseButton::Left) && left_pans;
        let pointer = if self.grabbed.is_some() { ui.pointer() } else { anchor }.filter(|_| is_dragging);

        let whole = Zoom { factor: 1.0, pan: Point::default(), ..grid.zoom };
        self.zoom = grid.zoom;
        if ui.typed("0") {
            self.zoom = whole;
        } else if turn != 0.0 {
            self.zoom = grid.zoomed(ZOOM_STEP.powf(turn), anchor.unwrap_or(area.center()));
        } else if let Some((center, shift, scale)) = pinch(ui) {
            let zoom = grid.zoomed(scale, center);
            self.zoom = Zoom { pan: zoom.pan.moved(shift.x, shift.y), ..zoom };
        } else if let (Some(last), Some(pointer)) = (self.grabbed, pointer) {
            self.zoom = grid.panned(pointer.x - last.x, pointer.y - last.y);
        }
        self.grabbed = pointer;

        let fit = |zoom| fit(&ui.canvas, zoom);
        let wanted = std::mem::take(&mut self.wanted);
        for &cell in &wanted {
            self.zoom = fit(self.zoom).showing(cell);
        }
        if !wanted.iter().all(|&cell| area.contains(fit(self.zoom).rect(cell).center())) {
            self.zoom = whole;
        }
        fit(self.zoom)
    }

    /// Pans to these cells, or zooms out if they lie too far apart.
    pub fn reveal(&mut self, cells: Vec<Cell>) {
        self.wanted = cells;
    }

    /// Where the zoom buttons go, if this board has them. They cover no tile of a whole board.
    pub fn corner(grid: &Grid) -> Option<Rect> {
        let (right, bottom, long) = (grid.window.right(), grid.window.bottom(), 2.0 * BUTTON_SIZE + 6.0);
        let upright = Rect::new(right - BUTTON_SIZE, bottom - long, BUTTON_SIZE, long);
        let flat = Rect::new(right - long, bottom - BUTTON_SIZE, long, BUTTON_SIZE);
        let corners = if grid.window.w > grid.window.h { [upright, flat] } else { [flat, upright] };
        if grid.zoom.factor > 1.0 {
            return Some(corners[0]);
        }
        corners
            .into_iter()
            .find(|&corner| grid.cell_width < CRAMPED && grid.cells.intersection(corner).is_none())
    }

    pub fn show_buttons(&mut self, ui: &mut Ui, grid: &Grid) {
        let Some(corner) = Self::corner(grid) else { return };
        let slots = if corner.h > corner.w { corner.table(2, 1, 6.0) } else { corner.table(1, 2, 6.0) };
        if ui.button(slots[0], Button::icon("button.zoom_in", Icon::ZoomIn)) {
            self.zoom = grid.zoomed(ZOOM_STEP, grid.area.center());
        }
        if ui.button(slots[1], Button::icon("button.zoom_out", Icon::ZoomOut)) {
            self.zoom = grid.zoomed(1.0 / ZOOM_STEP, grid.area.center());
        }
    }
}

/// The middle of a pinch and how far that moved, in layout units, and how much the fingers spread.
fn pinch(ui: &mut Ui) -> Option<(Point, Point, f32)> {
    let pixels = ui.canvas.scale();
    let in_units = |point: Point| Point::new(point.x / pixels, point.y / pixels);
    ui.take(|input| match input {
        Input::Pinch { center, shift, scale } => Some((in_units(center), in_units(shift), scale)),
        _ => None,
    })
}
