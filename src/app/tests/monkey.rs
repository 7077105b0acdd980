//! Seeded random input on every screen, at every size. `tests/suite/monkey.rs` does the like in a real window.

use std::collections::BTreeSet;

use super::*;
use crate::app::gallery_route::GalleryRoute;
use crate::app::harness::Surroundings;
use crate::app::input::{Input, KeyCode, MouseButton};
use crate::app::route::Invite;
use crate::editor::{Document, OwnPack};
use crate::host::storage;
use crate::library::catalog::builtin_level;
use crate::model::Cell;
use crate::play::Launch;
use crate::rules::Rng;
use crate::scene::Point;
use crate::server::tests::TestServer;
use crate::text::Language;
use crate::wire::Link;
use crate::wire::gallery::Scoreboard;

const SIZES: [(u32, u32); 5] = [(360, 640), (640, 360), (1024, 700), (2560, 1440), (120, 90)];
const LETTERS: [&str; 16] =
    ["h", "s", "u", "r", "k", "p", "e", "v", "t", "+", "-", "1", "2", "w", "猫", "\""];
const KEYS: [KeyCode; 14] = {
    use KeyCode::*;
    [Enter, Enter, Space, Tab, Left, Right, Up, Down, Escape, Home, End, PageDown, Backspace, Delete]
};

struct Monkey {
    app: Harness,
    rng: Rng,
    screens_seen: BTreeSet<String>,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        // This is no address, and it hides the fields in which random keys could name a server.
        Self::with_server(seed, "no server")
    }

    fn with_server(seed: u64, address: &str) -> Self {
        let mut app = new_player();
        app.surround_with(Surroundings { server: Some(address.into()), ..Surroundings::default() }).listen();
        Self { app, rng: Rng::for_search(seed), screens_seen: BTreeSet::new() }
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.below(items.len())]
    }

    /// Somewhere on a widget, and most often on the board if there is one.
    fn aim(&mut self) -> Point {
        let mut widgets = self.app.widgets();
        widgets.retain(|(name, _)| name != "menu.quit");
        if self.app.has("board") && self.rng.below(4) > 0 {
            widgets.retain(|(name, _)| name == "board");
        }
        let [across, down] = [(); 2].map(|()| self.rng.below(100) as f32 / 100.0);
        let target = widgets.get(self.rng.below(widgets.len()));
        target.map_or(Point::default(), |(_, rect)| rect.at(across, down))
    }

    /// What a screen reader might send, even about a widget that is disabled or a cell that is not there.
    fn reach(&mut self) -> Option<Input> {
        let cell = Cell::new(self.rng.below(12) as u8, self.rng.below(12) as u8);
        let quit = self.app.context().language().say("menu.quit");
        let nodes = self.app.mirror().nodes.clone();
        let keys: Vec<_> =
            nodes.iter().filter(|node| node.control.name != quit).filter_map(|node| node.key).collect();
        let key = *keys.get(self.rng.below(keys.len()))?;
        let query = Input::Typed(self.pick(&['b', 'g', 'i', 'j', 'l', 'o']));
        Some(self.pick(&[
            Input::Focus(key),
            Input::Activate(key),
            Input::FocusCell(cell),
            Input::ActivateCell(cell),
            query,
            query,
        ]))
    }

    fn act_once(&mut self) {
        let (at, to) = (self.aim(), self.aim());
        let (key, letter, size) = (self.pick(&KEYS), self.pick(&LETTERS), self.pick(&SIZES));
        let (command, scale) = (self.pick(&['z', 'y', 's', 'a', 'c', 'v']), self.pick(&[0.0, 0.5, 3.0]));
        let (language, right) = (self.pick(&[Language::English, Language::Chinese]), MouseButton::Right);
        let reached = self.reach();
        let app = &mut self.app;
        match self.rng.below(40) {
            0 => app.resize(size.0, size.1).language(language),
            1 => app.send([Input::Press(right, at), Input::Release(right, at)]),
            2 => app.send([Input::Pinch { center: at, shift: to, scale }, Input::Wheel(scale - 1.0)]),
            3 => app.send([Input::Press(MouseButton::Left, at), Input::PointerGone]),
            4 => app.send([Input::Command(command)]),
            5..8 => app.wait(f64::from(scale) + 0.1),
            8..11 => app.type_text(letter),
            11..17 => app.key(key),
            17..22 => app.drag(at, to),
            22..25 => app.send(reached),
            _ => app.click_at(at),
        };
    }

    fn act(&mut self, times: usize) {
        for _ in 0..times {
            let screen = self.app.screen();
            match screen.as_str() {
                // From the file picker it could wander anywhere on this computer.
                "picker" => drop(self.app.key(KeyCode::Escape)),
                _ => self.act_once(),
            }
            self.app.assert_widgets_are_named();
            self.screens_seen.insert(screen);
        }
    }

    /// Drops the window in the middle of whatever it does, and opens this in a new one on the same folder.
    fn reopen(&mut self, route: impl Into<Route>) -> &mut Harness {
        let (home, server) = (self.app.context().home.clone(), self.app.context().platform.server());
        self.app = Harness::at(home);
        self.app.surround_with(Surroundings { server, ..Surroundings::default() }).listen().open(route)
    }

    #[track_caller]
    fn visit(&mut self, route: impl Into<Route>, screen: &str, times: usize) {
        self.reopen(route).reaches(screen);
        self.act(times);
    }

    #[track_caller]
    fn assert_saw(&self, screens: &str) {
        for screen in screens.split(' ') {
            assert!(self.screens_seen.contains(screen), "{screen} is not among {:?}", self.screens_seen);
        }
    }

    /// Verifies every game that was saved, and returns how many actions they hold.
    fn verified_actions(&mut self) -> usize {
        let files = storage::list(&self.app.context().home.file("replays")).unwrap_or_default();
        let mut actions = 0;
        for file in files.iter().filter(|file| file.extension().is_some_and(|end| end == "ron")) {
            let (replay, _) = Replay::open(file, None).unwrap();
            replay.check().unwrap_or_else(|problem| panic!("{problem}"));
            actions += replay.actions.len();
        }
        actions
    }
}

