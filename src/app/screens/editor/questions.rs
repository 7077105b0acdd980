//! What the editor asks before any work could be lost.

use super::command::{AfterSaving, Command};
use crate::app::input::KeyCode;
use crate::app::ui::{Button, Ui, next_row, rows_height};
use crate::scene::Icon;

const WIDTH: f32 = 420.0;

pub fn show_unsaved(ui: &mut Ui) -> Option<Command> {
    let answers = [
        (Button::new("editor.save", Icon::Save).main(), Command::Save(AfterSaving::Leave)),
        (Button::new("editor.discard", Icon::Trash), Command::Discard),
        (Button::new("editor.keep_editing", None), Command::Close),
    ];
    ask(ui, "editor_unsaved", "editor.unsaved_title", "editor.unsaved_question", answers)
}

pub fn show_changed_on_disk(ui: &mut Ui, then: AfterSaving) -> Option<Command> {
    let answers = [
        (Button::new("editor.overwrite", Icon::Save), Command::Overwrite(then)),
        (Button::new("editor.reload", Icon::Folder), Command::Reload),
        (Button::new("editor.keep_editing", None).main(), Command::Close),
    ];
    ask(ui, "editor_changed", "editor.changed_title", "editor.changed_question", answers)
}

fn ask(
    ui: &mut Ui,
    layer: &'static str,
    title: &str,
    question: &str,
    answers: [(Button, Command); 3],
) -> Option<Command> {
    let (question, style) = (ui.text(question), ui.body(15.0).centered());
    let height = ui.lines_height(&question, ui.dialog_room_width(WIDTH), style) + 14.0;
    let mut room = ui.dialog_around(layer, &ui.text(title), WIDTH, height + rows_height(answers.len()));
    ui.lines(&mut room.cut_top(height), &question, style);
    let mut command = ui.key(KeyCode::Escape).then_some(Command::Close);
    for (button, answer) in answers {
        if ui.button(next_row(&mut room), button) {
            command = Some(answer);
        }
    }
    command
}
