//! The dialog in which a vocabulary level's word list is typed or pasted.

use super::command::Command;
use crate::app::context::Context;
use crate::app::input::{Input, KeyCode};
use crate::app::ui::{Button, Ui};
use crate::content::tidy;
use crate::editor::word_list::{self, BadLine};
use crate::scene::{Color, Icon, TextStyle};

pub fn show(ui: &mut Ui, context: &mut Context, list: &mut String) -> Option<Command> {
    let mut room = ui.dialog("editor_words", &ui.text("editor.start_words"), 560.0, 620.0);
    let [clear, paste, cancel, done] = room.cut_bottom(48.0).columns(6.0);
    let note = room.cut_bottom(42.0);
    ui.text_area(room, "editor.edit_words", list, &ui.text("editor.words_example"));

    let parsed = word_list::parse(list);
    let text = match &parsed {
        Ok(pairs) => ui.fill("editor.words_count", &[&pairs.len()]),
        Err(BadLine::NoPair(line)) => ui.fill("editor.words_no_pair", &[line]),
        Err(BadLine::TooLong(line)) => ui.fill("editor.words_too_long", &[line]),
    };
    let style = if parsed.is_ok() { ui.aside(13.0) } else { TextStyle::new(13.0, Color::BAD.darker(0.2)) };
    ui.canvas.paragraph(&text, note, style);

    if ui.button(clear, Button::new("editor.clear", Icon::Trash)) {
        list.clear();
    }
    let asks = ui.button(paste, Button::new("editor.paste", Icon::Paste)) && !context.platform.ask_to_paste();
    if (asks || ui.took(Input::Command('v')))
        && let Some(pasted) = ui.pasted.take().or_else(|| context.paste())
    {
        *list = format!("{}\n{}", list.trim_end(), tidy(&pasted)).trim_start().into();
    }
    if ui.button(cancel, Button::new("editor.cancel", None)) || ui.key(KeyCode::Escape) {
        return Some(Command::Close);
    }
    let pairs = parsed.unwrap_or_default();
    ui.button(done, Button::new("button.done", None).main().enabled(!pairs.is_empty()))
        .then_some(Command::SetWords(pairs))
}
