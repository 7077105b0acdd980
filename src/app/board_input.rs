//! Pointing at a board, by mouse or keyboard, and zooming and panning it.

use super::input::{KeyCode, MouseButton};
use super::ui::{Button, Ui};
use crate::rules::{Cell, Level, State};
use crate::scene::{Grid, Icon, Point, Pointers, Rect, Zoom};

const ZOOM_STEP: f32 = 1.25;
/// Boards with cells narrower than this get zoom buttons.
const CRAMPED: f32 = 27.0;

pub enum Touch {
    /// A click, Enter or Space.
    Choose(Cell),
    /// A right click, or K.
    Inspect(Option<Cell>),
}

#[derive(Default)]
pub struct BoardInput {
    zoom: Zoom,
    cursor: Option<Cell>,
    /// Where a drag of the board was last seen.
    grabbed: Option<Point>,
    /// Cells to bring into view.
    wanted: Vec<Cell>,
}

impl BoardInput {
    /// The wheel or + and - zoom; any drag that does not start as a move pans.
    pub fn grid(&mut self, ui: &mut Ui, level: &Level, state: &State, area: Rect) -> Grid {
        let grid = Grid::fit(&ui.canvas, level, state, area, self.zoom);
        let anchor = ui.pointer().filter(|&pointer| area.contains(pointer) && !ui.by_keyboard());
        let turn = if anchor.is_some() { ui.wheel() } else { 0.0 } + f32::from(ui.typed("+="))
            - f32::from(ui.typed("-"));
        self.zoom = grid.zoom;
        if ui.typed("0") {
            self.zoom = Zoom::default();
        } else if turn != 0.0 {
            let cursor = self.cursor.map(|cursor| grid.rect(cursor).center());
            self.zoom = grid.zoomed(ZOOM_STEP.powf(turn), anchor.or(cursor).unwrap_or(area.center()));
        } else if let Some(pointer) = ui.pointer() {
            let dragging = ui.is_down(MouseButton::Right)
                || ui.is_down(MouseButton::Middle)
                || self.holds_nothing(ui, state, &grid);
            if let Some(last) =
                std::mem::replace(&mut self.grabbed, dragging.then_some(pointer)).filter(|_| dragging)
            {
                self.zoom = grid.panned(pointer.x - last.x, pointer.y - last.y);
            }
        }
        let (wanted, fit) =
            (std::mem::take(&mut self.wanted), |zoom| Grid::fit(&ui.canvas, level, state, area, zoom));
        self.zoom = wanted.iter().fold(self.zoom, |zoom, &cell| fit(zoom).showing(cell));
        if !wanted.iter().all(|&cell| area.contains(fit(self.zoom).rect(cell).center())) {
            self.zoom = Zoom::default();
        }
        fit(self.zoom)
    }

    /// Pans to these cells, or zooms out if they lie too far apart.
    pub fn reveal(&mut self, cells: Vec<Cell>) {
        self.wanted = cells;
    }

    fn holds_nothing(&self, ui: &Ui, state: &State, grid: &Grid) -> bool {
        let is_idle = |pointer| {
            grid.cell_at(pointer).is_none_or(|cell| state.turn.is_none() && state.board.tile(cell).is_none())
        };
        ui.is_down(MouseButton::Left)
            && ui.is_over(grid.area)
            && (self.grabbed.is_some() || ui.pointer().is_some_and(is_idle))
    }

    /// Where [`BoardInput::zoom_buttons`] go, if this board has them.
    fn zoom_corner(grid: &Grid) -> Option<Rect> {
        let corner = Rect::new(grid.area.right() - 36.0, grid.area.bottom() - 78.0, 36.0, 78.0);
        let is_free = grid.plate.intersection(corner).is_none();
        (grid.zoom.factor > 1.0 || grid.cell_width < CRAMPED && is_free).then_some(corner)
    }

    pub fn zoom_buttons(&mut self, ui: &mut Ui, grid: &Grid) {
        let buttons = [
            ("button.zoom_in", Icon::ZoomIn, ZOOM_STEP),
            ("button.zoom_out", Icon::ZoomOut, 1.0 / ZOOM_STEP),
        ];
        for (rect, (key, icon, step)) in
            Self::zoom_corner(grid).iter().flat_map(|corner| corner.table(2, 1, 6.0)).zip(buttons)
        {
            if ui.button(rect, Button::icon(key, icon)) {
                self.zoom = grid.zoomed(step, grid.area.center());
            }
        }
    }

    /// A click counts when the button goes down. `covered` is whatever lies over the board.
    pub fn touch(
        &mut self,
        ui: &mut Ui,
        state: &State,
        grid: &Grid,
        covered: Option<Rect>,
        pointers: &mut Pointers,
    ) -> Option<Touch> {
        let hidden = [covered, Self::zoom_corner(grid)].into_iter().flatten().any(|rect| ui.is_over(rect));
        let under_pointer = ui.pointer().filter(|_| !hidden).and_then(|pointer| grid.cell_at(pointer));
        let clicked = under_pointer.filter(|_| ui.pressed(MouseButton::Left, grid.area).is_some());
        let inspected = ui.pressed(MouseButton::Right, grid.area).is_some();
        let response =
            ui.widget("board", grid.cells.intersection(grid.area).unwrap_or(grid.area), covered.is_none());
        if clicked.is_some() {
            ui.focus_last();
        }

        let middle = Cell::new(state.board.rows().div_ceil(2), state.board.cols().div_ceil(2));
        let mut cursor =
            clicked.or(self.cursor).filter(|&cell| state.board.get(cell).is_some()).unwrap_or(middle);
        if response.focused {
            let (down, right) = (ui.axis(KeyCode::Up, KeyCode::Down), ui.axis(KeyCode::Left, KeyCode::Right));
            if (down, right) != (0, 0) {
                let wrap =
                    |at: u8, by: i32, count: u8| (i32::from(at) - 1 + by).rem_euclid(count.into()) as u8 + 1;
                cursor = Cell::new(
                    wrap(cursor.row, down, state.board.rows()),
                    wrap(cursor.col, right, state.board.cols()),
                );
                self.zoom = grid.showing(cursor);
            }
        }
        self.cursor = Some(cursor);
        pointers.cursor = (response.focused && ui.by_keyboard()).then_some(cursor);
        pointers.hover = if ui.by_keyboard() { pointers.cursor } else { under_pointer };

        if inspected || ui.typed("k") {
            return Some(Touch::Inspect(if inspected { under_pointer } else { pointers.hover }));
        }
        clicked.or((response.activated && ui.by_keyboard()).then_some(cursor)).map(Touch::Choose)
    }
}
