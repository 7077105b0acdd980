//! A hint for any sort of move: a badge on a cell, an arrow between two, or an arrow at an edge.

use super::standing::corner_radius;
use crate::level::Look;
use crate::model::{Action, Cell, Direction};
use crate::scene::marks::draw_symbol;
use crate::scene::{Canvas, Color, GameScene, Grid, Icon, Point, Rect};

pub fn draw(canvas: &mut Canvas, scene: &GameScene, look: Look, grid: &Grid, hint: Action) {
    let color = Color(canvas.theme.palette().hint);
    match hint.without_choice() {
        Action::Move(from, to) => {
            let (from, to) = (grid.tap_point(from), grid.ground(to).center());
            draw_arrow(canvas, from, to, grid.cell_width.min(64.0) * 0.16, color);
        }
        Action::Go(direction) => draw_direction(canvas, grid, direction, color),
        Action::Press(id, Some(cell)) => {
            let button = scene.view.buttons.iter().find(|button| button.id == id);
            let symbol = button.and_then(|button| button.icon.as_ref());
            let icon = if symbol.is_some() { None } else { Some(Icon::Target) };
            let badge = point_out(canvas, scene, look, grid, cell, color, icon);
            if let Some(symbol) = symbol {
                draw_symbol(canvas, symbol, badge.scaled(0.8), Color::WHITE);
            }
        }
        _ => {
            for cell in hint.cells() {
                point_out(canvas, scene, look, grid, cell, color, Some(Icon::Hint));
            }
        }
    }
}

/// A round badge on a cell, which it returns. On a tile it sits in the corner, so that the face still shows.
pub fn point_out(
    canvas: &mut Canvas,
    scene: &GameScene,
    look: Look,
    grid: &Grid,
    cell: Cell,
    color: Color,
    icon: Option<Icon>,
) -> Rect {
    let rect = grid.rect(cell);
    let badge = if look == Look::Tiles && scene.view.board.tile(cell).is_some() {
        if scene.pointers.blamed.contains(&cell) {
            canvas.ring(rect, corner_radius(look, rect), (rect.w * 0.08).max(2.0), color);
        }
        let size = (rect.w * 0.4).max(13.0);
        Rect::around(rect.at(0.1, 0.08), size, size)
    } else {
        rect.centered(rect.w * 0.7, rect.w * 0.7)
    };
    canvas.pill(badge.inset(-1.5), Color::WHITE);
    canvas.pill(badge, color);
    if let Some(icon) = icon {
        canvas.icon(icon, badge.center(), badge.w * 0.72, Color::WHITE);
    }
    badge
}

fn draw_arrow(canvas: &mut Canvas, from: Point, to: Point, width: f32, color: Color) {
    let angle = (to.y - from.y).atan2(to.x - from.x) - std::f32::consts::FRAC_PI_2;
    let neck = to.toward(from, (width / from.distance(to).max(1.0)).min(0.5));
    for (edge, color) in [(4.0, Color::WHITE), (0.0, color)] {
        canvas.line(from, neck, width + edge, color);
        canvas.icon_turned(Icon::ArrowHead, neck, width * 3.2 + edge * 1.7, 1.0, angle, color);
    }
}

/// An arrow on the edge of the board that the hint says to go toward.
fn draw_direction(canvas: &mut Canvas, grid: &Grid, direction: Direction, color: Color) {
    let on_screen =
        Direction::NAMED.into_iter().map(|(_, named)| named).find(|&named| grid.on_board(named) == direction);
    let (down, right) = on_screen.unwrap_or(direction).step();
    let size = (grid.cell_width * 0.8).clamp(36.0, 52.0);
    let seen = grid.plate.intersection(grid.window).unwrap_or(grid.window).inset(size * 0.4);
    let center = seen.at(0.5 + 0.5 * right as f32, 0.5 + 0.5 * down as f32);
    canvas.dot(center, size + 5.0, Color::WHITE);
    canvas.dot(center, size, color);
    let angle = (-right as f32).atan2(down as f32);
    canvas.icon_turned(Icon::ArrowDown, center, size * 0.7, 1.0, angle, Color::WHITE);
}