#[test]
fn random_input_breaks_no_menu() {
    let mut monkey = Monkey::new(1);
    let game = played(builtin_level("games/reversi").unwrap(), 1, 9);
    let replay = Arc::new(Replay::of(&game, &Meta::now(Origin::Played)));
    for _ in 0..3 {
        for route in [
            Route::Campaign,
            Route::Daily,
            Route::Levels(crate::app::route::Shelf::BoardGames),
            Route::Versus(Box::new(Launch::of(played(builtin_level("games/pente").unwrap(), 1, 0)))),
            Route::CustomLink,
            Route::Modifiers,
            Route::Review(replay.clone()),
            Route::Share(replay.clone()),
            Route::Editor,
            Route::Library,
            Route::Mods,
            Route::Statistics,
            Route::Settings,
        ] {
            monkey.app.open(route);
            monkey.act(40);
        }
    }
    monkey.assert_saw("daily levels versus viewer share editor_home editor library mods statistics play");
    monkey.verified_actions();
}

#[test]
fn random_input_breaks_no_game_and_every_replay_of_it_verifies() {
    let mut monkey = Monkey::new(2);
    let levels = "games/reversi games/checkers games/four_in_a_row games/pente games/sokoban games/2048 games/mines
                  games/match_three free/arcade descent/descent moon_rabbit/2_kitchen words/sums make_ten/make_ten
                  currents/landslide campaign/36_lit_fuse puzzles/01";
    for (seed, id) in (0..).zip(levels.split_whitespace()) {
        for _ in 0..2 {
            monkey.app.play(builtin_level(id).unwrap(), seed).key(KeyCode::Enter);
            monkey.act(100);
        }
    }
    monkey.assert_saw("play pause question");
    let actions = monkey.verified_actions();
    assert!(actions > 100, "the monkey took only {actions} actions");
}

#[test]
fn random_input_leaves_a_theme_of_photos_whole() {
    use crate::editor::photos::PhotoTheme;
    use crate::editor::photos::tests::plain_photo;

    let mut monkey = Monkey::new(3);
    let home = monkey.app.context().home.clone();
    for number in 0..12 {
        let file = home.file("camera").join(format!("{number}.png"));
        write_atomic(&file, if number % 5 == 4 { b"no photo".into() } else { plain_photo(number) }).unwrap();
        monkey.app.resize(1024, 700).drop_file(&file).until(|app| !app.has("pictures.stop"));
        if monkey.app.has("picture 1") {
            monkey.app.click("picture 1");
        }
        monkey.act(30);
    }
    monkey.assert_saw("pictures picture");
    assert!(!PhotoTheme::ids(&home).is_empty());
    for id in PhotoTheme::ids(&home) {
        let (theme, problems) = crate::library::catalog::find_theme(&home, &id).unwrap();
        assert_eq!([problems, theme.verify()].concat(), []);
    }
}

