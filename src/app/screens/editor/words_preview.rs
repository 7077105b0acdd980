//! The pairs that a word list gives, under the choices of how to read it.

use crate::app::ui::{Control, Ui, rows_height};
use crate::content::word_list::{Choices, Line, Separator, WordList};
use crate::scene::{Color, Rect, TextStyle};

const LINE_HEIGHT: f32 = 32.0;
const GAP: f32 = 7.0;

/// Returns the number of a line with a fault that the author has pressed.
pub fn show(ui: &mut Ui, view: Rect, list: Option<&WordList>, choices: &mut Choices) -> Option<u32> {
    let lines = list.map_or(&[][..], |list| &list.lines);
    let has_columns = list.is_some_and(|list| list.table.columns.len() > 2) || choices.columns.is_some();
    let choice_count = 1 + list.map_or(0, |_| 1 + 2 * usize::from(has_columns));
    // A phone that is held sideways has the choices in twos, which leaves room for some pairs.
    let across = if ui.is_short() { 2 } else { 1 };
    let form_height = rows_height(choice_count.div_ceil(across));
    let mut pressed = None;
    let height = form_height + GAP + lines.len() as f32 * LINE_HEIGHT;
    ui.scroll("word_preview", view.padded(0.0, 4.0), height, |ui, mut room| {
        let mut slots = &room.cut_top(form_height).table(choice_count.div_ceil(across), across, GAP)[..];
        room.cut_top(GAP);
        if let Some(list) = list.filter(|_| has_columns) {
            choose_columns(ui, [slots[0], slots[1]], list, choices);
            slots = &slots[2..];
        }
        choose_separator(ui, slots[0], list, choices);
        if let Some(list) = list {
            let mut has_header = list.table.header_line.is_some();
            ui.toggle(slots[1], "word_list.header", &mut has_header);
            if has_header != list.table.header_line.is_some() {
                choices.has_header = Some(has_header);
            }
        }
        // Only the lines in view are drawn, since there may be thousands.
        let first = ((view.y - room.y) / LINE_HEIGHT).max(0.0) as usize;
        for (index, line) in lines.iter().enumerate().skip(first).take((view.h / LINE_HEIGHT) as usize + 2) {
            let rect = Rect { y: room.y + index as f32 * LINE_HEIGHT, h: LINE_HEIGHT - 2.0, ..room };
            pressed = show_line(ui, rect, line).then_some(line.number).or(pressed);
        }
    });
    pressed
}

fn choose_columns(ui: &mut Ui, slots: [Rect; 2], list: &WordList, choices: &mut Choices) {
    let mut columns = list.columns;
    for (side, key) in ["word_list.first_column", "word_list.second_column"].into_iter().enumerate() {
        let free: Vec<_> =
            list.table.columns.iter().copied().filter(|&column| column != columns[1 - side]).collect();
        ui.choice(slots[side], key, &mut columns[side], &free, |&column| list.column_name(column));
    }
    if columns != list.columns {
        choices.columns = Some(columns);
    }
}

fn choose_separator(ui: &mut Ui, rect: Rect, list: Option<&WordList>, choices: &mut Choices) {
    let (language, present) = (ui.canvas.language, list.map(|list| list.table.separator));
    let name = |separator: &Option<Separator>| {
        separator.map_or_else(|| language.say("word_list.separator_unclear"), |known| known.name(language))
    };
    let mut chosen = present;
    ui.choice(rect, "word_list.separator", &mut chosen, &Separator::ALL.map(Some), name);
    if chosen != present {
        (choices.separator, choices.columns) = (chosen, None);
    }
}

/// Returns whether it has a fault and was pressed.
fn show_line(ui: &mut Ui, rect: Rect, line: &Line) -> bool {
    let tint = if line.pair.is_ok() { ui.canvas.ink().faded(0.04) } else { Color::BAD.faded(0.16) };
    ui.canvas.rounded(rect, 7.0, tint);
    let mut room = rect.padded(6.0, 0.0);
    ui.canvas.text(&line.number.to_string(), room.cut_left(36.0), ui.aside(12.0));
    match &line.pair {
        Ok(pair) => {
            let slots = [room.cut_left(room.w * 0.4).padded(2.0, 0.0), room];
            for (side, slot) in pair.iter().zip(slots) {
                ui.canvas.text(&side[..side.floor_char_boundary(200)], slot, ui.body(15.0));
            }
            false
        }
        Err(fault) => {
            let style = TextStyle::new(13.0, Color::BAD.darker(0.3));
            let response = ui.widget(&format!("line {}", line.number), rect, false, Control::card());
            ui.canvas.text(&fault.sentence(ui.canvas.language), room, style);
            ui.focus_ring(response, rect, 7.0);
            response.activated
        }
    }
}
