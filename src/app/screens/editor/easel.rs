//! The board that is being painted, and the brush in the author's hand.

use super::command::Command;
use crate::app::board_zoom::BoardZoom;
use crate::app::input::{KeyCode, MouseButton};
use crate::app::ui::{Control, Response, Ui};
use crate::editor::{Brush, Document, Drawing, Flaw, Mirror, MockUp, Palette, Stroke, Tool, flaws};
use crate::level::Look;
use crate::model::{Board, Cell};
use crate::scene::{BoardStyle, Color, Grid, Icon, Point, Rect, draw_sample, draw_still};

pub struct Easel {
    pub palette: Palette,
    /// An index into the palette's brushes.
    pub brush: usize,
    /// Of the fixed tiles that are painted.
    pub kind: u8,
    pub tool: Tool,
    pub mirror: Mirror,
    /// Of the drawing as it was last shown.
    pub flaws: Vec<(Cell, Flaw)>,
    style: BoardStyle,
    /// A board that the script makes, which can only be looked at.
    computed: Option<Board>,
    stroke: Option<(Stroke, Hand)>,
    cursor: Cell,
    zoom: BoardZoom,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hand {
    Pointer,
    Keyboard,
}

/// The drawing that is being painted, as it lies on the screen.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    drawing: &'a Drawing,
    mock_up: &'a MockUp,
    grid: &'a Grid,
}

impl Sheet<'_> {
    fn rect(self, cell: Cell) -> Rect {
        self.grid.rect(self.mock_up.cell(cell))
    }

    fn nearest(self, point: Point) -> Option<Cell> {
        let measured = self.drawing.cells().map(|(cell, _)| (cell, self.rect(cell).center().distance(point)));
        measured.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(cell, _)| cell)
    }

    /// Beside the slant of hexagons, or beside a small layer, there is none.
    fn cell_at(self, point: Point) -> Option<Cell> {
        self.nearest(point).filter(|&cell| self.rect(cell).scaled(1.2).contains(point))
    }
}

impl Easel {
    pub fn new(document: &Document) -> Self {
        let mut easel = Self {
            palette: Palette::of(document),
            brush: 0,
            kind: 1,
            tool: Tool::Pencil,
            mirror: Mirror::default(),
            flaws: Vec::new(),
            style: document.game().usual_look().into(),
            computed: None,
            stroke: None,
            cursor: Cell::new(1, 1),
            zoom: BoardZoom::default(),
        };
        easel.follow(document);
        easel
    }

    /// After each edit.
    pub fn follow(&mut self, document: &Document) {
        let fresh = Palette::of(document);
        // A special symbol keeps its brush when its last cell is erased.
        let old = std::mem::replace(&mut self.palette, fresh).brushes;
        if old.len() > self.palette.brushes.len() {
            self.palette.brushes = old;
        }
        if let Ok(level) = document.level() {
            self.style = (&level.presentation).into();
        }
        self.computed =
            document.level().ok().filter(|_| !document.is_paintable()).map(|level| level.sketch());
        self.flaws = flaws(document, document.drawing());
        let (rows, cols) = document.drawing().size();
        self.cursor = Cell::new(self.cursor.row.min(rows), self.cursor.col.min(cols));
    }

    /// Escape gives up a stroke, before it would leave the screen.
    pub fn notice_escape(&mut self, ui: &mut Ui) {
        if self.stroke.is_some() && ui.key(KeyCode::Escape) {
            self.stroke = None;
        }
    }

    /// What a symbol paints, for a button.
    pub fn draw_symbol(&self, ui: &mut Ui, symbol: &str, area: Rect) {
        draw_sample(&mut ui.canvas, &self.palette.board(&Drawing::filled(1, 1, symbol)), &self.style, area);
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document, area: Rect) -> Option<Command> {
        let drawing = self.stroke.as_ref().map(|(stroke, _)| stroke.over(document.drawing()));
        let drawing = drawing.as_ref().unwrap_or(document.drawing());
        let mock_up = MockUp::of(document, &self.palette, drawing);
        let (board, frame) =
            self.computed.as_ref().map_or((&mock_up.board, &mock_up.frame), |board| (board, board));
        let grid = self.zoom.grid_of(ui, self.style.look, frame, area, false);
        let outer = ui.canvas.begin_clip(area.inset(-3.0));
        let mut command = None;
        draw_still(&mut ui.canvas, board, &self.style, &grid.with_board(board));
        if document.is_paintable() {
            self.flaws = flaws(document, drawing);
            let sheet = Sheet { drawing, mock_up: &mock_up, grid: &grid };
            self.draw_guides(ui, sheet);
            let control = Control::surface(ui.text("spoken.easel"));
            let response = ui.widget("board", grid.cells.intersection(area).unwrap_or(area), true, control);
            self.draw_cursor(ui, response, sheet);
            let finished = self.follow_pointer(ui, sheet).or_else(|| self.follow_keys(ui, response, sheet));
            command = finished.map(|stroke| Command::Draw(stroke.finish(document.drawing())));
        }
        ui.canvas.end_clip(outer);
        self.zoom.show_buttons(ui, &grid);
        command
    }

    /// What a symbol of the drawing is called: as its brush is, or its tile, or else as it is written.
    pub fn name_of(&self, ui: &Ui, symbol: &str) -> String {
        let key = self.palette.brushes.iter().find_map(|brush| match brush {
            Brush::Symbol(own, key) if own == symbol => *key,
            _ => None,
        });
        match (key, symbol.parse()) {
            (Some("editor.erase"), _) => ui.text("spoken.empty"),
            (Some(key), _) => ui.text(key),
            (None, Ok(kind)) if self.style.look == Look::Tiles => {
                ui.canvas.theme.tile_name(kind, ui.canvas.language)
            }
            _ => symbol.into(),
        }
    }

