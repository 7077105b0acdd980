//! What lies under the tiles of zones, and the names and counts that go with them.

use super::outline::Outline;
use super::wood::FRAME;
use crate::level::Look;
use crate::model::{Board, Cell, Player, Zone, ZoneShape};
use crate::scene::grid::PADDING;
use crate::scene::marks::draw_tag;
use crate::scene::{BoardStyle, Canvas, Color, Grid, Rect, TextStyle};

/// Names and counts are left out beside tiles narrower than this, as in a thumbnail.
const SMALLEST_LABELLED: f32 = 18.0;

/// Those that lie on the board, or else those beside it.
pub fn draw_under(canvas: &mut Canvas, style: &BoardStyle, grid: &Grid, on_board: bool) {
    let topology = grid.topology();
    for (first, zone) in topology.zones().filter(|(_, zone)| zone.site.is_some() == on_board) {
        let rect = grid.zone_rect(first);
        // A board's picture has its own marks for what lies on it.
        if rect.w == 0.0 || on_board && style.decor.picture.is_some() {
            continue;
        }
        let has_rack = !on_board && style.look != Look::Cards;
        let socket = if has_rack { FRAME.darker(0.25) } else { Color::SHADE.faded(0.2) };
        if has_rack {
            let (rack, radius) = (rect.inset(-PADDING), (grid.rect(first).w * 0.24).max(PADDING));
            canvas.glow(rack.moved(0.0, 2.0), radius, 4.0, Color::SHADE.faded(0.3));
            canvas.gradient(rack, radius, FRAME.lighter(0.35), FRAME.lighter(0.1));
            canvas.ring(
                rack,
                radius,
                1.5,
                zone.owner.and_then(|owner| style.color_of(owner)).unwrap_or(FRAME.darker(0.3)),
            );
        }
        let sockets = match zone.shape {
            ZoneShape::Row => topology.pile_cells(first),
            ZoneShape::Fan if !on_board => Vec::new(),
            _ => vec![first],
        };
        for cell in sockets {
            let rect = if zone.shape == ZoneShape::Pile { rect } else { grid.rect(cell) };
            Outline::of(grid, style.look, cell).fill(canvas, rect.scaled(0.9), socket);
        }
    }
}

/// `name_of` gives what a player is called.
pub fn draw_labels(
    canvas: &mut Canvas,
    style: &BoardStyle,
    board: &Board,
    grid: &Grid,
    name_of: &dyn Fn(Player) -> String,
) {
    for (first, zone) in board.topology().zones() {
        if grid.rect(first).w < SMALLEST_LABELLED {
            continue;
        }
        canvas.clipped(grid.room_of(first).inset(-PADDING), |canvas| {
            draw_count(canvas, board, grid, first, zone)
        });
        let owner = zone.owner.filter(|&owner| owner != grid.zoom.bottom && zone.site.is_none());
        let words = [owner.map(name_of), zone.name.as_ref().map(|name| name.get(canvas.language).to_owned())];
        let words: Vec<_> = words.into_iter().flatten().collect();
        let whole = grid.zone_rect(first);
        let room =
            grid.tray(first.row).map_or(Rect { y: whole.y - 17.0, h: 19.0, ..whole }, |tray| tray.label);
        if !words.is_empty() {
            draw_name(canvas, &words.join(" · "), room, zone.owner.and_then(|owner| style.color_of(owner)));
        }
    }
    let rim = (grid.cells.x - grid.plate.x) / grid.cell_width;
    let owners = Player::all(board.topology().own_boards());
    for (owner, (sheet, rect)) in owners.zip(grid.sheets()).filter(|_| board.topology().own_boards() > 1) {
        let (top, height) = (rect.y - rim * grid.cell_size(sheet).0, (grid.cell_width * 0.7).min(22.0));
        let room = Rect { y: top - height, h: height, ..rect };
        canvas.clipped(grid.window, |canvas| draw_name(canvas, &name_of(owner), room, style.color_of(owner)));
    }
}

/// For a pile, and for a fan that is face down.
fn draw_count(canvas: &mut Canvas, board: &Board, grid: &Grid, first: Cell, zone: &Zone) {
    let tiles = board.pile(first);
    let Some(&top) = tiles.last() else { return };
    let is_face_down = board.tile(top).is_some_and(|tile| tile.is_covered());
    if zone.shape == ZoneShape::Pile && tiles.len() > 1 || zone.shape == ZoneShape::Fan && is_face_down {
        let rect = grid.rect(top);
        let height = (rect.w * 0.3).clamp(16.0, 22.0);
        let middle = rect.at(1.0, 1.0).moved(-height * 0.4, -height * 0.45);
        draw_tag(canvas, &tiles.len().to_string(), middle, height, rect, Color::SHADE);
    }
}

fn draw_name(canvas: &mut Canvas, name: &str, room: Rect, color: Option<Color>) {
    let color = color.unwrap_or(canvas.paper());
    let style = TextStyle::new(room.h * 0.62, color.legible_ink()).bold().centered();
    let pill = room.centered((style.width(name) + room.h * 0.7).min(room.w), room.h * 0.86);
    canvas.pill(pill, color);
    canvas.text(name, pill.padded(3.0, 0.0), style);
}
