//! Long lists, a page at a time.

use std::ops::Range;

use super::button::Button;
use super::pass::Ui;
use crate::app::input::KeyCode;
use crate::scene::{Icon, Rect};

/// The height of the strip that a pager's buttons need.
pub const PAGER_HEIGHT: f32 = 42.0;

/// Which page of a long list is shown.
#[derive(Default)]
pub struct Pager {
    pub page: usize,
}

impl Ui<'_> {
    /// -1 or 1 when the player turns a page by a swipe, the wheel, or Page Up or Down; otherwise 0.
    pub fn page_turn(&mut self) -> i32 {
        let wheel = self.wheel();
        let by_wheel = self.memory.whole_notches(wheel);
        self.axis(KeyCode::PageUp, KeyCode::PageDown) - by_wheel + self.swipe()
    }

    /// Turns pages by its buttons in `rect` and by [`Ui::page_turn`]. Returns the items to show.
    pub fn pager(&mut self, rect: Rect, pager: &mut Pager, items: usize, on_a_page: usize) -> Range<usize> {
        pager.page = pager.page.saturating_add_signed(self.page_turn() as isize);
        self.pager_buttons(rect, pager, items, on_a_page)
    }

    /// For a screen's second list, which leaves the wheel and the keys to the first.
    pub fn pager_buttons(
        &mut self,
        rect: Rect,
        pager: &mut Pager,
        items: usize,
        on_a_page: usize,
    ) -> Range<usize> {
        let on_a_page = on_a_page.max(1);
        let pages = items.div_ceil(on_a_page).max(1);
        pager.page = pager.page.min(pages - 1);
        if pages > 1 {
            let mut row = rect.no_wider_than(200.0);
            if self.button(row.cut_left(46.0), Button::icon("button.previous_page", Icon::Prev)) {
                pager.page = (pager.page + pages - 1) % pages;
            }
            if self.button(row.cut_right(46.0), Button::icon("button.next_page", Icon::Next)) {
                pager.page = (pager.page + 1) % pages;
            }
            self.canvas.pill(row.padded(5.0, 6.0), self.canvas.paper());
            let place = format!("{} / {pages}", pager.page + 1);
            self.canvas.describe(&self.fill("spoken.page", &[&(pager.page + 1), &pages]), row);
            self.canvas.unspoken_text(&place, row.padded(8.0, 0.0), self.body(15.0).bold().centered());
        }
        pager.page * on_a_page..items.min((pager.page + 1) * on_a_page)
    }

    /// Lays `items` out in cells of at least `width` by `height`, with a pager beneath them if they
    /// do not all fit. Returns the index and the cell of each item on the page.
    pub fn paged_grid(
        &mut self,
        mut area: Rect,
        pager: &mut Pager,
        items: usize,
        (width, height): (f32, f32),
    ) -> Vec<(usize, Rect)> {
        const GAP: f32 = 9.0;
        let fitting = |room: f32, least: f32| (((room + GAP) / (least + GAP)) as usize).max(1);
        let columns = fitting(area.w, width);
        let mut foot = Rect::default();
        if items > columns * fitting(area.h, height) {
            foot = area.cut_bottom(PAGER_HEIGHT);
            area.cut_bottom(GAP);
        }
        // Cells share the spare height, but a few of them must not grow into towers.
        let rows = fitting(area.h, height).min(items.div_ceil(columns)).max(1);
        let cells = area.cut_top((height * 1.35 + GAP) * rows as f32).table(rows, columns, GAP);
        self.pager(foot, pager, items, rows * columns).zip(cells).collect()
    }
}
