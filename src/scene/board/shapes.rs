//! Empty boards that are not a full rectangle of squares: hexagons, absent cells, points, lines and edges.

use super::outline::{Outline, bar};
use super::wood::{FRAME, WOOD, draw_plate};
use crate::level::Look;
use crate::model::{Cell, Form, Region, Topology};
use crate::scene::{BoardStyle, Canvas, Color, Grid, Point, Rect};

/// `plate` is the room of the board that `cells` belong to.
pub fn draw(canvas: &mut Canvas, style: &BoardStyle, grid: &Grid, cells: &[Cell], plate: Rect) {
    let topology = grid.topology();
    match topology.form() {
        Form::Edges => draw_paper(canvas, style, grid, cells, plate),
        Form::Squares | Form::Hexagons if topology.lines().is_empty() => {
            draw_cut_out(canvas, style, grid, cells)
        }
        _ if grid.has_layers() && style.look == Look::Tiles => {
            let (color, radius) = (Color(canvas.theme.palette().tray), (grid.cell_width * 0.4).min(24.0));
            canvas.rounded(plate, radius, style.square_colors.map_or(color, |[first, _]| first));
            canvas.ring(plate, radius, 1.5, Color::WHITE.faded(0.55));
        }
        _ => {
            draw_plate(canvas, grid, plate);
            draw_points(canvas, style, grid, cells);
        }
    }
}

/// A board in the shape of its cells. Each coat is a larger copy of every cell.
fn draw_cut_out(canvas: &mut Canvas, style: &BoardStyle, grid: &Grid, cells: &[Cell]) {
    let topology = grid.topology();
    let has_hexagons = *topology.form() == Form::Hexagons;
    let (outline, rim) = if has_hexagons { (Outline::Hexagon, 0.3) } else { (Outline::Rounded(0.16), 0.2) };
    let coat = |canvas: &mut Canvas, reach: f32, down: f32, color: Color| {
        for rect in cells.iter().map(|&cell| grid.ground(cell)) {
            outline.fill(canvas, rect.inset(-reach * rect.w).moved(0.0, down * rect.w), color);
        }
    };
    coat(canvas, rim, 0.07, FRAME.darker(0.45));
    coat(canvas, rim, 0.0, FRAME.darker(0.25));
    coat(canvas, rim - 0.035, 0.0, FRAME.lighter(0.18));
    draw_borders(canvas, style, grid, cells, outline, rim - 0.035);
    if style.look == Look::Stones {
        coat(canvas, rim * 0.5, 0.0, style.square_colors.map_or(WOOD, |[first, _]| first));
        let ink = Color(canvas.theme.palette().grid).mixed(WOOD, 0.45);
        for &cell in cells {
            for next in topology.neighbours(cell).filter(|&next| next > cell) {
                stroke(canvas, grid, cell, next, 0.04, ink);
            }
        }
        return;
    }
    let [first, second] = style.square_colors.unwrap_or([WOOD.lighter(0.45), WOOD]);
    coat(canvas, 0.035, 0.0, FRAME.darker(0.2));
    for &cell in cells {
        let rect = grid.ground(cell);
        if has_hexagons {
            // Three shades give neighbouring hexagons different ones.
            let shade = f32::from((cell.row % 3 + 2 * (cell.col % 3)) % 3) / 2.0;
            canvas.hexagon(rect.center(), rect.w * 0.95, first.mixed(second, shade));
        } else {
            let color = if (cell.row + cell.col) % 2 == 0 { first } else { second };
            canvas.fill(if first == second { rect.inset(0.5) } else { rect }, color);
        }
    }
}

/// Colours the frame along the sides that have a colour.
pub fn draw_borders(
    canvas: &mut Canvas,
    style: &BoardStyle,
    grid: &Grid,
    cells: &[Cell],
    outline: Outline,
    rim: f32,
) {
    let topology = grid.topology();
    let slant = if outline == Outline::Hexagon { 0.5 } else { 0.0 };
    for (region, color) in colored_regions(style, topology) {
        let outward = match region {
            Region::Top => Point::new(0.0, -1.0),
            Region::Bottom => Point::new(0.0, 1.0),
            Region::Left => Point::new(-1.0 + slant * 0.268, slant),
            Region::Right => Point::new(1.0 - slant * 0.268, -slant),
            _ => continue,
        };
        let outward = outward.turned(grid.degrees().into());
        for rect in cells.iter().filter(|&&cell| topology.is_in(cell, region)).map(|&cell| grid.ground(cell))
        {
            let reach = rim * rect.w * (1.0 + slant * 0.2);
            outline.fill(canvas, rect.scaled(1.03).moved(outward.x * reach, outward.y * reach), color);
        }
    }
}

