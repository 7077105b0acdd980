//! What the editor asks before any work could be lost, or left out of what is shared.

use super::command::{AfterSaving, Command};
use crate::app::ui::{Button, Tone, Ui};
use crate::editor::Document;
use crate::editor::readiness::{Cause, Unready};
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BeforeSharing {
    /// Open the first of the levels.
    Mend,
    Share,
    Cancel,
}

pub fn show_unready(ui: &mut Ui, levels: &[Unready]) -> Option<BeforeSharing> {
    let language = ui.canvas.language;
    let sentence = |level: &Unready| {
        let key =
            if level.cause == Cause::Unsaved { "editor.unready_unsaved" } else { "editor.unready_broken" };
        ui.fill(key, &[&level.name.get(language)])
    };
    let question = Vec::from_iter(levels.iter().map(sentence)).join(" ");
    let mend = ui.fill("editor.open_level", &[&levels.first()?.name.get(language)]);
    let answers = vec![
        (Button::text(mend, Icon::Edit).named("editor.open_level").main(), BeforeSharing::Mend),
        (Button::new("editor.share_anyway", Icon::Share), BeforeSharing::Share),
        (Button::new("editor.cancel", None), BeforeSharing::Cancel),
    ];
    ui.ask("editor_unready", &ui.text("editor.unready_title"), &question, answers, BeforeSharing::Cancel)
}
