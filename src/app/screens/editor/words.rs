//! The dialog in which a lesson's word list is typed, pasted or opened.

use std::path::Path;

use super::command::Command;
use super::words_preview;
use crate::app::context::Context;
use crate::app::input::{Input, KeyCode};
use crate::app::route::{Route, Wanted, WordFile};
use crate::app::ui::{Button, LineMarks, Ui};
use crate::content::tidy;
use crate::content::word_list::{Choices, Fault, Separator, Unclear, WordList, joined};
use crate::editor::word_list::{self, MAX_PAIRS};
use crate::scene::{Color, Icon, Rect, TextStyle};

const FIELD: &str = "editor.edit_words";

#[derive(Default)]
pub struct WordsBox {
    choices: Choices,
    /// The text and the choices that were read last, and what they gave.
    read: Option<(String, Choices, Result<WordList, Unclear>)>,
    /// A small screen has room for the text or the preview.
    shows_preview: bool,
    /// The line with a fault that the author went to last, and whether the text has yet to show it.
    visited: (u32, bool),
    /// A file that was dropped or picked, until the next pass.
    received: Option<WordFile>,
}

impl WordsBox {
    pub fn receive(&mut self, file: WordFile) {
        self.received = Some(file);
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut Context, text: &mut String) -> Option<Command> {
        let mut room = ui.dialog("editor_words", &ui.text("editor.start_words"), 940.0, 660.0);
        let (tools, answers) = cut_buttons(ui, &mut room);
        let note = room.cut_bottom(if ui.is_narrow() { 62.0 } else { 48.0 }).padded(0.0, 4.0);
        self.take_new_list(ui, text);

        let (mut choices, mut wanted_line) = (self.choices, None);
        let is_same = self.read.as_ref().is_some_and(|(read, with, _)| read == text && *with == choices);
        let read = self.read.take().filter(|_| is_same);
        let read = read.unwrap_or_else(|| (text.clone(), choices, WordList::read(text, choices)));
        let list = read.2.as_ref();

        let [left, right] = if ui.is_small() { [room; 2] } else { room.columns(16.0) };
        if !ui.is_small() || !self.shows_preview {
            self.show_text(ui, left, text, list.ok());
        }
        if !ui.is_small() || self.shows_preview {
            wanted_line = words_preview::show(ui, right, list.ok(), &mut choices);
        }
        self.choices = choices;
        let fits = list.is_ok_and(|list| word_list::fits(list.pairs()));
        if let Some(line) = self.show_note(ui, note, list, fits).or(wanted_line) {
            (self.visited, self.shows_preview) = ((line, true), false);
        }
        self.show_tools(ui, context, tools, text);
        let command = show_answers(ui, answers, list.ok().filter(|_| fits));
        if matches!(command, Some(Command::SetWords(_))) {
            *self = Self::default();
        } else {
            self.read = Some(read);
        }
        command
    }

    fn show_text(&mut self, ui: &mut Ui, frame: Rect, text: &mut String, list: Option<&WordList>) {
        let bad: Vec<_> = list.iter().flat_map(|list| list.faults()).map(|(line, _)| line).collect();
        let go_to = std::mem::take(&mut self.visited.1).then_some(self.visited.0);
        let length = text.len();
        ui.text_area(frame, FIELD, text, &ui.text("word_list.example"), LineMarks { bad: &bad, go_to });

        // A tab cannot be typed, so in a line that lacks its tab, an equals sign gives one.
        let caret = ui.selection_in(FIELD).map_or(0, |selection| selection.start);
        let has_typed_equals =
            text.len() == length + 1 && text.get(..caret).is_some_and(|start| start.ends_with('='));
        if let Some(list) = list.filter(|list| has_typed_equals && list.table.separator == Separator::Tab) {
            let line = text[..caret].matches('\n').count() as u32 + 1;
            if list.faults().any(|fault| fault == (line, Fault::OneSide)) {
                text.replace_range(caret - 1..caret, "\t");
            }
        }
    }

    /// Takes a file, or a paste that is a list of its own. Any other paste is left to the text box.
    fn take_new_list(&mut self, ui: &mut Ui, text: &mut String) {
        if let Some(WordFile { name, text: new, .. }) = self.received.take() {
            ui.leave_caret();
            return self.add(text, &new, Choices::for_file(Path::new(&name)));
        }
        let Some(pasted) = ui.pasted.as_deref() else { return };
        let is_hidden = ui.is_small() && self.shows_preview;
        let has_lines = pasted.trim().contains(['\n', '\r']);
        let replaces_all = ui.selection_in(FIELD) == Some(0..text.len());
        let is_at_end = ui.selection_in(FIELD).is_none_or(|selection| selection.start >= text.len());
        if (is_hidden || word_list::is_sample(text) || has_lines && (is_at_end || replaces_all))
            && ui.took(Input::Command('v'))
        {
            if replaces_all && !is_hidden {
                text.clear();
            }
            self.add(text, &ui.pasted.take().unwrap_or_default(), Choices::default());
            ui.leave_caret();
        }
    }

