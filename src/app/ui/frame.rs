//! What goes round a screen's content: its heading, a dialog's card, and pages.

use std::ops::Range;

use super::{Button, Ui};
use crate::app::input::KeyCode;
use crate::problem::Problem;
use crate::scene::{Color, Icon, Rect, TextStyle};

/// Which page of a long list is shown.
#[derive(Default)]
pub struct Pager {
    pub page: usize,
}

/// The room that a full screen has, and whether the player asked to leave it.
pub struct Page {
    /// Beside the title, for the screen's own buttons.
    pub tools: Rect,
    pub body: Rect,
    pub left: bool,
}

impl Ui<'_> {
    pub fn page(&mut self, layer: &'static str, title: &str) -> Page {
        self.layer(layer);
        self.canvas.background();
        let mut body = self.canvas.bounds().padded(18.0, 14.0).no_wider_than(1080.0);
        let mut tools = body.cut_top(44.0);
        body.cut_top(14.0);
        let left = self.button(tools.cut_left(48.0), Button::icon("button.back", Icon::Back))
            || self.key(KeyCode::Escape);
        tools.cut_left(16.0);
        let style = TextStyle::new(28.0, self.canvas.ink()).bold().outlined(self.canvas.paper());
        self.canvas.text(title, tools.cut_left((style.width(title) + 4.0).min(tools.w * 0.45)), style);
        Page { tools, body, left }
    }

    /// Dims what is behind, and returns the room under the title.
    pub fn dialog(&mut self, layer: &'static str, title: &str, width: f32, height: f32) -> Rect {
        self.layer(layer);
        let bounds = self.canvas.bounds();
        self.canvas.fill(bounds, Color::SHADE.faded(0.42));
        let card = bounds.centered(width.min(bounds.w - 24.0), height.min(bounds.h - 24.0));
        self.canvas.card(card, 24.0);
        let mut room = card.padded(24.0, 20.0);
        self.canvas.text(title, room.cut_top(36.0), self.body(26.0).bold().centered());
        room.cut_top(12.0);
        room
    }

    /// The button that ends a dialog, at the foot of `room`. Escape does the same.
    pub fn close_button(&mut self, room: &mut Rect, key: &'static str) -> bool {
        let rect = room.cut_bottom(42.0).no_wider_than(180.0);
        room.cut_bottom(12.0);
        self.button(rect, Button::new(key, None).main()) || self.key(KeyCode::Escape)
    }

    /// Turns pages by its buttons, the wheel, and Page Up and Down. Returns the items to show.
    pub fn pager(&mut self, rect: Rect, pager: &mut Pager, items: usize, on_a_page: usize) -> Range<usize> {
        let step = self.axis(KeyCode::PageUp, KeyCode::PageDown) - self.wheel() as i32;
        pager.page = pager.page.saturating_add_signed(step as isize);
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
        let last = items.saturating_sub(1) / on_a_page;
        pager.page = pager.page.min(last);
        if last > 0 {
            let mut row = rect.no_wider_than(200.0);
            let back = self.button(row.cut_left(46.0), Button::icon("button.previous_page", Icon::Prev));
            let on = self.button(row.cut_right(46.0), Button::icon("button.next_page", Icon::Next));
            if on || back {
                pager.page = (pager.page + if on { 1 } else { last }) % (last + 1);
            }
            self.canvas.pill(row.padded(6.0, 5.0), self.canvas.paper());
            self.canvas.text(
                &format!("{} / {}", pager.page + 1, last + 1),
                row.padded(10.0, 0.0),
                self.body(15.0).bold().centered(),
            );
        }
        pager.page * on_a_page..items.min((pager.page + 1) * on_a_page)
    }

    /// A line in the middle of `rect`, where there is nothing else to show.
    pub fn placeholder(&mut self, rect: Rect, key: &str) {
        let (text, style) = (self.text(key), self.body(17.0).centered());
        let card = rect.centered((style.width(&text) + 60.0).min(rect.w), 70.0);
        self.canvas.card(card, 18.0);
        self.canvas.paragraph(&text, card.padded(16.0, 6.0), style);
    }

    /// The cause, then the place, the line quoted and the help, as far as they fit.
    pub fn problem(&mut self, mut rect: Rect, problem: &Problem) {
        let color = if problem.is_error() { Color::BAD.darker(0.2) } else { Color::hex(0x9a6200) };
        let details =
            [problem.place(), problem.excerpt.as_ref().map(|line| line.trim().into()), problem.help.clone()];
        let style = TextStyle::new(15.0, color).bold();
        let spare = ((rect.h - 20.0 * details.iter().flatten().count() as f32) / 21.0) as usize;
        for line in style.wrap(&problem.message, rect.w, spare.max(1)) {
            self.canvas.text(&line, rect.cut_top(21.0), style);
        }
        for (index, detail) in details.iter().enumerate() {
            let Some(detail) = detail.as_ref().filter(|_| rect.h >= 18.0) else { continue };
            let mut line = rect.cut_top(20.0);
            if index == 1 {
                self.canvas.fill(line.cut_left(12.0).padded(4.5, 1.0), color);
            }
            let text = if index == 0 { self.aside(14.0).fit_end(detail, line.w) } else { detail.clone() };
            self.canvas.text(&text, line, if index == 1 { self.body(14.0) } else { self.aside(14.0) });
        }
    }

    /// A row of stars, of which the first `earned` are lit.
    pub fn stars(&mut self, rect: Rect, earned: usize, of: usize) {
        let row = rect.no_wider_than(rect.h * 1.05 * of as f32);
        for (index, slot) in row.table(1, of, 0.0).into_iter().enumerate() {
            self.star(slot, if index < earned { 1.0 } else { 0.0 });
        }
    }

    /// `lit` is the size of the gold star over the grey one.
    pub fn star(&mut self, slot: Rect, lit: f32) {
        let (center, size) = (slot.center(), slot.h.min(slot.w));
        self.canvas.icon(Icon::Star, center, size, self.canvas.ink().faded(0.16));
        self.canvas.icon_turned(
            Icon::Star,
            center.moved(0.0, size * 0.04),
            size,
            lit,
            0.0,
            Color::hex(0xd98a12),
        );
        self.canvas.icon_turned(Icon::Star, center, size * 0.94, lit, 0.0, Color::GOLD);
    }
}
