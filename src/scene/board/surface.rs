//! The empty board: its picture, a tray for tiles, lines for stones, squares, or a cloth for cards.

use super::outline::Outline;
use super::wood::{FRAME, draw_plate, draw_wood};
use super::{shapes, zones};
use crate::level::Look;
use crate::model::Cell;
use crate::scene::{BoardStyle, Canvas, Color, Grid, Point, Rect, TextStyle};

const CLOTH: Color = Color::hex(0x2f8f63);
/// Cells narrower than this, in layout units, are in a miniature. It has no coordinates.
const MINIATURE_CELL: f32 = 14.0;

/// One player's board, or the one that all share.
struct Sheet<'a> {
    grid: &'a Grid,
    number: u8,
    cells: Vec<Cell>,
    /// What those cover.
    rect: Rect,
    plate: Rect,
    cell_width: f32,
}

pub fn draw(canvas: &mut Canvas, style: &BoardStyle, grid: &Grid) {
    let topology = grid.topology();
    let rim = (grid.cells.x - grid.plate.x) / grid.cell_width;
    for (number, whole) in grid.sheets() {
        let is_here =
            |&cell: &Cell| topology.owner_of(cell).is_none_or(|owner| owner.index() == usize::from(number));
        let (cell_width, cells) = (grid.cell_size(number).0, topology.places().filter(is_here).collect());
        let (rect, plate) = (grid.ground_outline(number), whole.inset(-rim * cell_width));
        let sheet = Sheet { grid, number, cells, rect, plate, cell_width };
        match (style.decor.picture.as_ref().zip(grid.picture_rect(number)), style.look) {
            (Some((picture, rect)), _) => canvas.turned_picture(picture, rect, grid.degrees()),
            (_, Look::Cards) => sheet.draw_card_places(canvas),
            _ if !topology.has_full_squares() => shapes::draw(canvas, style, grid, &sheet.cells, plate),
            (_, Look::Tiles) if style.is_fenced => draw_fence(canvas, grid),
            (_, Look::Tiles) => sheet.draw_tray(canvas, style),
            (_, Look::Stones) => sheet.draw_lines(canvas),
            (_, Look::Squares) => sheet.draw_squares(canvas, style),
        }
    }
    shapes::draw_tints(canvas, style, grid);
    for (number, _) in grid.sheets() {
        draw_blocks(canvas, style, grid, number);
    }
    zones::draw_under(canvas, style, grid, true);
}

/// What lies under the board and its zones alike.
pub fn draw_table(canvas: &mut Canvas, style: &BoardStyle, grid: &Grid) {
    if style.look != Look::Cards {
        return;
    }
    let cloth = style.square_colors.map_or(CLOTH, |[first, _]| first);
    let table = if grid.topology().zones().next().is_some() || grid.zoom.factor > 1.0 {
        grid.area
    } else {
        grid.plate
    };
    let radius = (table.w.min(table.h) * 0.05).min(24.0);
    canvas.glow(table.moved(0.0, 2.0), radius, 4.0, Color::SHADE.faded(0.3));
    canvas.gradient(table, radius, cloth.lighter(0.08), cloth.darker(0.15));
    canvas.ring(table, radius, (radius * 0.16).max(1.0), FRAME);
}

fn draw_fence(canvas: &mut Canvas, grid: &Grid) {
    let (width, wood) = (grid.cell_width * 0.15, Color::hex(0xb9793f));
    let (fence, radius) = (grid.cells.inset(-width * 1.4), width * 2.4);
    canvas.rounded(fence, radius, Color(canvas.theme.palette().tray));
    canvas.ring(fence, radius, width, wood.darker(0.3));
    canvas.ring(fence.inset(width * 0.18), radius - width * 0.18, width * 0.64, wood.lighter(0.15));
}

