//! Rows with a label on the left and a value on the right.

use std::ops::RangeInclusive;

use super::{Response, Ui};
use crate::app::input::{Input, KeyCode};
use crate::scene::{Color, Icon, Point, Rect};

impl Ui<'_> {
    /// Returns -1 or 1 when the player steps the value, and otherwise 0.
    pub fn stepper(&mut self, rect: Rect, key: &str, value: &str) -> i32 {
        let (response, mut control) = self.row(rect, key);
        let middle = control.center().x;
        for (icon, end) in [(Icon::Prev, control.cut_left(34.0)), (Icon::Next, control.cut_right(34.0))] {
            let accent = self.canvas.accent();
            self.canvas.disc(
                end.center(),
                28.0,
                if self.is_over(end) { accent.lighter(0.25) } else { accent },
            );
            self.canvas.icon(icon, end.center(), 16.0, Color::WHITE);
        }
        self.canvas.text(value, control.padded(2.0, 0.0), self.body(16.0).bold().centered());
        let step = if response.activated {
            if !self.by_keyboard() && self.pointer().is_some_and(|pointer| pointer.x < middle) {
                -1
            } else {
                1
            }
        } else if response.focused {
            self.axis(KeyCode::Left, KeyCode::Right)
        } else if response.hovered {
            self.wheel() as i32
        } else {
            0
        };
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
        let (response, mut control) = self.row(rect, key);
        *on ^= response.activated;
        self.clicked |= response.activated;
        self.draw_switch(control.cut_right(54.0).center(), *on);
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

    /// A labelled line of text. Returns whether Enter was pressed in it.
    pub fn field(&mut self, rect: Rect, key: &str, text: &mut String, placeholder: &str) -> bool {
        let entering = self.input == Some(Input::Key(KeyCode::Enter));
        let (response, _) = self.row(rect, key);
        let mut control = rect.padded(6.0, 5.0);
        control.cut_left((self.body(16.0).width(&self.text(key)) + 22.0).max(rect.w * 0.15));
        if response.held {
            self.focus_last();
        }
        if response.focused {
            text.extend(
                self.take(|input| if let Input::Typed(character) = input { Some(character) } else { None }),
            );
            if self.key(KeyCode::Backspace) {
                text.pop();
            }
            if self.took(Input::Command('v')) {
                text.push_str(macroquad::miniquad::window::clipboard_get().unwrap_or_default().trim());
            }
        }
        self.canvas.rounded(control, 8.0, Color::WHITE);
        self.canvas.ring(
            control,
            8.0,
            1.5,
            if response.focused { self.canvas.accent() } else { self.canvas.ink().faded(0.2) },
        );
        let (inner, style) = (control.padded(10.0, 0.0), self.body(15.0));
        let shown = &style.fit_end(text, inner.w);
        self.canvas.text(
            if text.is_empty() { placeholder } else { "" },
            inner.moved(4.0, 0.0),
            self.aside(15.0),
        );
        self.canvas.text(shown, inner, style);
        if response.focused {
            self.canvas.fill(
                Rect::around(inner.at(0.0, 0.5).moved(style.width(shown) + 1.0, 0.0), 1.5, 18.0),
                style.color,
            );
        }
        response.activated && entering
    }

    /// Returns the room for the value.
    fn row(&mut self, rect: Rect, key: &str) -> (Response, Rect) {
        let response = self.widget(key, rect, false);
        self.focus_ring(response, rect, 11.0);
        self.canvas.rounded(rect, 11.0, self.canvas.ink().faded(if response.hovered { 0.1 } else { 0.055 }));
        let mut label = rect.padded(6.0, 0.0);
        label.cut_left(8.0);
        self.canvas.text(&self.text(key), label, self.body(16.0));
        (response, label.cut_right((rect.w * 0.58).min(250.0)))
    }
}
