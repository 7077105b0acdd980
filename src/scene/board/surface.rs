//! The empty board: a tray for tiles, lines for stones, or squares.

use crate::level::Look;
use crate::model::{Board, Cell};
use crate::scene::{BoardStyle, Canvas, Color, Grid, Rect, TextStyle};
use crate::theme::Art;

const FRAME: Color = Color::hex(0x8a5a2b);
/// Cells narrower than this, in layout units, are in a miniature. It has no coordinates.
const MINIATURE_CELL: f32 = 14.0;

pub fn draw(canvas: &mut Canvas, style: &BoardStyle, board: &Board, grid: &Grid) {
    match style.look {
        Look::Tiles if style.is_fenced => draw_fence(canvas, grid),
        Look::Tiles => draw_tray(canvas, style, board, grid),
        Look::Stones => draw_lines(canvas, board, grid),
        Look::Squares | Look::Cards => draw_squares(canvas, style, board, grid),
    }
}

/// A level that gives its squares colours always has sockets.
fn draw_tray(canvas: &mut Canvas, style: &BoardStyle, board: &Board, grid: &Grid) {
    let plain_sockets = style.has_sockets.then(|| [canvas.paper().mixed(FRAME, 0.26); 2]);
    let Some(colors) = style.square_colors.or(plain_sockets) else {
        let radius = (grid.cell_width * 0.4).min(24.0);
        canvas.rounded(grid.plate, radius, Color(canvas.theme.palette().tray));
        return canvas.ring(grid.plate, radius, 1.5, Color::WHITE.faded(0.55));
    };
    let (tray, radius) = (grid.cells.inset(-grid.cell_width * 0.12), grid.cell_width * 0.22);
    canvas.glow(tray.moved(0.0, 4.0), radius, 8.0, Color::SHADE.faded(0.3));
    canvas.rounded(tray, radius, colors[1].mixed(FRAME, 0.45));
    for cell in board.cells() {
        canvas.rounded(grid.rect(cell).scaled(0.92), grid.cell_width * 0.13, colors[shade_of(cell)]);
    }
}

fn draw_fence(canvas: &mut Canvas, grid: &Grid) {
    let (width, wood) = (grid.cell_width * 0.15, Color::hex(0xb9793f));
    let (fence, radius) = (grid.cells.inset(-width * 1.4), width * 2.4);
    canvas.rounded(fence, radius, Color(canvas.theme.palette().tray));
    canvas.ring(fence, radius, width, wood.darker(0.3));
    canvas.ring(fence.inset(width * 0.18), radius - width * 0.18, width * 0.64, wood.lighter(0.15));
}

/// Only what can be seen of a zoomed board is drawn, since the picture would be huge.
fn draw_wood(canvas: &mut Canvas, rect: Rect, grid: &Grid) {
    canvas.big_art(Art::Wood, rect.intersection(grid.area.inset(-2.0)).unwrap_or(rect));
}

fn draw_lines(canvas: &mut Canvas, board: &Board, grid: &Grid) {
    let (rows, cols) = (board.rows(), board.cols());
    let is_miniature = grid.cell_width < MINIATURE_CELL;
    let rim = (grid.cell_width * 0.13).clamp(1.5, 5.0);
    let wood = grid.plate.inset(rim - 1.0);
    canvas.glow(wood.moved(0.0, rim), rim * 1.6, rim * 2.0, Color::SHADE.faded(0.4));
    draw_wood(canvas, wood, grid);
    canvas.ring(grid.plate, rim * 1.4, rim, FRAME);

    let ink = Color(canvas.theme.palette().grid).faded(if is_miniature { 0.45 } else { 1.0 });
    let point = |row, col| grid.rect(Cell::new(row, col)).center();
    let (thin, margin) = (canvas.floor(grid.cell_width * 0.03), grid.cell_width * 0.74);
    let label = TextStyle::new((grid.cell_width * 0.32).clamp(8.0, 15.0), ink).centered();
    let mut rule = |from, to, is_outer: bool, text: String, at| {
        let half_width = if is_outer && !is_miniature { thin } else { thin / 2.0 };
        canvas.fill(Rect::spanning(from, to).inset(-half_width), ink);
        if !is_miniature {
            canvas.text(&text, Rect::around(at, 30.0, 20.0), label);
        }
    };
    for row in 1..=rows {
        let (left, number) = (point(row, 1), (rows + 1 - row).to_string());
        rule(left, point(row, cols), row == 1 || row == rows, number, left.moved(-margin, 0.0));
    }
    for col in 1..=cols {
        let (foot, letter) = (point(rows, col), char::from(b'A' + (col - 1) % 26));
        rule(point(1, col), foot, col == 1 || col == cols, letter.into(), foot.moved(0.0, margin));
    }
    for star in star_points(rows, cols) {
        canvas.disc(grid.rect(star).center(), grid.cell_width * 0.2, ink);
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

fn draw_squares(canvas: &mut Canvas, style: &BoardStyle, board: &Board, grid: &Grid) {
    let rim = grid.cells.x - grid.plate.x;
    canvas.glow(grid.plate.moved(0.0, rim * 0.3), rim, rim * 0.6, Color::SHADE.faded(0.4));
    canvas.gradient(grid.plate, rim * 0.9, FRAME.lighter(0.22), FRAME);
    canvas.ring(grid.plate, rim * 0.9, rim * 0.12, FRAME.darker(0.35));
    canvas.fill(grid.cells.inset(-rim * 0.14), FRAME.darker(0.45));

    let [first, second] = style.square_colors.unwrap_or_else(|| {
        draw_wood(canvas, grid.cells, grid);
        [Color::WHITE.faded(0.28), FRAME.faded(0.42)]
    });
    canvas.fill(grid.cells, first);
    if first != second {
        for cell in board.cells().filter(|&cell| shade_of(cell) == 1) {
            canvas.fill(grid.rect(cell), second);
        }
        return;
    }
    // Squares of one colour are told apart by lines.
    let (line, ink) = (canvas.floor(grid.cell_width * 0.03), first.darker(0.35));
    for row in 2..=board.rows() {
        canvas.fill(Rect { y: grid.rect(Cell::new(row, 1)).y - line / 2.0, h: line, ..grid.cells }, ink);
    }
    for col in 2..=board.cols() {
        canvas.fill(Rect { x: grid.rect(Cell::new(1, col)).x - line / 2.0, w: line, ..grid.cells }, ink);
    }
}

/// 0 for the colour of the top left square, and 1 for the other.
fn shade_of(cell: Cell) -> usize {
    usize::from(cell.row + cell.col) % 2
}
