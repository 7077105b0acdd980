//! Switches modifiers on and off. They apply to games that start afterwards.

use crate::app::context::Context;
use crate::app::screen::Screen;
use crate::app::ui::{Control, Pager, Ui};
use crate::library::catalog::ModifierInfo;
use crate::scene::Rect;

#[derive(Default)]
pub struct Modifiers {
    pager: Pager,
}

/// Returns whether it was pressed.
pub fn show_switch(ui: &mut Ui, rect: Rect, info: &ModifierInfo, is_on: bool) -> bool {
    let (face, chosen) =
        ui.card_as(&info.id, rect, false, Control::switch(info.name.get(ui.canvas.language), is_on));
    let (mut room, language) = (face.padded(12.0, 5.0), ui.canvas.language);
    ui.draw_switch(room.cut_right(54.0).at(0.55, 0.5), is_on);
    let mut heading = room.cut_top(23.0);
    if let Some(game) = info.game {
        let only = ui.fill("modifiers.only", &[&ui.text(&format!("game.{game}"))]);
        ui.canvas.text(&only, heading.cut_right(100.0), ui.aside(12.0).right());
    }
    ui.canvas.text(info.name.get(language), heading, ui.body(16.0).bold());
    ui.canvas.paragraph(
        info.description.get(language),
        room,
        ui.aside(if ui.is_small() { 12.0 } else { 13.0 }),
    );
    chosen
}

impl Screen for Modifiers {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut room = ui.dialog("modifiers", &ui.text("modifiers.title"), 860.0, 720.0);
        if !ui.is_short() {
            ui.lines(&mut room, &ui.text("modifiers.about"), ui.aside(14.0).centered());
            room.cut_top(8.0);
        }
        let mut foot = room.cut_bottom(44.0);
        room.cut_bottom(8.0);
        if ui.close_button_in(foot.cut_right(if ui.is_narrow() { 110.0 } else { 180.0 }), "button.done") {
            context.back();
        }
        let Some(catalog) = context.catalog() else { return ui.placeholder(room, "common.loading") };
        // What the player has installed comes first, or the built-in ones would hide it on a later page.
        let (built_in, installed): (Vec<_>, Vec<_>) = catalog.packs.iter().partition(|pack| pack.builtin);
        let all: Vec<_> = installed.into_iter().chain(built_in).flat_map(|pack| &pack.modifiers).collect();
        let active = &mut context.settings.modifiers;
        active.retain(|id| all.iter().any(|info| info.id == *id));
        let cells = room.table(((room.h / 84.0) as usize).max(1), if ui.is_narrow() { 1 } else { 2 }, 8.0);
        let shown = ui.pager(foot.cut_left(190.0), &mut self.pager, all.len(), cells.len());
        for (rect, info) in cells.into_iter().zip(&all[shown]) {
            let is_on = active.contains(&info.id);
            let chosen = show_switch(ui, rect, info, is_on);
            if chosen && is_on {
                active.retain(|id| *id != info.id);
            } else if chosen {
                active.push(info.id.clone());
            }
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
