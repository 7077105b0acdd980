//! Where the parts of the editing screen go, on a desktop and on a phone held either way.

use crate::app::ui::Ui;
use crate::scene::Rect;

const GAP: f32 = 6.0;

pub struct Layout {
    pub board: Rect,
    pub status: Rect,
    /// Where there is no room for the settings, they open in a dialog.
    pub settings: Option<Rect>,
    toolbar: Rect,
}

impl Layout {
    pub fn of(ui: &Ui, mut body: Rect) -> Self {
        let mut settings = None;
        if body.w >= 860.0 && !ui.is_short() {
            settings = Some(body.cut_right(350.0));
            body.cut_right(12.0);
        }
        let toolbar;
        if ui.is_short() && body.w > body.h {
            toolbar = body.cut_left(186.0);
            body.cut_left(8.0);
        } else {
            toolbar = body.cut_bottom(112.0);
            body.cut_bottom(8.0);
        }
        let status = body.cut_bottom(64.0);
        body.cut_bottom(GAP);
        Self { board: body, status, settings, toolbar }
    }

    /// Places for two groups of buttons: a row each under the board, or three across beside it.
    pub fn slots(&self, first: usize, second: usize) -> [Vec<Rect>; 2] {
        if self.toolbar.h > self.toolbar.w {
            let first_rows = first.div_ceil(3);
            let mut slots = self.toolbar.table((first_rows + second.div_ceil(3)).max(4), 3, GAP);
            let rest = slots.split_off(3 * first_rows);
            return [slots, rest];
        }
        let rows = self.toolbar.table(2, 1, GAP);
        [(rows[0], first), (rows[1], second)]
            .map(|(row, count)| row.no_wider_than(96.0 * count as f32).table(1, count.max(1), GAP))
    }
}
