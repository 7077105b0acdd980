//! The rules of one game, as its level tells them.

use crate::app::context::Context;
use crate::app::screen::Screen;
use crate::app::ui::{Button, Ui};
use crate::level::Presentation;
use crate::scene::{Icon, Rect};

const WIDTH: f32 = 600.0;
const GAP: f32 = 10.0;

/// The button that opens it.
pub fn button() -> Button {
    Button::new("rulebook.title", Icon::Help)
}

pub struct RulesDialog(pub Presentation);

impl Screen for RulesDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let (level, language, style) = (&self.0, ui.canvas.language, ui.body(16.0));
        let mut paragraphs = vec![(level.description.get(language), style.bold())];
        paragraphs.extend(level.rules.paragraphs(language).map(|text| (text, style)));
        paragraphs.retain(|(text, _)| !text.is_empty());

        let width = ui.dialog_room_width(WIDTH);
        let wrapped: Vec<_> = paragraphs
            .into_iter()
            .map(|(text, style)| (text, style.wrap(text, width, usize::MAX), style))
            .collect();
        let height = wrapped.iter().map(|(_, lines, _)| lines.len() as f32 * style.line_height() + GAP).sum();
        let mut room = ui.dialog_around("rules", level.name.get(language), WIDTH, height + 56.0);
        if ui.close_button(&mut room, "button.close") {
            context.back();
        }
        ui.scroll("rulebook", room, height, |ui, mut page| {
            for (text, lines, style) in &wrapped {
                ui.canvas.describe(text, Rect { h: style.line_height(), ..page });
                for line in lines {
                    ui.canvas.unspoken_text(line, page.cut_top(style.line_height()), *style);
                }
                page.cut_top(GAP);
            }
        });
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
