//! The review's graph of who stood better after each move.

use crate::app::input::MouseButton;
use crate::app::ui::Ui;
use crate::experts::Review;
use crate::level::SideNames;
use crate::model::Player;
use crate::play::playback::Playback;
use crate::scene::{Color, Rect, TextStyle};

const BLACK: Color = Color::hex(0x39404e);

/// Black's share of each column rises from the foot, so the line is high where Black is ahead.
/// A click goes to that move.
pub fn show(ui: &mut Ui, mut area: Rect, review: &Review, playback: &mut Playback) {
    let axis = area.cut_bottom(18.0);
    let columns = area.table(1, review.graph.len(), 0.0);
    ui.canvas.fill(area, BLACK);
    for (column, point) in columns.iter().zip(&review.graph) {
        let white = Rect { w: column.w + 0.6, ..*column }.cut_top(column.h * (1.0 - point.lead) / 2.0);
        ui.canvas.fill(white.intersection(area).unwrap_or_default(), Color::WHITE);
        if ui.pressed(MouseButton::Left, *column).is_some() {
            playback.go_to(point.frame);
            playback.playing = false;
        }
    }
    ui.canvas.fill(area.centered(area.w, 1.0), Color::hex(0x9aa1ad));
    let current = review.graph.iter().rposition(|point| point.frame <= playback.index());
    if let Some(current) = current {
        ui.canvas.fill(columns[current].centered(2.5, area.h), ui.canvas.accent());
    }
    ui.canvas.ring(area.inset(-1.0), 3.0, 1.5, ui.canvas.soft_ink());
    for (column, point) in columns.iter().zip(&review.graph) {
        if review.mistakes.iter().any(|mistake| mistake.frame == point.frame) {
            let center = column.padded(0.0, 5.0).at(0.5, (1.0 - point.lead) / 2.0);
            ui.canvas.disc(center, 12.0, Color::WHITE);
            ui.canvas.disc(center, 9.0, Color::BAD);
        }
    }
    draw_labels(ui, &playback.rerun().level.sides, area, axis, review.graph.len(), current);
}

fn draw_labels(ui: &mut Ui, sides: &SideNames, area: Rect, axis: Rect, moves: usize, current: Option<usize>) {
    let mut inner = area.inset(3.0);
    let top = (Player::FIRST, inner.cut_top(17.0), BLACK, Color::WHITE);
    let foot = (Player::SECOND, inner.cut_bottom(17.0), Color::WHITE, BLACK);
    for (side, mut row, paper, ink) in [top, foot] {
        let text = sides.fill("review.ahead", side, ui.canvas.language);
        let style = TextStyle::new(12.0, ink).bold().centered();
        let tag = row.cut_left(style.width(&text) + 14.0);
        ui.canvas.pill(tag, paper);
        ui.canvas.text(&text, tag, style);
    }
    ui.canvas.text("1", axis, ui.aside(12.0));
    ui.canvas.text(&moves.to_string(), axis, ui.aside(12.0).right());
    if let Some(index) = current {
        ui.canvas.text(&ui.fill("review.after_move", &[&(index + 1)]), axis, ui.body(12.0).bold().centered());
    }
}
