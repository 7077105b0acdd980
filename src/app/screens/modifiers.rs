//! Switches modifiers on and off. They apply to games that start afterwards.

use super::Screen;
use crate::app::context::Context;
use crate::app::ui::{Pager, Ui};

#[derive(Default)]
pub struct Modifiers {
    pager: Pager,
}

impl Screen for Modifiers {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut room = ui.dialog("modifiers", &ui.text("modifiers.title"), 860.0, 576.0);
        ui.canvas.text(
            &ui.text("modifiers.about"),
            room.cut_top(16.0).moved(0.0, -9.0),
            ui.aside(14.0).centered(),
        );
        let pages = { room }.cut_bottom(42.0).cut_right(180.0);
        if ui.close_button(&mut room, "button.done") {
            context.back();
        }
        let Some(catalog) = context.catalog() else { return ui.placeholder(room, "common.loading") };
        // What the player has installed comes first, or the built-in ones would hide it on a later page.
        let (built_in, installed): (Vec<_>, Vec<_>) = catalog.packs.iter().partition(|pack| pack.builtin);
        let all: Vec<_> = installed.into_iter().chain(built_in).flat_map(|pack| &pack.modifiers).collect();
        let active = &mut context.settings.modifiers;
        active.retain(|id| all.iter().any(|info| info.id == *id));
        let shown = ui.pager(pages, &mut self.pager, all.len(), 10);
        for (rect, info) in room.table(5, 2, 8.0).into_iter().zip(&all[shown]) {
            let (face, chosen) = ui.card_button(&info.id, rect, false);
            let (mut face, on, language) =
                (face.padded(12.0, 6.0), active.contains(&info.id), ui.canvas.language);
            ui.draw_switch(face.cut_right(56.0).at(0.55, 0.5), on);
            let mut heading = face.cut_top(23.0);
            if let Some(game) = info.game {
                let only = ui.fill("modifiers.only", &[&ui.text(&format!("game.{game}"))]);
                ui.canvas.text(&only, heading.cut_right(110.0), ui.aside(12.0).right());
            }
            ui.canvas.text(info.name.get(language), heading, ui.body(16.0).bold());
            ui.canvas.paragraph(info.description.get(language), face, ui.aside(13.0));
            if chosen {
                active.retain(|id| *id != info.id);
                active.extend((!on).then(|| info.id.clone()));
            }
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
