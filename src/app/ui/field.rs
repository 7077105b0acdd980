//! A line of text that the player types.

use super::pass::Ui;
use crate::app::input::{Input, KeyCode};
use crate::scene::{Color, Rect};

impl Ui<'_> {
    /// A labelled line of text. Returns whether Enter was pressed in it.
    pub fn field(&mut self, rect: Rect, key: &str, text: &mut String, placeholder: &str) -> bool {
        let entering = self.input == Some(Input::Key(KeyCode::Enter));
        let label = self.text(key);
        let label_width = (self.body(16.0).width(&label) + 28.0).max(rect.w * 0.15);
        let (response, control) = self.row(rect, key, &label, rect.w - label_width - 6.0);
        let control = control.padded(0.0, 5.0);
        if response.held {
            self.focus_last();
        }
        if response.focused {
            self.text_field = Some(self.canvas.in_pixels(control));
            text.extend(
                self.take(|input| if let Input::Typed(character) = input { Some(character) } else { None }),
            );
            if self.key(KeyCode::Backspace) {
                text.pop();
            }
            if self.took(Input::Command('v')) {
                text.push_str(self.pasted.take().unwrap_or_default().trim());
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
}