/// Tints the cells of the regions that have a colour, apart from the sides.
pub fn draw_tints(canvas: &mut Canvas, style: &BoardStyle, grid: &Grid) {
    let topology = grid.topology();
    for (region, color) in colored_regions(style, topology) {
        if matches!(region, Region::Listed(_) | Region::Boxes | Region::Edges) {
            for cell in topology.cells_in(region) {
                let outline = Outline::of(grid, style.look, cell);
                let share = if outline == Outline::Square { 1.0 } else { 0.9 };
                outline.fill(canvas, grid.ground(cell).scaled(share), color.faded(0.75));
            }
        }
    }
}

fn colored_regions<'a>(style: &BoardStyle, topology: &'a Topology) -> Vec<(Region<'a>, Color)> {
    let colors = style.decor.region_colours.iter();
    colors.filter_map(|(name, &rgb)| Some((topology.region(name.as_bytes())?, Color::from(rgb)))).collect()
}

/// The level's lines, and a mark for each point.
fn draw_points(canvas: &mut Canvas, style: &BoardStyle, grid: &Grid, cells: &[Cell]) {
    let (topology, ink) = (grid.topology(), Color(canvas.theme.palette().grid));
    for pair in topology.lines().iter().flat_map(|line| line.windows(2)) {
        stroke(canvas, grid, pair[0], pair[1], if style.look == Look::Stones { 0.06 } else { 0.12 }, ink);
    }
    let colors = style.square_colors.unwrap_or([WOOD.lighter(0.7); 2]);
    for &cell in cells.iter().filter(|&&cell| topology.height_of(cell) == 0) {
        let (rect, outline) = (grid.ground(cell), Outline::of(grid, style.look, cell));
        if style.look == Look::Stones {
            canvas.dot(rect.center(), rect.w * 0.26, ink);
        } else {
            outline.fill(canvas, rect.scaled(0.98), ink);
            outline.fill(canvas, rect.scaled(0.9), colors[usize::from((cell.row + cell.col) % 2)]);
        }
    }
}

/// `width` is a share of a cell's.
fn stroke(canvas: &mut Canvas, grid: &Grid, from: Cell, to: Cell, width: f32, color: Color) {
    let (from, to) = (grid.ground(from), grid.ground(to));
    canvas.line(from.center(), to.center(), canvas.floor(from.w * width).max(1.2), color);
}

/// A sheet of paper with a faint line along each edge.
fn draw_paper(canvas: &mut Canvas, style: &BoardStyle, grid: &Grid, cells: &[Cell], plate: Rect) {
    let (paper, radius) =
        (style.square_colors.map_or(WOOD.lighter(0.8), |[first, _]| first), grid.cell_width * 0.2);
    canvas.glow(plate.moved(0.0, 3.0), radius, 6.0, Color::SHADE.faded(0.3));
    canvas.rounded(plate, radius, paper);
    canvas.ring(plate, radius, (radius * 0.22).max(1.0), FRAME.lighter(0.25));
    for &cell in cells {
        if let Outline::Bar { is_upright } = Outline::of(grid, style.look, cell) {
            canvas.pill(bar(grid.ground(cell), is_upright, 0.12), paper.mixed(FRAME, 0.2));
        }
    }
}

/// The dots at which edges meet. They go over the bars.
pub fn draw_corners(canvas: &mut Canvas, grid: &Grid) {
    let topology = grid.topology();
    if *topology.form() != Form::Edges {
        return;
    }
    for (sheet, _) in grid.sheets() {
        let size = grid.cell_size(sheet).0 * 0.22;
        for row in (1..=topology.rows_each()).step_by(2) {
            for col in (1..=topology.cols()).step_by(2) {
                let middle = grid.point_on(sheet, Point::new(f32::from(col) / 2.0, f32::from(row) / 2.0));
                canvas.dot(middle, size, FRAME.darker(0.5));
                canvas.dot(middle.moved(-size * 0.12, -size * 0.15), size * 0.3, Color::WHITE.faded(0.4));
            }
        }
    }
}
