//! Dialogs in which the author picks a kind of tile, the level's tile set, or its modifiers.

use super::command::Command;
use super::easel::Easel;
use crate::app::context::Context;
use crate::app::screens::modifiers::show_switch;
use crate::app::ui::{Control, Ui};
use crate::editor::properties::{Property, kinds_in, tiles_for};
use crate::editor::{Document, modifiers};
use crate::games::GAMES;
use crate::level::Value;

/// How many pictures the default theme has.
const USUAL_KINDS: u8 = 36;
const WIDTH: f32 = 600.0;
const SLOT_HEIGHT: f32 = 60.0;
const GAP: f32 = 6.0;

pub fn show_kinds(ui: &mut Ui, document: &Document, easel: &Easel) -> Option<Command> {
    let (picked, closed) = show_tiles(ui, "editor.pick_kind", document, easel, &[easel.kind]);
    picked.map(Command::PickKind).or(closed.then_some(Command::Close))
}

pub fn show_tile_set(ui: &mut Ui, document: &Document, easel: &Easel) -> Option<Command> {
    let mut kinds = kinds_in(document.value(Property::Tiles.key()));
    let (picked, closed) = show_tiles(ui, "editor.pick_tiles", document, easel, &kinds);
    let Some(picked) = picked else { return closed.then_some(Command::Close) };
    if kinds.contains(&picked) {
        kinds.retain(|&kind| kind != picked);
    } else {
        kinds.push(picked);
        kinds.sort();
    }
    (!kinds.is_empty()).then(|| Command::Set(Property::Tiles.changes(Some(tiles_for(&kinds)))))
}

/// Returns the kind that was pressed, and whether the dialog was closed.
fn show_tiles(
    ui: &mut Ui,
    title: &str,
    document: &Document,
    easel: &Easel,
    ticked: &[u8],
) -> (Option<u8>, bool) {
    let count = kinds_in(document.value(Property::Tiles.key())).into_iter().fold(USUAL_KINDS, u8::max);
    let columns = ((ui.dialog_room_width(WIDTH) + GAP) / 55.0).clamp(1.0, 9.0) as usize;
    let rows = usize::from(count).div_ceil(columns);
    let height = rows as f32 * (SLOT_HEIGHT + GAP) - GAP;
    let mut room = ui.dialog_around("editor_tiles", &ui.text(title), WIDTH, height + 58.0);
    let (closed, mut picked) = (ui.close_button(&mut room, "button.done"), None);
    ui.scroll("editor_tiles", room, height, |ui, area| {
        for (kind, slot) in (1..=count).zip(area.table(rows, columns, GAP)) {
            let control =
                Control::button(easel.name_of(ui, &kind.to_string())).pressed(ticked.contains(&kind));
            let (face, chosen) = ui.card_as(&format!("kind {kind}"), slot, false, control);
            easel.draw_symbol(ui, &kind.to_string(), face.inset(6.0));
            if ticked.contains(&kind) {
                ui.canvas.ring(face, 16.0, 2.5, ui.canvas.accent());
                ui.check_mark(face.at(0.84, 0.16));
            }
            picked = picked.or(chosen.then_some(kind));
        }
    });
    (picked, closed)
}

pub fn show_modifiers(ui: &mut Ui, context: &mut Context, document: &Document) -> Option<Command> {
    const CARD_HEIGHT: f32 = 74.0;
    let mut room = ui.dialog("editor_modifiers", &ui.text("modifiers.title"), WIDTH, 720.0);
    let mut command = ui.close_button(&mut room, "button.done").then_some(Command::Close);
    let Some(catalog) = context.catalog() else {
        ui.placeholder(room, "common.loading");
        return command;
    };
    let game = document.value("game").and_then(Value::wording).unwrap_or_else(|| GAMES[0].name.into());
    let mut suited: Vec<_> = catalog.packs.iter().flat_map(|pack| &pack.modifiers).collect();
    suited.retain(|info| info.game.is_none_or(|only| only.eq_ignore_ascii_case(&game)));
    ui.scroll("editor_modifiers", room, suited.len() as f32 * (CARD_HEIGHT + GAP), |ui, mut list| {
        for info in suited {
            let is_on = modifiers::is_built_in(document, &info.script);
            if show_switch(ui, list.cut_top(CARD_HEIGHT), info, is_on) {
                command = Some(Command::ToggleModifier(info.script.clone()));
            }
            list.cut_top(GAP);
        }
    });
    command
}
