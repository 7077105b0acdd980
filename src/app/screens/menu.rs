//! The first screen.

use std::path::PathBuf;

use super::Screen;
use crate::app::context::{Context, Step};
use crate::app::route::{CAMPAIGN, Launch, Route, Shelf};
use crate::app::ui::{Button, Ui};
use crate::library::catalog::PackInfo;
use crate::library::custom::{DAILY_ID, daily};
use crate::library::replays;
use crate::problem::Problem;
use crate::replay::Replay;
use crate::rules::Side;
use crate::scene::{Color, Icon, Point, Rect, TextStyle};
use crate::theme::{Art, Look};

pub struct Menu {
    unfinished: Option<PathBuf>,
}

impl Menu {
    pub fn new(context: &Context) -> Self {
        Self { unfinished: replays::unfinished(&context.home) }
    }

    fn show_main_buttons(&self, ui: &mut Ui, context: &mut Context, row: Rect) {
        let mut play = row.no_wider_than(280.0);
        if let Some(file) = &self.unfinished {
            let [resume, rest] = row.no_wider_than(520.0).columns(14.0);
            play = rest;
            if ui.button(resume, Button::new("menu.continue", Icon::Play).main()) {
                context.open(resumed(file.clone()).map_or_else(Route::from, Route::from));
            }
        }
        let button = if self.unfinished.is_some() {
            Button::new("menu.play", Icon::Map)
        } else {
            Button::new("menu.play", Icon::Play).main()
        };
        if ui.button(play, button) {
            let catalog = context.awaited_catalog();
            let mut levels =
                catalog.iter().filter_map(|catalog| catalog.pack(CAMPAIGN)).flat_map(PackInfo::levels);
            context.open(Route::Levels(Shelf::Campaign));
            if let Some(next) = levels.find(|info| !context.progress.is_won(&info.script.id)) {
                let launch = context.launch(next.script.clone(), None);
                context.open(launch);
            }
        }
    }
}

fn resumed(file: PathBuf) -> Result<Launch, Problem> {
    let (replay, _) = Replay::open(&file, None)?;
    let launch = Launch {
        origin: replay.origin,
        resumes: Some((file, replay.meta())),
        ..Launch::of(replay.resume()?)
    };
    Ok(launch.seated_as(&replay.players))
}

/// The name, between two tiles whose link runs over it.
fn draw_title(ui: &mut Ui, area: Rect) {
    let style = TextStyle::new(76.0, ui.canvas.accent()).bold().centered().outlined(Color::WHITE);
    let (name, center) = (ui.text("menu.title"), area.at(0.5, 0.54));
    let (reach, tile_height) = (style.width(&name) / 2.0 + 66.0, 76.0 / ui.canvas.theme.tile_aspect());
    let corners =
        [(-reach, 0.0), (-reach, -72.0), (reach, -72.0), (reach, 0.0)].map(|(x, y)| center.moved(x, y));
    let link = Color(ui.canvas.theme.palette().link);
    for (width, color) in [(14.0, Color::WHITE), (8.0, link)] {
        corners.windows(2).for_each(|ends| ui.canvas.line(ends[0], ends[1], width, color));
    }
    for end in [corners[0], corners[3]] {
        ui.canvas.glow(
            Rect::around(end.moved(0.0, 4.0), 70.0, tile_height - 6.0),
            16.0,
            7.0,
            Color::SHADE.faded(0.25),
        );
        ui.canvas.art(Art::Tile { kind: 1, look: Look::Matched }, Rect::around(end, 76.0, tile_height));
    }
    let shadow = ui.canvas.accent().darker(0.45).faded(0.3);
    ui.canvas.text(&name, Rect::around(center.moved(0.0, 4.0), area.w, 90.0), style.outlined(shadow));
    ui.canvas.text(&name, Rect::around(center, area.w, 90.0), style);
    let tagline = ui.body(17.0).bold().centered().outlined(ui.canvas.paper());
    ui.canvas.text(&ui.text("menu.tagline"), Rect::around(center.moved(0.0, 58.0), area.w, 24.0), tagline);
}

fn draw_tiles(ui: &mut Ui, center: Point, kinds: [u8; 3]) {
    let aspect = ui.canvas.theme.tile_aspect();
    for (kind, right, height) in [(kinds[0], -52.0, 58.0), (kinds[2], 52.0, 58.0), (kinds[1], 0.0, 74.0)] {
        ui.canvas.art(
            Art::Tile { kind, look: Look::Normal },
            Rect::around(center.moved(right, 0.0), height * aspect, height),
        );
    }
}

