//! The rules of one game, as its level tells them.

use crate::app::context::Context;
use crate::app::screen::Screen;
use crate::app::ui::{Button, Ui};
use crate::level::Presentation;
use crate::scene::Icon;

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
            .map(|(text, style)| (style.wrap(text, width, usize::MAX), style))
            .collect();
        let height = wrapped.iter().map(|(lines, _)| lines.len() as f32 * style.line_height() + GAP).sum();
        let mut room = ui.dialog_around("rules", level.name.get(language), WIDTH, height + 56.0);
        if ui.close_button(&mut room, "button.close") {
            context.back();
        }
        ui.scroll("rulebook", room, height, |ui, mut page| {
            for (lines, style) in &wrapped {
                for line in lines {
                    ui.canvas.text(line, page.cut_top(style.line_height()), *style);
                }
                page.cut_top(GAP);
            }
        });
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
