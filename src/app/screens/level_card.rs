//! The parts of a list of levels that the shelves, the map and the Mods screen share.

use crate::app::context::Context;
use crate::app::route::Route;
use crate::app::ui::{Button, Page, Tone, Ui};
use crate::editor::coding::Coding;
use crate::editor::saving;
use crate::library::catalog::LevelInfo;
use crate::rules::Level;
use crate::scene::{Color, Icon, Point, Rect, draw_thumbnail};

/// The least room that a card needs.
pub const CARD_SIZE: (f32, f32) = (300.0, 108.0);

pub fn draw_level_picture(ui: &mut Ui, area: Rect, info: &LevelInfo, opacity: f32) {
    let level = &info.level;
    let board = level.sketch();
    ui.canvas.faded(opacity, |canvas| {
        draw_thumbnail(canvas, &board, &level.presentation, area);
    });
}

/// The button that opens the modifiers, with a count of those that are on.
pub fn modifiers_tool(ui: &mut Ui, page: &mut Page, context: &mut Context) {
    let active = context.settings.modifiers.len() as u32;
    if ui.tool(page, Button::new("modifiers.title", Icon::Mods).counting((active > 0).then_some(active))) {
        context.open(Route::Modifiers);
    }
}

/// In how many moves the computer must be beaten, if the level is such a puzzle.
pub fn moves_to_win(level: &Level) -> Option<u32> {
    level.move_limit.filter(|_| level.is_puzzle())
}

/// The places on a card, once its name and description are written.
pub struct CardParts {
    pub picture: Rect,
    pub foot: Rect,
}

pub fn write_card(ui: &mut Ui, face: Rect, name: &str, description: &str) -> CardParts {
    let mut room = face.inset(8.0);
    let picture = room.cut_left((room.w * 0.33).min(132.0));
    room.cut_left(10.0);
    let mut room = room.centered(room.w, room.h.min(116.0));
    let foot = room.cut_bottom(18.0);
    let mut heading = room.cut_top(22.0);
    heading.cut_right(20.0);
    ui.canvas.text(name, heading, ui.body(17.0).bold());
    ui.fitted_lines(room, description);
    CardParts { picture, foot }
}

/// Starts the level when it is chosen.
pub fn show_level(ui: &mut Ui, context: &mut Context, rect: Rect, info: &LevelInfo, preferred: bool) {
    let (level, id, language) = (&info.level, &info.script.id, ui.canvas.language);
    let (face, chosen) = ui.card_button(id, rect, preferred);
    let mut parts = write_card(ui, face, level.name.get(language), level.description.get(language));
    draw_level_picture(ui, parts.picture, info, 1.0);
    if !level.stars.is_empty() {
        let count = level.stars.len().min(5);
        ui.stars(parts.foot.cut_left(19.0 * count as f32), context.progress.stars(id), count);
        parts.foot.cut_left(8.0);
    }
    parts.foot.cut_right(72.0);
    let figure = best_score(ui, context, info).unwrap_or_else(|| facts(ui, level));
    ui.canvas.text(&figure, parts.foot, ui.aside(12.0).bold());
    if context.progress.is_won(id) {
        ui.tick(face.at(1.0, 0.0).moved(-15.0, 15.0));
    }
    if chosen {
        context.start(info.script.clone());
    }
    show_edit_button(ui, context, rect.at(1.0, 1.0).moved(-22.0, -22.0), info);
    let button = Button::icon("code.see", Icon::Code)
        .about(level.name.get(language))
        .named(format!("code.see {id}"))
        .toned(Tone::Quiet, true);
    if ui.button(Rect::around(rect.at(1.0, 1.0).moved(-60.0, -22.0), 34.0, 34.0), button) {
        context.open(Coding::of_script(&context.home, &info.script));
    }
    show_continue_button(ui, context, parts.picture.center(), id, level.name.get(language));
}

/// Goes back to the game of this level that was left, if there is one. It lies on the level's card,
/// and must be made after that to be the one that is pressed.
pub fn show_continue_button(ui: &mut Ui, context: &mut Context, center: Point, level_id: &str, name: &str) {
    let Some(file) = context.games.left_in(level_id, None) else { return };
    let button =
        Button::icon("games.continue", Icon::Play).about(name).named(format!("games.continue {level_id}"));
    if ui.button(Rect::around(center, 36.0, 36.0), button.toned(Tone::Chosen, true)) {
        context.continue_game(&file);
    }
}

/// It lies on the level's card, and must be made after that to be the one that is pressed.
pub fn show_edit_button(ui: &mut Ui, context: &mut Context, center: Point, info: &LevelInfo) {
    let button = Button::icon("editor.copy", Icon::Edit)
        .about(info.level.name.get(ui.canvas.language))
        .named(format!("editor.copy {}", info.script.id));
    if ui.button(Rect::around(center, 34.0, 34.0), button.toned(Tone::Quiet, true)) {
        context.open(saving::open_listed(&context.home, &info.script).map_or_else(Route::from, Route::from));
    }
}

pub fn draw_locked_level(ui: &mut Ui, rect: Rect, info: &LevelInfo) {
    ui.canvas.rounded(rect, 16.0, ui.canvas.paper().faded(0.7));
    let parts = write_card(ui, rect, info.level.name.get(ui.canvas.language), &ui.text("levels.locked"));
    draw_level_picture(ui, parts.picture, info, 0.3);
    ui.canvas.disc(parts.picture.center(), 40.0, ui.canvas.soft_ink());
    ui.canvas.icon(Icon::Lock, parts.picture.center(), 22.0, Color::WHITE);
}

/// With the modifiers and the options that the level would now be started with.
fn best_score(ui: &Ui, context: &Context, info: &LevelInfo) -> Option<String> {
    if !info.level.traits.has_score {
        return None;
    }
    let id = &info.script.id;
    let options = context.settings.chosen_among(id, &info.level.options);
    let best = |assisted| context.progress.best_with(id, &context.settings.modifiers, &options, assisted);
    match best(false) {
        Some(best) => Some(ui.fill("menu.best_score", &[&best.score])),
        None => best(true).map(|best| ui.fill("levels.assisted_score", &[&best.score])),
    }
}

fn facts(ui: &Ui, level: &Level) -> String {
    let board = level.topology();
    let mut facts = Vec::new();
    match moves_to_win(level) {
        Some(moves) => facts.push(ui.fill("levels.win_in", &[&moves])),
        None => facts.extend(match (*level.player_counts.start(), *level.player_counts.end()) {
            (1, 1) => None,
            (2, 2) => Some(ui.text("levels.two_players")),
            (fewest, most) if fewest == most => Some(ui.fill("seating.count", &[&most])),
            (fewest, most) => Some(ui.fill("seating.count", &[&format!("{fewest}–{most}")])),
        }),
    }
    // Rows and columns say nothing about a board of any other shape.
    if board.is_plain() {
        facts.push(format!("{} × {}", board.rows(), board.cols()));
    }
    facts.extend(level.time_limit.map(|limit| limit.to_string()));
    facts.join(" · ")
}
