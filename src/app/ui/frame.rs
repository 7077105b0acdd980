//! What goes round a screen's content: a page's heading, or a dialog's card.

use super::button::Button;
use super::pass::Ui;
use crate::app::input::KeyCode;
use crate::scene::{Color, Icon, Rect};

const WIDEST_PAGE: f32 = 1080.0;

/// The room that a full screen has, and whether the player asked to leave it.
pub struct Page {
    /// Beside the title, for the screen's own buttons. See [`Ui::tool`].
    pub tools: Rect,
    pub body: Rect,
    pub left: bool,
}

impl Ui<'_> {
    pub fn page(&mut self, layer: &'static str, title: &str) -> Page {
        self.canvas.background();
        self.page_over_backdrop(layer, title)
    }

    /// A page for a screen that has drawn its own background.
    pub fn page_over_backdrop(&mut self, layer: &'static str, title: &str) -> Page {
        self.layer(layer);
        let (margin, gap) = if self.is_small() { (10.0, 9.0) } else { (18.0, 14.0) };
        let mut body = self.canvas.bounds().padded(margin, gap).no_wider_than(WIDEST_PAGE);
        let mut tools = body.cut_top(46.0);
        body.cut_top(gap);
        let clicked = self.button(tools.cut_left(48.0), Button::icon("button.back", Icon::Back));
        let left = clicked || self.key(KeyCode::Escape);
        tools.cut_left(gap);
        let style =
            self.body(if self.is_narrow() { 22.0 } else { 28.0 }).bold().outlined(self.canvas.paper());
        let width = (style.width(title) + 4.0).min(tools.w * 0.48);
        self.canvas.heading(title, tools.cut_left(width), style);
        Page { tools, body, left }
    }

    /// A button at the right end of what is left of a page's tools.
    pub fn tool(&mut self, page: &mut Page, button: Button) -> bool {
        let rect = page.tools.cut_right(if self.is_narrow() { 70.0 } else { 156.0 });
        page.tools.cut_right(6.0);
        self.button(rect, button.stacked(self.is_narrow()))
    }

    /// Dims what is behind, and returns the room under the title. On a small screen the card is cut
    /// down to fit, so the room may be less than was asked for.
    pub fn dialog(&mut self, layer: &'static str, title: &str, width: f32, height: f32) -> Rect {
        self.layer(layer);
        let bounds = self.canvas.bounds();
        self.canvas.fill(bounds, Color::SHADE.faded(0.42));
        let largest = bounds.inset(if self.is_small() { 7.0 } else { 12.0 });
        let card = largest.centered(width.min(largest.w), height.min(largest.h));
        self.canvas.card(card, 24.0);
        let sides = if self.is_narrow() { 14.0 } else { 24.0 };
        let (ends, title_size, gap) = if self.is_short() { (10.0, 21.0, 6.0) } else { (20.0, 26.0, 12.0) };
        let mut room = card.padded(sides, ends);
        self.canvas.heading(title, room.cut_top(title_size + 10.0), self.body(title_size).bold().centered());
        room.cut_top(gap);
        room
    }

    /// A dialog whose room is `room_height` high, if the screen allows.
    pub fn dialog_around(&mut self, layer: &'static str, title: &str, width: f32, room_height: f32) -> Rect {
        let frame = if self.is_short() { 57.0 } else { 88.0 };
        self.dialog(layer, title, width, room_height + frame)
    }

    /// The width of the room in a dialog that asks for `width`, to measure text before it opens.
    pub fn dialog_room_width(&self, width: f32) -> f32 {
        let largest = self.canvas.bounds().w - if self.is_small() { 14.0 } else { 24.0 };
        width.min(largest) - if self.is_narrow() { 28.0 } else { 48.0 }
    }

    /// The button that ends a dialog, at the foot of `room`. Escape does the same.
    pub fn close_button(&mut self, room: &mut Rect, key: &'static str) -> bool {
        let rect = room.cut_bottom(44.0).no_wider_than(180.0);
        room.cut_bottom(12.0);
        self.close_button_in(rect, key)
    }

    pub fn close_button_in(&mut self, rect: Rect, key: &'static str) -> bool {
        self.button(rect, Button::new(key, None).main()) || self.key(KeyCode::Escape)
    }
}
