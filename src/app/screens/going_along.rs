//! The list of the files that go along with what is shared.

use crate::app::ui::Ui;
use crate::outgoing::Contents;
use crate::scene::Rect;

const HEADING_HEIGHT: f32 = 28.0;
const LINE_HEIGHT: f32 = 18.0;
/// A dialog makes room for this much of the list, and scrolls to the rest.
const SHOWN_HEIGHT: f32 = HEADING_HEIGHT + 6.5 * LINE_HEIGHT;

pub fn height(contents: &Contents) -> f32 {
    let section = |lines: usize| if lines == 0 { 0.0 } else { HEADING_HEIGHT + lines as f32 * LINE_HEIGHT };
    section(contents.sent.len()) + section(contents.left_out.len())
}

pub fn shown_height(contents: &Contents) -> f32 {
    height(contents).min(SHOWN_HEIGHT)
}

pub fn draw(ui: &mut Ui, mut room: Rect, contents: &Contents) {
    let total = contents.sent.iter().map(|(_, bytes)| bytes).sum();
    let heading = ui.fill("sharing.files", &[&contents.sent.len()]);
    let sent = contents.sent.iter().map(|(path, bytes)| (path, size(*bytes)));
    draw_section(ui, &mut room, (heading, size(total)), sent.collect());
    let heading = ui.fill("sharing.left_out", &[&contents.left_out.len()]);
    let left_out = contents.left_out.iter().map(|path| (path, String::new()));
    draw_section(ui, &mut room, (heading, String::new()), left_out.collect());
}

fn draw_section(
    ui: &mut Ui,
    room: &mut Rect,
    (heading, total): (String, String),
    lines: Vec<(&String, String)>,
) {
    if lines.is_empty() {
        return;
    }
    let mut top = room.cut_top(HEADING_HEIGHT).cut_bottom(20.0).padded(6.0, 0.0);
    ui.canvas.text(&total, top.cut_right(64.0), ui.body(13.0).bold().right());
    ui.canvas.text(&heading, top, ui.body(13.0).bold());
    for (path, size) in lines {
        let mut line = room.cut_top(LINE_HEIGHT).padded(6.0, 0.0);
        if line.intersection(ui.canvas.bounds()).is_some() {
            ui.canvas.text(&size, line.cut_right(64.0), ui.aside(13.0).right());
            ui.canvas.text(&ui.aside(13.0).fit_end(path, line.w), line, ui.aside(13.0));
        }
    }
}

fn size(bytes: usize) -> String {
    match bytes as f32 / 1000.0 {
        kilobytes @ ..10.0 => format!("{:.1} kB", kilobytes.max(0.1)),
        kilobytes @ ..1000.0 => format!("{kilobytes:.0} kB"),
        kilobytes => format!("{:.1} MB", kilobytes / 1000.0),
    }
}