    /// The first list takes the place of the samples, and a later one goes below.
    fn add(&mut self, text: &mut String, new: &str, choices: Choices) {
        let new = tidy(new);
        if new.trim().is_empty() {
            return;
        }
        if text.trim().is_empty() || word_list::is_sample(text) {
            (*text, self.choices) = (new, choices);
        } else {
            *text = joined(text, &new, &mut self.choices);
        }
        (self.shows_preview, self.visited) = (true, (0, false));
    }

    /// Says what the list gives, or what is wrong with it. Returns a line that the author asks to go to.
    fn show_note(
        &self,
        ui: &mut Ui,
        mut room: Rect,
        list: Result<&WordList, &Unclear>,
        fits: bool,
    ) -> Option<u32> {
        let language = ui.canvas.language;
        let mut wanted = None;
        let trouble = match list {
            Err(Unclear::Empty) => return None,
            Err(unclear) => unclear.sentence(language),
            Ok(_) if !fits => ui.fill("word_list.too_long", &[&MAX_PAIRS]),
            Ok(list) => {
                let from =
                    |first: u32| list.faults().find(|&(line, _)| line >= first).or(list.faults().next());
                let Some((line, fault)) = from(self.visited.0) else {
                    let count = ui.fill("word_list.count", &[&list.pairs().count()]);
                    let sentences: Vec<_> = [count].into_iter().chain(list.omissions(language)).collect();
                    ui.canvas.paragraph(&sentences.join(" "), room, ui.aside(13.0));
                    return None;
                };
                let is_there = line == self.visited.0 && list.faults().count() > 1;
                let key = if is_there { "word_list.next_fault" } else { "word_list.go_to_fault" };
                let slot = room.cut_right(96.0).centered(96.0, 40.0);
                room.cut_right(8.0);
                if ui.button(slot, Button::new(key, None).named("word_list.go_to_fault")) {
                    wanted = if is_there { from(line + 1).map(|(next, _)| next) } else { Some(line) };
                }
                let lacks_tab = fault == Fault::OneSide && list.table.separator == Separator::Tab;
                let key = if lacks_tab { "word_list.fault_without_tab" } else { "word_list.fault" };
                ui.fill(key, &[&line, &fault.sentence(language)])
            }
        };
        ui.canvas.paragraph(&trouble, room, TextStyle::new(13.0, Color::BAD.darker(0.2)));
        wanted
    }

    fn show_tools(&mut self, ui: &mut Ui, context: &mut Context, row: Rect, text: &mut String) {
        let (slots, stacked) = (row.table(1, 3 + usize::from(ui.is_small()), 6.0), ui.is_small());
        if ui.button(slots[0], Button::new("editor.clear", Icon::Trash).stacked(stacked)) {
            text.clear();
            *self = Self::default();
        }
        if ui.button(slots[1], Button::new("editor.paste", Icon::Paste).stacked(stacked)) {
            // A browser answers later, with Ctrl+V.
            ui.leave_caret();
            if !context.platform.ask_to_paste() {
                self.add(text, &context.paste().unwrap_or_default(), Choices::default());
            }
        }
        if ui.button(slots[2], Button::new("word_list.open", Icon::Folder).stacked(stacked)) {
            context.open(Route::Pick(Wanted::WordList));
        }
        if let Some(&slot) = slots.get(3) {
            let (key, icon) = if self.shows_preview {
                ("word_list.text", Icon::Edit)
            } else {
                ("word_list.preview", Icon::Eye)
            };
            self.shows_preview ^=
                ui.button(slot, Button::new(key, icon).stacked(true).named("word list view"));
        }
    }
}

/// The room for the tools, and for Cancel and Done.
fn cut_buttons(ui: &Ui, room: &mut Rect) -> (Rect, Rect) {
    let mut row = room.cut_bottom(48.0);
    if ui.is_narrow() {
        room.cut_bottom(8.0);
        return (room.cut_bottom(48.0), row);
    }
    let [tools, _] = row.columns(16.0);
    (tools, row.cut_right(tools.w))
}

/// Where lines would be skipped, the button says so.
fn show_answers(ui: &mut Ui, mut row: Rect, list: Option<&WordList>) -> Option<Command> {
    let cancel = row.cut_left(row.w * 0.36);
    row.cut_left(6.0);
    if ui.button(cancel, Button::new("editor.cancel", None)) || ui.key(KeyCode::Escape) {
        return Some(Command::Close);
    }
    let (pairs, faults) = list.map_or((0, 0), |list| (list.pairs().count(), list.faults().count()));
    let done = match faults {
        0 => Button::new("button.done", None),
        _ => Button::text(ui.fill("word_list.skip", &[&faults, &pairs]), None).named("word_list.skip"),
    };
    let is_done = ui.button(row, done.main().enabled(pairs > 0));
    list.filter(|_| is_done).map(|list| Command::SetWords(list.pairs().cloned().collect()))
}
