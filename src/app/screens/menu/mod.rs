//! The first screen.

mod art;
mod layout;
mod together;

use self::layout::Layout;
use super::daily::redraw_at_midnight;
use super::level_card::show_continue_button;
use crate::app::context::{Context, Step};
use crate::app::route::{ARCADE, CAMPAIGN, RACE, Route, Shelf};
use crate::app::screen::Screen;
use crate::app::ui::{Button, Tone, Ui};
use crate::library::daily;
use crate::scene::{Icon, Rect};

/// The ways to play, each of which has a card.
#[derive(Clone, Copy)]
enum Mode {
    Campaign,
    FreePlay,
    Gomoku,
    Race,
    Arcade,
    Daily,
    BoardGames,
}

const MODES: [(Mode, &str); 7] = [
    (Mode::Campaign, "menu.campaign"),
    (Mode::FreePlay, "menu.free_play"),
    (Mode::Gomoku, "menu.gomoku"),
    (Mode::Race, "race.menu"),
    (Mode::Arcade, "menu.arcade"),
    (Mode::Daily, "menu.daily"),
    (Mode::BoardGames, "menu.games"),
];

pub struct Menu;

impl Menu {
    /// Continue leads only if that game was the last one played.
    fn show_main_buttons(&mut self, ui: &mut Ui, context: &mut Context, area: Rect) {
        let Some(game) = context.games.last_left() else {
            if ui.button(
                area.centered(area.w.min(300.0), area.h.min(62.0)),
                Button::new("menu.play", Icon::Play).main(),
            ) {
                play_campaign(context);
            }
            return;
        };
        let mut resume = area.no_wider_than(590.0);
        let play;
        if area.h > 100.0 {
            play = resume.cut_bottom(area.h / 2.0 - 4.0);
            resume.cut_bottom(8.0);
        } else {
            play = resume.cut_right(resume.w * if ui.is_narrow() { 0.24 } else { 0.33 });
            resume.cut_right(10.0);
        }
        let label = ui.fill("menu.continue", &[&game.name.get(ui.canvas.language)]);
        if ui.button(
            resume,
            Button::text(label, Icon::Play).named("menu.continue").toned(Tone::Main, game.is_latest),
        ) {
            context.continue_game(&game.file);
        }
        if ui.button(play, Button::new("menu.play", Icon::Map).toned(Tone::Main, !game.is_latest)) {
            play_campaign(context);
        }
    }
}

/// Opens the next level to win, over the map, so that leaving it leads to the map.
fn play_campaign(context: &mut Context) {
    context.open(Route::Campaign);
    let Some(catalog) = context.awaited_catalog() else { return };
    let Some(pack) = catalog.pack(CAMPAIGN) else { return };
    if let Some(next) = pack.levels().find(|info| !context.progress.is_won(&info.script.id)) {
        context.start(next.script.clone());
    }
}

impl Mode {
    /// What it is, or how far the player has come in it.
    fn note(self, ui: &Ui, context: &mut Context) -> String {
        match self {
            Self::Campaign => campaign_note(ui, context),
            Self::FreePlay => ui.text("menu.free_play_note"),
            Self::Gomoku => ui.text("menu.gomoku_note"),
            Self::Race => ui.text("race.menu_note"),
            Self::Arcade => match context.progress.highest_score(ARCADE) {
                Some(score) => ui.fill("menu.best_score", &[&score]),
                None => ui.text("menu.arcade_note"),
            },
            Self::Daily => match daily::streak(&context.progress.days_won(), context.today()) {
                0 => ui.text("menu.daily_note"),
                days => ui.fill("daily.streak_of", &[&days]),
            },
            Self::BoardGames => ui.text("menu.games_note"),
        }
    }

    fn draw_picture(self, ui: &mut Ui, context: &Context, area: Rect) {
        match self {
            Self::Campaign => art::draw_tiles(ui, area, [3, 2, 4]),
            Self::FreePlay => art::draw_tiles(ui, area, [5, 7, 6]),
            Self::Gomoku => art::draw_stones(ui, area),
            Self::Race => art::draw_lanes(ui, area),
            Self::Arcade => art::draw_tiles(ui, area, [9, 12, 10]),
            Self::Daily => art::draw_leaf(ui, area, context.today().day()),
            Self::BoardGames => art::draw_chequers(ui, area),
        }
    }

