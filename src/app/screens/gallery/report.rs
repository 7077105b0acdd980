//! Tells a server's operator that something is wrong with an entry.

use super::asking::Asking;
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::screen::Screen;
use crate::app::ui::{Button, ROW_GAP, Tone, Ui, next_row, rows_height};
use crate::scene::Icon;
use crate::text::Language;
use crate::wire::Link;

const REASONS: [&str; 5] =
    ["report.offensive", "report.copied", "report.personal", "report.broken", "report.other"];

pub struct ReportDialog {
    link: Link,
    reason: &'static str,
    details: String,
    asking: Asking<()>,
}

impl ReportDialog {
    pub fn new(link: Link) -> Self {
        Self { link, reason: REASONS[0], details: String::new(), asking: Asking::default() }
    }
}

impl Screen for ReportDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut room = ui.dialog_around("report", &ui.text("report.title"), 460.0, rows_height(3) + 30.0);
        let language = ui.canvas.language;
        ui.canvas.text(&ui.text("report.note"), room.cut_top(30.0).cut_top(22.0), ui.aside(14.0).centered());
        ui.choice(next_row(&mut room), "report.reason", &mut self.reason, &REASONS, |key| language.say(key));
        ui.field(next_row(&mut room), "report.details", &mut self.details, "");
        let [close, send] = next_row(&mut room).columns(ROW_GAP);
        let is_closed = ui.button(close, Button::new("editor.cancel", None)) || ui.key(KeyCode::Escape);
        let button = Button::new("report.send", Icon::Flag).toned(Tone::Chosen, true);
        if ui.button(send, button.enabled(!self.asking.is_waiting())) {
            let reason = format!("{}. {}", Language::English.say(self.reason), self.details);
            self.asking =
                Asking::signed(&self.link.server, context, |signer| signer.report(&self.link.id, &reason));
        }
        let is_sent = !ui.inert && self.asking.take_or_tell(context).is_some();
        if is_sent {
            context.toast(ui.text("report.sent"));
        }
        if is_closed || is_sent {
            context.back();
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