#[test]
fn random_input_breaks_no_game_with_shapes_hands_dice_or_choices() {
    let mut monkey = Monkey::new(4);
    let games = "chess xiangqi go hex ludo crazy_eights chinese_checkers dots_and_boxes sea_battle mahjong triple_tile sudoku";
    for (seed, id) in (0..).zip(games.split(' ')) {
        monkey.app.play(builtin_level(&format!("games/{id}")).unwrap(), seed).key(KeyCode::Enter);
        monkey.act(70);
    }
    let actions = monkey.verified_actions();
    assert!(actions > 20, "the monkey took only {actions} actions");
}

#[test]
fn random_input_breaks_no_race_game_by_link_or_course_of_learning() {
    let mut monkey = Monkey::new(5);
    let launch = |id| Box::new(Launch::of(played(builtin_level(id).unwrap(), 1, 0)));
    let sums = Script::inline("sums", include_str!("../../../tests/data/poor_advice.lua"));
    for seed in 0..2 {
        let game = Arc::new(Replay::of(
            &played(builtin_level("games/reversi").unwrap(), seed, 3),
            &Meta::now(Origin::Played),
        ));
        monkey.visit(Route::RaceSetup(launch("race/race")), "race_setup", 15);
        monkey.reopen(Route::RaceSetup(launch("race/race"))).click("button.start");
        monkey.act(80);
        monkey.visit(
            Route::Invite(Invite { bundle: game.bundle.clone(), game: Some(game.clone()) }),
            "invite",
            15,
        );
        monkey.visit(Route::PlayByLink(game.clone()), "play", 40);
        monkey.visit(Route::SendMove(game.clone()), "send_move", 15);
        monkey.reopen(Document::copy_of(sums.clone()).unwrap()).click("learning.title");
        monkey.act(20);
        monkey.visit(Route::Bin, "bin", 15);
    }
    monkey.assert_saw("race_countdown editor_learning");
    monkey.verified_actions();
}

#[test]
fn random_input_of_two_players_breaks_no_room() {
    let server = TestServer::start();
    for (seed, level) in [(6, "gomoku"), (8, "games/crazy_eights"), (10, "race/race")] {
        let [mut ann, mut bo] = [seed, seed + 1].map(|seed| {
            let mut monkey = Monkey::with_server(seed, &server.url().to_string());
            monkey.app.context().settings.name = Some("Monkey".into());
            monkey.app.send([]);
            monkey
        });
        let invite = Invite { bundle: Arc::new(builtin_level(level).unwrap().into()), game: None };
        ann.visit(Route::Invite(invite.clone()), "lobby", 30);

        ann.reopen(Route::Invite(invite)).reaches("lobby").click("share.link");
        let link = Link::find(&ann.app.outputs.borrow().clipboard.clone().unwrap()).unwrap();
        bo.app.open(Route::Join(link.clone()));
        ann.app.until(|app| app.screen() != "lobby" || app.has("button.start"));
        if ann.app.has("button.start") {
            ann.app.click("button.start");
        }
        for monkey in [&mut ann, &mut bo] {
            monkey.app.until(|app| ["play", "race_countdown"].contains(&app.screen().as_str()));
        }
        for turn in 1..=60 {
            for monkey in [&mut ann, &mut bo] {
                if turn % 20 == 0 {
                    monkey.reopen(Route::Join(link.clone()));
                }
                monkey.act(1);
            }
        }
        for monkey in [&mut ann, &mut bo] {
            monkey.visit(Route::MyGames, "my_games", 10);
            monkey.verified_actions();
        }
    }
}

#[test]
fn random_input_breaks_no_screen_of_the_gallery() {
    let server = TestServer::with(|config| config.gallery.lists_at_once = true);
    let [mut author, mut guest] = [12, 13].map(|seed| Monkey::with_server(seed, &server.url().to_string()));
    let home = author.app.context().home.clone();
    let new_pack = || {
        let mut pack = OwnPack::new(&home, Language::English);
        pack.add(&Script::inline("pond", TWO_PAIRS), "pond").unwrap();
        GalleryRoute::Publish(pack)
    };
    for _ in 0..3 {
        let app = author.reopen(new_pack()).click("publish.title").reaches("short_link").click("share.link");
        let link = Link::find(&app.outputs.borrow().clipboard.clone().unwrap()).unwrap();
        let scores = Scoreboard::find(&link.to_string(), Default::default()).unwrap();
        guest.visit(Route::Link(link.clone()), "gallery_entry", 20);
        guest.visit(GalleryRoute::Scores(scores), "scores", 20);
        guest.visit(GalleryRoute::Report(link), "report", 15);
        guest.visit(GalleryRoute::Browse, "gallery", 40);
        author.act(15);
        author.visit(GalleryRoute::Browse, "gallery", 20);
        author.visit(new_pack(), "publish", 20);
    }
    guest.verified_actions();
}