impl Sheet<'_> {
    fn draw_card_places(&self, canvas: &mut Canvas) {
        for &cell in self.cells.iter().filter(|&&cell| self.grid.topology().height_of(cell) == 0) {
            let rect = self.grid.ground(cell).scaled(0.9);
            Outline::of(self.grid, Look::Cards, cell).fill(canvas, rect, Color::SHADE.faded(0.2));
        }
    }

    /// A level that gives its squares colours always has sockets.
    fn draw_tray(&self, canvas: &mut Canvas, style: &BoardStyle) {
        let plain_sockets = style.has_sockets.then(|| [canvas.paper().mixed(FRAME, 0.26); 2]);
        let Some(colors) = style.square_colors.or(plain_sockets) else {
            let radius = (self.cell_width * 0.4).min(24.0);
            canvas.rounded(self.plate, radius, Color(canvas.theme.palette().tray));
            return canvas.ring(self.plate, radius, 1.5, Color::WHITE.faded(0.55));
        };
        let (tray, radius) = (self.rect.inset(-self.cell_width * 0.12), self.cell_width * 0.22);
        canvas.glow(tray.moved(0.0, 4.0), radius, 8.0, Color::SHADE.faded(0.3));
        canvas.rounded(tray, radius, colors[1].mixed(FRAME, 0.45));
        shapes::draw_borders(canvas, style, self.grid, &self.cells, Outline::Square, 0.12);
        for &cell in &self.cells {
            canvas.rounded(
                self.grid.ground(cell).scaled(0.92),
                self.cell_width * 0.13,
                colors[self.shade_of(cell)],
            );
        }
    }

    fn draw_lines(&self, canvas: &mut Canvas) {
        let (rows, cols) = (self.grid.topology().rows_each(), self.grid.topology().cols());
        let is_miniature = self.cell_width < MINIATURE_CELL;
        draw_plate(canvas, self.grid, self.plate);

        let ink = Color(canvas.theme.palette().grid).faded(if is_miniature { 0.45 } else { 1.0 });
        let point = |row: u8, col: u8| self.grid.point_on(self.number, Point::new(col.into(), row.into()));
        let (thin, margin) = (canvas.floor(self.cell_width * 0.03), self.cell_width * 0.74);
        let label = TextStyle::new((self.cell_width * 0.32).clamp(8.0, 15.0), ink).centered();
        // However the board is turned, its coordinates are on the left and at the bottom.
        let mut rule = |from: Point, to: Point, is_outer: bool, text: String| {
            let (line, half_width) =
                (Rect::spanning(from, to), if is_outer && !is_miniature { thin } else { thin / 2.0 });
            canvas.fill(line.inset(-half_width), ink);
            let at = if line.w > line.h {
                line.at(0.0, 0.0).moved(-margin, 0.0)
            } else {
                line.at(0.0, 1.0).moved(0.0, margin)
            };
            if !is_miniature {
                canvas.text(&text, Rect::around(at, 30.0, 20.0), label);
            }
        };
        for row in 1..=rows {
            rule(point(row, 1), point(row, cols), row == 1 || row == rows, (rows + 1 - row).to_string());
        }
        for col in 1..=cols {
            rule(
                point(1, col),
                point(rows, col),
                col == 1 || col == cols,
                char::from(b'A' + (col - 1) % 26).into(),
            );
        }
        for star in star_points(rows, cols) {
            canvas.disc(point(star.row, star.col), self.cell_width * 0.2, ink);
        }
    }

    fn draw_squares(&self, canvas: &mut Canvas, style: &BoardStyle) {
        let (cells, plate, rim) = (self.rect, self.plate, self.cell_width * 0.2);
        canvas.glow(plate.moved(0.0, rim * 0.3), rim, rim * 0.6, Color::SHADE.faded(0.4));
        canvas.gradient(plate, rim * 0.9, FRAME.lighter(0.22), FRAME);
        canvas.ring(plate, rim * 0.9, rim * 0.12, FRAME.darker(0.35));
        shapes::draw_borders(canvas, style, self.grid, &self.cells, Outline::Square, 0.15);
        canvas.fill(cells.inset(-rim * 0.14), FRAME.darker(0.45));

        let [first, second] = style.square_colors.unwrap_or_else(|| {
            draw_wood(canvas, cells, self.grid);
            [Color::WHITE.faded(0.28), FRAME.faded(0.42)]
        });
        canvas.fill(cells, first);
        if first != second {
            for &cell in self.cells.iter().filter(|&&cell| self.shade_of(cell) == 1) {
                canvas.fill(self.grid.ground(cell), second);
            }
            return;
        }
        // Squares of one colour are told apart by lines.
        let line = canvas.floor(self.cell_width * 0.03);
        draw_rules(canvas, self.grid, self.number, (1, 1), line, first.darker(0.35));
    }

    /// 0 for the colour of the top left square, and 1 for the other.
    fn shade_of(&self, cell: Cell) -> usize {
        usize::from((cell.row - 1) % self.grid.topology().rows_each() + cell.col - 1) % 2
    }
}

fn draw_blocks(canvas: &mut Canvas, style: &BoardStyle, grid: &Grid, sheet: u8) {
    if let Some(block) = style.decor.blocks {
        let width = canvas.floor((grid.cell_size(sheet).0 * 0.09).max(1.5));
        draw_rules(canvas, grid, sheet, block, width, FRAME.darker(0.45));
    }
}

/// A line between the squares after each so many rows and columns.
fn draw_rules(
    canvas: &mut Canvas,
    grid: &Grid,
    sheet: u8,
    (each_rows, each_cols): (u8, u8),
    width: f32,
    ink: Color,
) {
    let (rows, cols) = (grid.topology().rows_each(), grid.topology().cols());
    let corner =
        |row: u8, col: u8| grid.point_on(sheet, Point::new(f32::from(col) + 0.5, f32::from(row) + 0.5));
    let across =
        (each_rows..rows).step_by(each_rows.max(1).into()).map(|row| (corner(row, 0), corner(row, cols)));
    let down =
        (each_cols..cols).step_by(each_cols.max(1).into()).map(|col| (corner(0, col), corner(rows, col)));
    for line in across.chain(down).map(|(from, to)| Rect::spanning(from, to)) {
        canvas.fill(line.centered(line.w.max(width), line.h.max(width)), ink);
    }
}

fn star_points(rows: u8, cols: u8) -> Vec<Cell> {
    let mut stars = Vec::new();
    if rows % 2 == 1 && cols % 2 == 1 {
        stars.push(Cell::new(rows / 2 + 1, cols / 2 + 1));
    }
    if rows.min(cols) >= 9 {
        let line = if rows.min(cols) >= 13 { 4 } else { 3 };
        for row in [line, rows + 1 - line] {
            stars.extend([Cell::new(row, line), Cell::new(row, cols + 1 - line)]);
        }
    }
    stars
}
