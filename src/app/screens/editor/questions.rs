//! What the editor asks before any work could be lost.

use super::command::{AfterSaving, Command};
use crate::app::ui::{Button, Tone, Ui};
use crate::editor::Document;
use crate::scene::Icon;

pub fn show_unsaved(ui: &mut Ui, document: &Document) -> Option<Command> {
    let can_save = document.has_unsaved_edits();
    let mut answers = Vec::new();
    if can_save {
        answers.push((Button::new("editor.save", Icon::Save).main(), Command::Save(AfterSaving::Leave)));
    }
    answers.extend([
        (Button::new("editor.keep_draft", Icon::Edit).toned(Tone::Main, !can_save), Command::LeaveWithDraft),
        (Button::new("editor.discard", Icon::Trash), Command::Discard),
        (Button::new("editor.keep_editing", None), Command::Close),
    ]);
    let title = if can_save { "editor.unsaved_title" } else { "editor.keep_title" };
    let question = if document.has_unfinished_text() {
        "editor.unfinished_question"
    } else if can_save {
        "editor.unsaved_question"
    } else {
        "editor.undone_question"
    };
    ui.ask("editor_unsaved", &ui.text(title), &ui.text(question), answers, Command::Close)
}

pub fn show_changed_on_disk(ui: &mut Ui, then: AfterSaving) -> Option<Command> {
    let answers = vec![
        (Button::new("editor.overwrite", Icon::Save), Command::Overwrite(then)),
        (Button::new("editor.reload", Icon::Folder), Command::Reload),
        (Button::new("editor.keep_editing", None).main(), Command::Close),
    ];
    let (title, question) = (ui.text("editor.changed_title"), ui.text("editor.changed_question"));
    ui.ask("editor_changed", &title, &question, answers, Command::Close)
}
