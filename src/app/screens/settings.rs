//! The player's choices. Each takes effect at once, and none touches a game.

use super::backup_row::BackupRow;
use super::name::name_field;
use crate::app::context::Context;
use crate::app::screen::Screen;
use crate::app::ui::{Ui, next_row, rows_height};
use crate::library::settings::MAX_VOLUME;
use crate::model::Side;
use crate::scene::{Color, Rect};
use crate::text::Language;
use crate::theme::{Art, Look};

const VOLUME_STEP: i8 = 10;
const PADDING: f32 = 12.0;

pub struct SettingsScreen {
    /// These three are as they are being typed.
    site: String,
    server: String,
    name: String,
    backup: BackupRow,
}

impl SettingsScreen {
    pub fn new(context: &Context) -> Self {
        let settings = &context.settings;
        let [site, server, name] =
            [&settings.site, &settings.server, &settings.name].map(|text| text.clone().unwrap_or_default());
        Self { site, server, name, backup: BackupRow::default() }
    }

    fn row_count(context: &mut Context) -> usize {
        10 + usize::from(context.platform.site().is_none()) + usize::from(context.platform.server().is_none())
    }

    fn show_rows(&mut self, ui: &mut Ui, context: &mut Context, mut form: Rect) {
        choose_theme(ui, context, next_row(&mut form));
        let (knows_site, knows_server) =
            (context.platform.site().is_some(), context.platform.server().is_some());
        let (settings, language) = (&mut context.settings, ui.canvas.language);
        let languages = [None, Some(Language::English), Some(Language::Chinese)];
        ui.choice(next_row(&mut form), "settings.language", &mut settings.language, &languages, |choice| {
            language.say(&format!("language.{}", choice.map_or("system", Language::code)))
        });
        choose_volume(ui, next_row(&mut form), "settings.volume", &mut settings.volume);
        choose_volume(ui, next_row(&mut form), "settings.music_volume", &mut settings.music_volume);
        ui.toggle(next_row(&mut form), "settings.mute", &mut settings.muted);
        ui.toggle(next_row(&mut form), "settings.reduced_motion", &mut settings.reduced_motion);
        ui.toggle(next_row(&mut form), "settings.fullscreen", &mut settings.fullscreen);
        ui.toggle(next_row(&mut form), "settings.move_numbers", &mut settings.move_numbers);
        name_field(ui, next_row(&mut form), &mut self.name);
        if settings.name.is_some() || !self.name.is_empty() {
            settings.name = Some(self.name.trim().into());
        }
        if !knows_server {
            ui.field(next_row(&mut form), "settings.server", &mut self.server, &ui.text("settings.no_site"));
            settings.server = Some(self.server.trim().to_owned()).filter(|server| !server.is_empty());
        }
        if !knows_site {
            ui.field(next_row(&mut form), "settings.site", &mut self.site, &ui.text("settings.no_site"));
            settings.site = Some(self.site.trim().to_owned()).filter(|site| !site.is_empty());
        }
        self.backup.show(ui, context, next_row(&mut form));
    }
}

impl Screen for SettingsScreen {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let page = ui.page("settings", &ui.text("menu.settings"));
        if page.left {
            context.back();
        }
        let height = rows_height(Self::row_count(context));
        let mut card = page.body.no_wider_than(940.0);
        if ui.is_narrow() {
            draw_preview(ui, card.cut_top(66.0), 1, 6);
            card.cut_top(9.0);
            card.h = card.h.min(height + 2.0 * PADDING);
        } else {
            card.h = card.h.min(height + 2.0 * PADDING);
            draw_preview(ui, card.cut_right(card.w * 0.38), 6, 5);
            card.cut_right(14.0);
        }
        ui.canvas.card(card, 20.0);
        ui.scroll("settings", card.inset(PADDING), height, |ui, form| self.show_rows(ui, context, form));
    }
}

fn choose_volume(ui: &mut Ui, row: Rect, key: &str, volume: &mut u8) {
    let shown = if *volume == 0 { ui.text("settings.off") } else { format!("{volume}%") };
    let step = ui.stepper(row, key, &shown);
    *volume = volume.saturating_add_signed(step as i8 * VOLUME_STEP).min(MAX_VOLUME);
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

/// The theme's tiles, and at the end its wall and its stones.
fn draw_preview(ui: &mut Ui, area: Rect, rows: usize, columns: usize) {
    ui.canvas.rounded(area, 20.0, Color(ui.canvas.theme.palette().tray));
    let (room, aspect) = (area.inset(if rows == 1 { 7.0 } else { 14.0 }), ui.canvas.theme.tile_aspect());
    let width = ui.canvas.floor((room.w / columns as f32).min(room.h / rows as f32 * aspect));
    let height = ui.canvas.floor(width / aspect);
    let slots = room.centered(width * columns as f32, height * rows as f32).table(rows, columns, 0.0);
    let (tiles, others) = slots.split_at(slots.len() - 3);
    for (kind, slot) in (1..).zip(tiles) {
        let look = if kind == 8 { Look::Selected } else { Look::Normal };
        ui.canvas.art(Art::Tile { kind, look }, slot.scaled(0.97));
    }
    ui.canvas.art(Art::Wall, others[0].scaled(0.97));
    for (slot, side) in others[1..].iter().zip([Side::Black, Side::White]) {
        ui.canvas.art(Art::Stone(side), slot.centered(slot.w * 0.86, slot.w * 0.86));
    }
}