fn draw_stones(ui: &mut Ui, center: Point) {
    let (board, ink) = (Rect::around(center, 158.0, 74.0), Color(ui.canvas.theme.palette().grid).faded(0.6));
    ui.canvas.gradient(board, 12.0, Color::hex(0xf0c884), Color::hex(0xdfab5f));
    let points = board.padded(6.5, 8.0).table(2, 5, 0.0);
    for (index, point) in points.iter().map(|slot| slot.center()).enumerate().take(6) {
        if index % 5 == 0 {
            ui.canvas.fill(Rect::around(Point::new(center.x, point.y), board.w - 10.0, 1.2), ink);
        }
        if index < 5 {
            ui.canvas.fill(Rect::around(Point::new(point.x, center.y), 1.2, board.h - 10.0), ink);
        }
    }
    for (index, side) in [
        (0, Side::White),
        (1, Side::Black),
        (2, Side::Black),
        (3, Side::Black),
        (7, Side::White),
        (8, Side::White),
    ] {
        ui.canvas.art(Art::Stone(side), points[index].centered(27.0, 27.0));
    }
}

fn campaign_note(ui: &Ui, context: &mut Context) -> String {
    let catalog = context.catalog();
    let levels: Vec<_> =
        catalog.iter().filter_map(|catalog| catalog.pack(CAMPAIGN)).flat_map(PackInfo::levels).collect();
    let won = levels.iter().filter(|info| context.progress.is_won(&info.script.id)).count();
    if won == 0 {
        ui.text("menu.campaign_note")
    } else {
        ui.fill("menu.campaign_progress", &[&won, &levels.len()])
    }
}

impl Screen for Menu {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        ui.layer("menu");
        ui.canvas.background();
        let mut room = ui.canvas.bounds().centered(700.0, 540.0);
        draw_title(ui, room.cut_top(178.0));
        room.cut_top(14.0);
        self.show_main_buttons(ui, context, room.cut_top(62.0));
        room.cut_top(22.0);

        let shelves = [
            ("menu.campaign", campaign_note(ui, context), Shelf::Campaign),
            ("menu.free_play", ui.text("menu.free_play_note"), Shelf::FreePlay),
            ("menu.gomoku", ui.text("menu.gomoku_note"), Shelf::Gomoku),
        ];
        for (rect, (key, note, shelf)) in room.cut_top(168.0).table(1, 3, 14.0).into_iter().zip(shelves) {
            let (face, chosen) = ui.card_button(key, rect, false);
            let mut face = face.padded(10.0, 12.0);
            ui.canvas.text(&note, face.cut_bottom(22.0), ui.aside(14.0).centered());
            ui.canvas.text(&ui.text(key), face.cut_bottom(30.0), ui.body(22.0).bold().centered());
            match shelf {
                Shelf::Campaign => draw_tiles(ui, face.center(), [3, 2, 4]),
                Shelf::Gomoku => draw_stones(ui, face.center()),
                _ => draw_tiles(ui, face.center(), [5, 7, 6]),
            }
            if chosen {
                context.open(Route::Levels(shelf));
            }
        }

        room.cut_top(16.0);
        let [today, replays, mods, settings] = room.cut_top(50.0).columns(12.0);
        let icon = if context.progress.is_won(DAILY_ID) { Icon::Check } else { Icon::Calendar };
        if ui.button(today, Button::new("menu.daily", icon)) {
            let (level, seed) = daily();
            let launch = context.launch(level, Some(seed));
            context.open(launch);
        }
        let mut corner = ui.canvas.bounds().inset(14.0).cut_top(42.0);
        let (quit, help) = (corner.cut_right(46.0), corner.cut_right(54.0).cut_left(46.0));
        let ways = [
            (replays, Button::new("menu.replays", Icon::Replay), Step::Open(Route::Library)),
            (mods, Button::new("menu.mods", Icon::Mods), Step::Open(Route::Mods)),
            (settings, Button::new("menu.settings", Icon::Settings), Step::Open(Route::Settings)),
            (help, Button::icon("menu.help", Icon::Help), Step::Open(Route::Help)),
            (quit, Button::icon("menu.quit", Icon::Exit), Step::Quit),
        ];
        for (rect, button, step) in ways {
            if ui.button(rect, button) {
                context.steps.push(step);
            }
        }
    }

    fn resume(&mut self, context: &mut Context) {
        *self = Self::new(context);
    }
}