    fn open(self, context: &mut Context) {
        match self {
            Self::Campaign => context.open(Route::Campaign),
            Self::FreePlay => context.open(Route::Levels(Shelf::FreePlay)),
            Self::Gomoku => context.open(Route::Levels(Shelf::Gomoku)),
            Self::Race => context.start_race(RACE),
            Self::Arcade => context.start_named(ARCADE),
            Self::Daily => context.open(Route::Daily),
            Self::BoardGames => context.open(Route::Levels(Shelf::BoardGames)),
        }
    }

    /// The picture goes beside the words on a wide card, and above them on any other.
    fn show_card(self, ui: &mut Ui, context: &mut Context, rect: Rect, key: &str) {
        let (face, chosen) = ui.card_button(key, rect, false);
        let (mut room, note) = (face.inset(8.0), self.note(ui, context));
        if face.w > 2.1 * face.h {
            self.draw_picture(ui, context, room.cut_left(room.w * 0.41).padded(3.0, 10.0));
            room.cut_left(9.0);
            let mut words =
                room.centered(room.w, 28.0 + ui.lines_height(&note, room.w, ui.aside(13.0)).min(36.0));
            ui.canvas.text(&ui.text(key), words.cut_top(28.0), ui.body(20.0).bold());
            ui.lines(&mut words, &note, ui.aside(13.0));
        } else {
            // A card that is too small for all of its note has none.
            let style = ui.aside(12.0).centered();
            if face.h <= 125.0 && face.w > 100.0 && style.width(&note) * 0.8 <= room.w {
                ui.canvas.text(&note, room.cut_bottom(17.0), style);
            } else if style.wrap(&note, room.w, 3).len() <= 2 && face.w > 100.0 {
                ui.canvas.paragraph(&note, room.cut_bottom(2.0 * style.line_height() + 1.0), style);
            }
            let size = if face.w > 100.0 { 17.0 } else { 14.0 };
            ui.canvas.text(&ui.text(key), room.cut_bottom(24.0), ui.body(size).bold().centered());
            self.draw_picture(ui, context, room.centered(room.w - 12.0, (room.h - 3.0).min(70.0)));
        }
        if matches!(self, Self::Daily) && context.progress.days_won().contains(&context.today()) {
            ui.tick(face.at(1.0, 0.0).moved(-15.0, 15.0));
        }
        if chosen {
            self.open(context);
        }
        if matches!(self, Self::Arcade) {
            let name = ui.text(key);
            show_continue_button(ui, context, rect.at(1.0, 0.0).moved(-21.0, 21.0), ARCADE, &name);
        }
    }
}

fn campaign_note(ui: &Ui, context: &mut Context) -> String {
    let catalog = context.catalog();
    let (mut won, mut all) = (0, 0);
    if let Some(pack) = catalog.as_ref().and_then(|catalog| catalog.pack(CAMPAIGN)) {
        won = pack.levels().filter(|info| context.progress.is_won(&info.script.id)).count();
        all = pack.levels().count();
    }
    if won == 0 { ui.text("menu.campaign_note") } else { ui.fill("menu.campaign_progress", &[&won, &all]) }
}

fn show_bar(ui: &mut Ui, context: &mut Context, bar: Rect) {
    let entries = [
        ("menu.replays", Icon::Replay, Route::Library),
        ("editor.menu", Icon::Edit, Route::Editor),
        ("menu.mods", Icon::Mods, Route::Mods),
        ("menu.statistics", Icon::Chart, Route::Statistics),
        ("menu.settings", Icon::Settings, Route::Settings),
    ];
    let slots = bar.table(1, entries.len(), if ui.is_small() { 6.0 } else { 12.0 });
    for (slot, (key, icon, route)) in slots.into_iter().zip(entries) {
        if ui.button(slot, Button::new(key, icon).stacked(ui.is_small())) {
            context.open(route);
        }
    }
}

impl Screen for Menu {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        ui.layer("menu");
        ui.canvas.background();
        redraw_at_midnight(ui, context);
        let layout = Layout::of(ui);
        art::draw_title(ui, layout.title);
        self.show_main_buttons(ui, context, layout.main);
        for (rect, (mode, key)) in layout.cards.into_iter().zip(MODES) {
            mode.show_card(ui, context, rect, key);
        }
        show_bar(ui, context, layout.bar);
        together::show(ui, context, layout.corner);
        let [help, quit] = layout.corner.columns(8.0);
        // A web page has no Quit, and Help takes its corner.
        let help = if context.platform.is_web_page() { quit } else { help };
        if ui.button(help, Button::icon("menu.help", Icon::Help)) {
            context.open(Route::Help);
        }
        if !context.platform.is_web_page() && ui.button(quit, Button::icon("menu.quit", Icon::Exit)) {
            context.steps.push(Step::Quit);
        }
    }
}
