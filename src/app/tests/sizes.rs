//! Every menu fits every screen in both languages, and sleeps when nothing moves.

use super::*;
use crate::app::input::KeyCode;
use crate::library::daily::DAILY_ID;
use crate::problem::Problem;
use crate::scene::{Quad, Sprite};
use crate::text::Language;

#[track_caller]
fn check(app: &mut Harness, screen: &str, picture: &str) {
    app.until(|app| !app.shows("Loading")).wait(10.0);
    assert_eq!(app.screen(), screen);
    assert!(app.is_still(), "{picture} asks for frames");
    app.check_every_size(picture);
}

fn regular_player() -> Harness {
    let mut app = new_player();
    let catalog = app.context().catalog().unwrap();
    for (number, info) in catalog.pack("campaign").unwrap().levels().take(7).enumerate() {
        win(&mut app, &info.script.id, 1, number % 2 == 1);
    }
    for day in [20_251_230, 20_251_231, 20_260_101] {
        win(&mut app, DAILY_ID, day, false);
    }
    win(&mut app, "classic", 1, false);
    win(&mut app, "free/easy", 1, true);
    let (lost, players) =
        (resigned("return { game = 'gomoku', name = 'Gomoku' }"), [Occupant::Human, Occupant::Computer(3)]);
    let context = app.context();
    context.progress.record_duel(&context.home, &lost, &players, "a.ron").unwrap();
    save(&mut app, &lost, players);
    let picnic = catalog.pack("campaign").unwrap().levels().nth(2).unwrap();
    save(&mut app, &played(picnic.script.clone(), 1, 2), Default::default());
    app
}

#[test]
fn the_menu_and_its_pages_fit() {
    check(&mut new_player(), "menu", "menu_new");
    let mut app = regular_player();
    for (button, screen) in [
        ("menu.campaign", "levels"),
        ("menu.free_play", "levels"),
        ("menu.gomoku", "levels"),
        ("menu.games", "levels"),
        ("race.menu", "race_setup"),
        ("menu.daily", "daily"),
        ("menu.replays", "library"),
        ("menu.statistics", "statistics"),
        ("menu.settings", "settings"),
        ("menu.help", "help"),
    ] {
        check(app.click(button), screen, button);
        app.key(KeyCode::Escape);
    }
    check(app.until(|app| app.has("menu.continue")), "menu", "menu");
}

#[test]
fn every_page_of_the_games_fits_and_the_card_game_shows_cards() {
    let mut cards = 0;
    for page in 1..=5 {
        let mut app = new_player();
        app.resize(360, 640).click("menu.games");
        (1..page).for_each(|_| _ = app.click("button.next_page"));
        assert!(!app.shows("Win in"), "a limit that only draws the game makes no puzzle");
        if app.has("games/crazy_eights") {
            let area = app.widget("games/crazy_eights");
            let is_card = |quad: &&Quad| {
                matches!(quad.sprite, Sprite::Picture { .. }) && area.contains(quad.rect.center())
            };
            cards = app.quads().iter().filter(is_card).count();
        }
        check(&mut app, "levels", &format!("games_{page}"));
    }
    assert_eq!(cards, 4);
}

#[test]
fn the_mods_screen_fits() {
    let mut app = new_player();
    let manifest = "(name: \"Pond\", description: \"Frogs.\", version: \"1.2\", author: \"A teacher\", license: \"MIT\")";
    install(&mut app, "pond", &[("pack.ron", manifest), ("a.lua", TWO_PAIRS), ("b.lua", "return {")]);
    check(app.click("menu.mods"), "mods", "mods");
    assert!(app.shows("Version 1.2 · by A teacher · MIT"));
    check(app.click("modifiers.title"), "modifiers", "modifiers");
    check(app.key(KeyCode::Escape).click("mods.install"), "picker", "picker");
}

#[test]
fn the_dialogs_fit() {
    let mut app = new_player();
    check(app.click("menu.gomoku").click("gomoku"), "versus", "versus");
    check(app.key(KeyCode::Escape).click("custom.gomoku_card"), "custom_gomoku", "custom_gomoku");
    app.key(KeyCode::Escape).key(KeyCode::Escape);
    check(app.click("menu.free_play").click("custom.title"), "custom", "custom");

    let classic = crate::library::catalog::builtin_level("classic").unwrap();
    check(app.key(KeyCode::Escape).open(share_of(&played(classic, 1, 3))), "share", "share");
    app.context().settings.site = Some("example.org".into());
    app.key(KeyCode::Escape).open(share_of(&played(
        Script::inline("level", "return { game = 'gomoku' }"),
        1,
        7,
    )));
    app.click("share.txt").until(|app| app.has("share.copy_path"));
    check(&mut app, "share", "share_saved");

    let problem = Problem::error("`rows` must be a number").in_file("pond/a.lua").at_line(1, "rows = 'six'");
    check(app.key(KeyCode::Escape).open(problem), "trouble", "trouble");
}

#[test]
fn every_shipped_modifier_has_room_for_its_description() {
    for language in [Language::English, Language::Chinese] {
        for (width, height) in [(360, 640), (640, 360), (1024, 700)] {
            let mut app = Harness::new();
            app.language(language).resize(width, height).open(Route::Modifiers);
            let catalog = app.until(|app| app.context().catalog().is_some()).context().catalog().unwrap();
            let mut unseen: Vec<_> = catalog.packs.iter().flat_map(|pack| &pack.modifiers).collect();
            for _ in 0..unseen.len() {
                let texts = app.send([]).texts();
                assert!(!texts.iter().any(|text| text.ends_with('…')), "{texts:?} at {width}");
                unseen.retain(|info| !app.has(&info.id));
                if app.has("button.next_page") {
                    app.click("button.next_page");
                }
            }
            assert!(unseen.is_empty());
        }
    }
}