    fn begin(&mut self, cell: Cell, hand: Hand) {
        let symbol = self.palette.brushes[self.brush].symbol(self.kind);
        self.stroke = Some((Stroke::begin(self.tool, symbol, self.mirror, cell), hand));
    }

    /// Returns a stroke that has just ended.
    fn follow_pointer(&mut self, ui: &mut Ui, sheet: Sheet) -> Option<Stroke> {
        let (grid, cells) = (sheet.grid, sheet.grid.cells.intersection(sheet.grid.area)?);
        let nearest = |point: Point| sheet.nearest(Rect::around(point, 2.0, 2.0).kept_within(cells).center());
        let is_on_zoom_buttons = BoardZoom::corner(grid).is_some_and(|corner| ui.is_over(corner));
        if !is_on_zoom_buttons
            && let Some(cell) = ui.pressed(MouseButton::Left, cells).and_then(|at| sheet.cell_at(at))
        {
            ui.focus_last();
            self.begin(cell, Hand::Pointer);
        }
        let Some((stroke, Hand::Pointer)) = &mut self.stroke else { return None };
        if let Some(cell) = ui.pointer().and_then(nearest) {
            stroke.reach(cell);
            self.cursor = cell;
        }
        if ui.is_down(MouseButton::Left) {
            return None;
        }
        // The first finger of a pinch paints nothing.
        let (stroke, _) = self.stroke.take()?;
        (ui.pointer().is_some() || !stroke.is_on_one_cell()).then_some(stroke)
    }

    fn follow_keys(&mut self, ui: &mut Ui, response: Response, sheet: Sheet) -> Option<Stroke> {
        if !response.focused {
            self.stroke.take_if(|(_, hand)| *hand == Hand::Keyboard);
            return None;
        }
        let arrows =
            [(KeyCode::Up, -1, 0), (KeyCode::Down, 1, 0), (KeyCode::Left, 0, -1), (KeyCode::Right, 0, 1)];
        for (key, down, right) in arrows {
            // At the edge the key is left to move the focus off the board.
            let next = self.cursor.offset(down, right).filter(|&next| sheet.drawing.get(next).is_some());
            if (next.is_some() || self.stroke.is_some()) && ui.key(key) {
                self.cursor = next.unwrap_or(self.cursor);
                self.zoom.reveal(vec![sheet.mock_up.cell(self.cursor)]);
                let place = ui.fill("spoken.row_and_column", &[&self.cursor.row, &self.cursor.col]);
                let painted = self.name_of(ui, sheet.drawing.get(self.cursor).unwrap_or_default());
                ui.announce(ui.canvas.language.list([painted, place]));
            }
        }
        if let Some((stroke, Hand::Keyboard)) = &mut self.stroke {
            stroke.reach(self.cursor);
        }
        if !response.activated || !ui.by_keyboard() {
            return None;
        }
        if self.stroke.is_none() {
            self.begin(self.cursor, Hand::Keyboard);
            if self.tool == Tool::Rectangle {
                return None;
            }
        }
        self.stroke.take().map(|(stroke, _)| stroke)
    }

    fn draw_guides(&self, ui: &mut Ui, sheet: Sheet) {
        let (board, grid) = (&sheet.mock_up.board, sheet.grid);
        for (cell, _) in sheet.drawing.cells().filter(|(_, symbol)| self.palette.is_absent(symbol)) {
            let (center, size) = (sheet.rect(cell).center(), grid.cell_width * 0.2);
            ui.canvas.dot(center, size + 3.0, Color::WHITE.faded(0.8));
            ui.canvas.dot(center, size, ui.canvas.accent().faded(0.6));
        }
        if self.style.look == Look::Tiles && !self.style.has_sockets {
            for cell in board.cells().filter(|&cell| board.is_empty_at(cell)) {
                ui.canvas.rounded(
                    grid.rect(cell).scaled(0.88),
                    grid.cell_width * 0.14,
                    Color::SHADE.faded(0.13),
                );
            }
        }
        let (plate, color) = (grid.plate, ui.canvas.accent().faded(0.75));
        if self.mirror.left_right {
            ui.canvas.fill(plate.centered(2.0, plate.h), color);
        }
        if self.mirror.top_bottom {
            ui.canvas.fill(plate.centered(plate.w, 2.0), color);
        }
        for &(cell, _) in &self.flaws {
            let (rect, size) = (grid.rect(cell), (grid.cell_width * 0.5).clamp(10.0, 22.0));
            ui.canvas.ring(rect.inset(-1.0), rect.w * 0.18, 3.0, Color::BAD);
            ui.canvas.disc(rect.at(0.9, 0.1), size, Color::BAD);
            ui.canvas.icon(Icon::Warning, rect.at(0.9, 0.1), size * 0.66, Color::WHITE);
        }
    }

    fn draw_cursor(&self, ui: &mut Ui, response: Response, sheet: Sheet) {
        let pointed_at = ui.pointer().filter(|_| response.hovered).and_then(|pointer| sheet.cell_at(pointer));
        if let Some(cell) = pointed_at.or((response.focused && ui.by_keyboard()).then_some(self.cursor)) {
            let rect = sheet.rect(cell);
            ui.canvas.ring(rect.inset(-2.5), rect.w * 0.2, 5.0, Color::WHITE);
            ui.canvas.ring(rect.inset(-1.5), rect.w * 0.2, 3.0, ui.canvas.accent());
        }
    }
}
