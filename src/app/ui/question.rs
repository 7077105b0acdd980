//! A dialog that asks one question.

use super::button::Button;
use super::form::{next_row, rows_height};
use super::pass::Ui;
use crate::app::input::KeyCode;

const WIDTH: f32 = 420.0;

impl Ui<'_> {
    /// Returns the answer whose button was pressed, or `on_escape`.
    pub fn ask<T>(
        &mut self,
        layer: &'static str,
        title: &str,
        question: &str,
        answers: Vec<(Button, T)>,
        on_escape: T,
    ) -> Option<T> {
        let style = self.body(15.0).centered();
        let text_height = self.lines_height(question, self.dialog_room_width(WIDTH), style) + 14.0;
        let height = text_height + rows_height(answers.len());
        let room = self.dialog_around(layer, title, WIDTH, height);
        let mut chosen = self.key(KeyCode::Escape).then_some(on_escape);
        self.scroll(layer, room, height, |ui, mut room| {
            ui.lines(&mut room.cut_top(text_height), question, style);
            for (button, answer) in answers {
                if ui.button(next_row(&mut room), button) {
                    chosen = Some(answer);
                }
            }
        });
        chosen
    }
}
