//! Where the main menu's parts go, on a desktop and on a phone held either way.

use crate::app::ui::Ui;
use crate::scene::Rect;

pub struct Layout {
    /// For Help and Quit.
    pub corner: Rect,
    pub title: Rect,
    /// For Continue and Play.
    pub main: Rect,
    /// Seven, one for each way to play.
    pub cards: Vec<Rect>,
    /// For the lesser screens.
    pub bar: Rect,
}

impl Layout {
    pub fn of(ui: &Ui) -> Self {
        let bounds = ui.canvas.bounds();
        if ui.is_narrow() && bounds.h > bounds.w {
            Self::upright(bounds)
        } else if ui.is_small() {
            Self::sideways(bounds)
        } else {
            Self::roomy(bounds)
        }
    }

    fn roomy(bounds: Rect) -> Self {
        let corner = bounds.inset(14.0).cut_top(44.0).cut_right(104.0);
        let mut room = bounds.centered((bounds.w - 36.0).min(810.0), (bounds.h - 28.0).min(550.0));
        let bar = room.cut_bottom(52.0);
        room.cut_bottom(14.0);
        let cards = rows_of(room.cut_bottom(220.0), &[3, 4], 12.0);
        room.cut_bottom(20.0);
        let main = room.cut_bottom(62.0);
        room.cut_bottom(12.0);
        Self { corner, title: room, main, cards, bar }
    }

    fn upright(bounds: Rect) -> Self {
        let mut room = bounds.inset(10.0);
        let corner = room.cut_top(42.0).cut_right(104.0);
        let bar = room.cut_bottom(56.0);
        room.cut_bottom(10.0);
        let cards = rows_of(room.cut_bottom((room.h * 0.64).min(400.0)), &[2, 2, 3], 9.0);
        room.cut_bottom(12.0);
        let main = room.cut_bottom(56.0);
        room.cut_bottom(8.0);
        Self { corner, title: room, main, cards, bar }
    }

    fn sideways(bounds: Rect) -> Self {
        let mut room = bounds.inset(10.0);
        let mut side = room.cut_left(room.w * 0.37);
        room.cut_left(12.0);
        let corner = side.cut_top(42.0).cut_left(104.0);
        let main = side.cut_bottom(122.0);
        let bar = room.cut_bottom(56.0);
        room.cut_bottom(10.0);
        Self { corner, title: side, main, cards: rows_of(room, &[3, 4], 9.0), bar }
    }
}

/// With so many cards in each row.
fn rows_of(area: Rect, counts: &[usize], gap: f32) -> Vec<Rect> {
    let rows = area.table(counts.len(), 1, gap).into_iter().zip(counts);
    rows.flat_map(|(row, &count)| row.table(1, count, gap)).collect()
}
