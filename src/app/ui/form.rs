//! Rows with a label on the left and a value on the right.

use std::ops::RangeInclusive;

use super::control::Control;
use super::pass::{Response, Ui};
use crate::app::input::KeyCode;
use crate::scene::{Color, Icon, Point, Rect};

/// High enough for a finger.
pub const ROW_HEIGHT: f32 = 44.0;
pub const ROW_GAP: f32 = 7.0;

/// The height of a form of `count` rows.
pub fn rows_height(count: usize) -> f32 {
    (count as f32 * (ROW_HEIGHT + ROW_GAP) - ROW_GAP).max(0.0)
}

/// Takes a row, and the gap under it, off the top of `form`.
pub fn next_row(form: &mut Rect) -> Rect {
    let row = form.cut_top(ROW_HEIGHT);
    form.cut_top(ROW_GAP);
    row
}

impl Ui<'_> {
    /// Returns -1 or 1 when the player steps the value, and otherwise 0.
    pub fn stepper(&mut self, rect: Rect, key: &str, value: &str) -> i32 {
        self.labelled_stepper(rect, key, &self.text(key), value)
    }

    /// A stepper whose label is not one of our messages, such as a level's option.
    pub fn labelled_stepper(&mut self, rect: Rect, name: &str, label: &str, value: &str) -> i32 {
        let (response, mut control) =
            self.row(rect, name, Control::slider(label, value), (rect.w * 0.6).min(250.0));
        let middle = control.center().x;
        for (icon, end) in [(Icon::Prev, control.cut_left(34.0)), (Icon::Next, control.cut_right(34.0))] {
            let accent = self.canvas.accent();
            let is_hovered = response.hovered && self.is_over(end);
            self.canvas.disc(end.center(), 30.0, if is_hovered { accent.lighter(0.25) } else { accent });
            self.canvas.icon(icon, end.center(), 16.0, Color::WHITE);
        }
        self.row_text(value, control.padded(2.0, 0.0), true);

        let mut step = 0;
        if response.activated {
            let is_on_the_left = !self.by_keyboard() && self.pointer().is_some_and(|at| at.x < middle);
            step = if is_on_the_left { -1 } else { 1 };
        } else if response.focused {
            step = self.axis(KeyCode::Left, KeyCode::Right);
        }
        if step == 0 && response.hovered {
            let wheel = self.wheel();
            step = self.memory.whole_notches(wheel).signum();
        }
        if step != 0 {
            self.clicked = true;
            self.focus_last();
        }
        step
    }

    pub fn number(&mut self, rect: Rect, key: &str, value: &mut u8, range: RangeInclusive<u8>) {
        let step = self.stepper(rect, key, &value.to_string());
        *value = value.saturating_add_signed(step as i8).clamp(*range.start(), *range.end());
    }

    /// Steps round `options`, each shown as `name` says.
    pub fn choice<T: Clone + PartialEq>(
        &mut self,
        rect: Rect,
        key: &str,
        value: &mut T,
        options: &[T],
        name: impl Fn(&T) -> String,
    ) {
        let step = self.stepper(rect, key, &name(value));
        if step != 0 && !options.is_empty() {
            let index =
                options.iter().position(|option| option == value).map_or(0, |index| index as i32 + step);
            *value = options[index.rem_euclid(options.len() as i32) as usize].clone();
        }
    }

    pub fn toggle(&mut self, rect: Rect, key: &str, on: &mut bool) {
        let (response, control) = self.row(rect, key, Control::switch(self.text(key), *on), 58.0);
        *on ^= response.activated;
        self.clicked |= response.activated;
        self.draw_switch(control.center(), *on);
    }

    pub fn draw_switch(&mut self, center: Point, on: bool) {
        let track = Rect::around(center, 48.0, 26.0);
        self.canvas.pill(track, if on { Color::GOOD } else { self.canvas.ink().faded(0.28) });
        let knob = center.moved(if on { 11.0 } else { -11.0 }, 0.0);
        self.canvas.disc(knob, 21.0, Color::WHITE);
        if on {
            self.canvas.icon(Icon::Check, knob, 14.0, Color::GOOD);
        }
    }

    /// Draws a row and its label, and returns the `value_width` at its right end.
    pub(super) fn row(
        &mut self,
        rect: Rect,
        name: &str,
        control: Control,
        value_width: f32,
    ) -> (Response, Rect) {
        let label = control.name.clone();
        let response = self.widget(name, rect, false, control);
        self.focus_ring(response, rect, 11.0);
        self.canvas.rounded(rect, 11.0, self.canvas.ink().faded(if response.hovered { 0.1 } else { 0.055 }));
        let mut room = rect.padded(6.0, 0.0);
        room.cut_left(6.0);
        let end = room.cut_right(value_width);
        self.row_text(&label, room, false);
        (response, end)
    }

    /// On one line where it nearly fits, and otherwise smaller, on two.
    fn row_text(&mut self, text: &str, rect: Rect, is_value: bool) {
        let size = if self.body(16.0).width(text) * 0.85 <= rect.w { 16.0 } else { 13.0 };
        let style = if is_value { self.body(size).bold().centered() } else { self.body(size) };
        if size == 16.0 {
            self.canvas.unspoken_text(text, rect, style);
        } else {
            self.canvas.unspoken(|canvas| canvas.paragraph(text, rect, style));
        }
    }
}
