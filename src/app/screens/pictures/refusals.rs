//! The dialog that says which files were not added, and why.

use crate::app::ui::Ui;
use crate::problem::Problem;

const WIDTH: f32 = 480.0;
/// Of the files that have one cause, so many are named.
const NAMED: usize = 4;

/// Returns whether it was closed.
pub fn show(ui: &mut Ui, refused: &[(String, Problem)]) -> bool {
    let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
    for (name, problem) in refused {
        let cause = problem.in_language(ui.canvas.language).message;
        match groups.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, names)) => names.push(name),
            None => groups.push((cause, vec![name])),
        }
    }
    let mut paragraphs = Vec::new();
    for (cause, names) in groups {
        let mut listed = names[..names.len().min(NAMED)].join(&ui.text("imported.comma"));
        if names.len() > NAMED {
            listed = ui.fill("pictures.and_more", &[&listed, &(names.len() - NAMED)]);
        }
        paragraphs.extend([(listed, ui.body(15.0).bold(), 2.0), (cause, ui.body(15.0), 14.0)]);
    }
    let width = ui.dialog_room_width(WIDTH);
    let height =
        paragraphs.iter().map(|(text, style, gap)| ui.lines_height(text, width, *style) + gap).sum::<f32>();
    let mut room = ui.dialog_around("pictures_refused", &ui.text("pictures.refused"), WIDTH, height + 58.0);
    let is_closed = ui.close_button(&mut room, "button.close");
    ui.scroll("pictures_refused", room, height, |ui, mut room| {
        for (text, style, gap) in &paragraphs {
            ui.lines(&mut room, text, *style);
            room.cut_top(*gap);
        }
    });
    is_closed
}
