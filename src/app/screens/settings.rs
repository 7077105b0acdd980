//! The player's choices. Each takes effect at once, and none touches a game.

use super::Screen;
use crate::app::context::Context;
use crate::app::ui::Ui;
use crate::library::settings::MAX_VOLUME;
use crate::rules::Side;
use crate::scene::{Color, Rect};
use crate::text::Language;
use crate::theme::{Art, Look};

const VOLUME_STEP: i8 = 10;

pub struct SettingsScreen;

impl Screen for SettingsScreen {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let page = ui.page("settings", &ui.text("menu.settings"));
        if page.left {
            context.back();
        }
        let mut body = page.body.centered(page.body.w.min(940.0), page.body.h.min(440.0)).moved(0.0, -14.0);
        let form = body.cut_left(body.w * 0.56);
        body.cut_left(16.0);
        ui.canvas.card(form, 20.0);
        let rows = form.inset(16.0).table(7, 1, 8.0);
        choose_theme(ui, context, rows[0]);
        let (settings, language) = (&mut context.settings, ui.canvas.language);
        let name = |choice: &Option<Language>| {
            language.say(&format!("language.{}", choice.map_or("system", Language::code)))
        };
        ui.choice(
            rows[1],
            "settings.language",
            &mut settings.language,
            &[None, Some(Language::English), Some(Language::Chinese)],
            name,
        );
        let step = ui.stepper(rows[2], "settings.volume", &format!("{}%", settings.volume));
        settings.volume = settings.volume.saturating_add_signed(step as i8 * VOLUME_STEP).min(MAX_VOLUME);
        ui.toggle(rows[3], "settings.mute", &mut settings.muted);
        ui.toggle(rows[4], "settings.reduced_motion", &mut settings.reduced_motion);
        ui.toggle(rows[5], "settings.fullscreen", &mut settings.fullscreen);
        ui.toggle(rows[6], "settings.move_numbers", &mut settings.move_numbers);
        draw_preview(ui, body);
    }
}

fn choose_theme(ui: &mut Ui, context: &mut Context, row: Rect) {
    let (catalog, language) = (context.catalog(), ui.canvas.language);
    let themes: Vec<_> =
        catalog.iter().flat_map(|catalog| &catalog.packs).flat_map(|pack| &pack.themes).collect();
    let options: Vec<_> =
        [None].into_iter().chain(themes.iter().map(|theme| Some(theme.id.clone()))).collect();
    let before = context.forced_theme.clone().or(context.settings.theme.clone());
    let name = |id: &Option<String>| match id {
        None => language.say("settings.level_theme"),
        Some(id) => themes
            .iter()
            .find(|theme| theme.id == *id)
            .map_or(id.as_str(), |theme| theme.name.get(language))
            .into(),
    };
    let mut chosen = before.clone();
    ui.choice(row, "settings.theme", &mut chosen, &options, name);
    if chosen != before {
        (context.settings.theme, context.forced_theme) = (chosen, None);
    }
}

fn draw_preview(ui: &mut Ui, area: Rect) {
    ui.canvas.rounded(area, 20.0, Color(ui.canvas.theme.palette().tray));
    let (room, aspect) = (area.inset(16.0), ui.canvas.theme.tile_aspect());
    let width = ui.canvas.floor((room.w / 5.0).min(room.h / 6.0 * aspect));
    let slots = room.centered(width * 5.0, ui.canvas.floor(width / aspect) * 6.0).table(6, 5, 0.0);
    let tiles =
        (1..=27).map(|kind| Art::Tile { kind, look: if kind == 8 { Look::Selected } else { Look::Normal } });
    for (slot, art) in
        slots.into_iter().zip(tiles.chain([Art::Wall, Art::Stone(Side::Black), Art::Stone(Side::White)]))
    {
        let rect = if matches!(art, Art::Stone(_)) {
            slot.centered(slot.w * 0.86, slot.w * 0.86)
        } else {
            slot.scaled(0.97)
        };
        ui.canvas.art(art, rect);
    }
}
