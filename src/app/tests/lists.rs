//! The shelves, the replays, the mods and the statistics.

use super::*;
use crate::content::Home;
use crate::host::storage;
use crate::library::backup::export_into;
use crate::library::catalog;
use crate::library::settings::Settings;

#[test]
fn replay_filters_combine() {
    let mut app = new_player();
    let against_the_computer = [Occupant::Human, Occupant::Computer(1)];
    save(&mut app, &resigned("return { game = 'gomoku', name = 'Stones' }"), against_the_computer);
    save(&mut app, &resigned("return { name = 'Lake' }"), Default::default());
    save(&mut app, &played(Script::inline("pond", TWO_PAIRS), 1, 2), Default::default());
    app.click("menu.replays");
    for (filter, listed) in [("game.link", 2), ("result.lost", 1), ("game.link", 2), ("library.all", 3)] {
        app.click(filter).until(|app| !app.shows("Loading"));
        assert_eq!(count(&app, "replay"), listed, "after {filter}");
    }
    app.click("result.lost").click("library.search").type_text("LAKE");
    assert!(count(&app, "replay") == 1 && app.shows("Lake"));
}

#[test]
fn the_board_games_show_their_rules_and_sokoban_is_one_card() {
    let mut app = new_player();
    app.click("menu.games");
    assert!(app.has("games/reversi") && app.has("games/2048") && !app.has("games/sokoban"));
    let catalog = app.context().catalog().unwrap();
    let reversi = &catalog.pack("games").unwrap().levels().next().unwrap().level;
    assert!(app.shows(reversi.description.english()));
    assert!(app.click("Sokoban").has("games/sokoban"));
}

#[test]
fn an_installed_packs_chapters_are_listed_under_its_name() {
    let mut app = new_player();
    let manifest = "(name: \"Pond life\", chapters: [(name: \"Frogs\", levels: [\"a\"])])";
    install(&mut app, "pond", &[("pack.ron", manifest), ("a.lua", TWO_PAIRS)]);
    assert!(app.click("menu.free_play").shows("Pond life Frogs"));
    assert!(app.click("Frogs").has("pond/a"));
}

#[test]
fn a_new_player_can_copy_an_example_and_remove_the_copy() {
    let mut app = new_player();
    app.click("menu.mods");
    assert!(count(&app, "menu.play") > 0 && !app.has("mods.remove"));
    app.click("mods.copy").until(|app| app.has("mods.remove"));
    let copies = storage::list(&app.context().home.mods()).unwrap();
    assert!(storage::is_file(&copies[0].join("pack.ron")));
    app.click("mods.remove").click("library.confirm").until(|app| !app.has("mods.remove"));
    assert!(!storage::exists(&copies[0]));
}

#[test]
fn statistics_show_best_results_and_the_record_against_the_computer() {
    let mut app = new_player();
    win(&mut app, "classic", 1, true);
    let (lost, context) = (resigned("return { game = 'gomoku', name = 'Stones' }"), app.context());
    for (players, file) in [
        ([Occupant::Human, Occupant::Computer(3)], "a"),
        ([Occupant::Human, Occupant::Computer(3)], "a"),
        ([Occupant::Human, Occupant::Computer(3)], "b"),
        ([Occupant::Computer(3), Occupant::Human], "c"),
        ([Occupant::Human, Occupant::Human], "d"),
    ] {
        context.progress.record_duel(&context.home, &lost, &players, file).unwrap();
    }
    app.click("menu.statistics");
    assert!(app.shows("1 won · 0 drawn · 2 lost Stones · Club"), "{:?}", app.texts());
    assert!(app.shows("200 · 0:01 Classic · With help"), "{:?}", app.texts());
}

#[test]
fn statistics_give_arcade_a_card_of_its_own() {
    let mut app = new_player();
    win(&mut app, crate::app::route::ARCADE, 1, false);
    assert!(app.click("menu.statistics").shows("Arcade 200 · 0:01") && !app.shows("Free play"));
    app.check_every_size("statistics-arcade");
}

#[test]
fn the_list_calls_the_winner_what_the_game_calls_that_side() {
    let source =
        "return { api = 2, game = 'board', players = 2, layout = '. .', sides = { 'Foxes', 'Geese' },
        moves = function() return { { to = { 1, 1 } } } end, play = function() end }";
    let mut app = new_player();
    let mut game = played(Script::inline("farm/chase", source), 1, 0);
    game.apply(Millis(1000), Action::Resign).unwrap();
    save(&mut app, &game, Default::default());
    assert!(app.click("menu.replays").shows("Player 2 wins"), "{:?}", app.texts());
    install(&mut app, "farm", &[("chase.lua", source)]);
    assert!(app.shows("Geese") && !app.shows("White"));
}

#[test]
fn a_deleted_replay_comes_back_from_the_bin_with_its_trophy_and_its_heart() {
    let mut app = new_player();
    app.play(Script::inline("pond", "return { layout = '11' }"), 1).wait(1.0).click_cells(&[(1, 1), (1, 2)]);
    app.open(Route::Library).click("library.favourite").check_every_size("library");
    let best = |app: &mut Harness| app.context().progress.best("pond", &[], false).cloned().unwrap();
    let before = best(&mut app);
    app.click("library.delete").click("library.confirm");
    assert_eq!((count(&app, "replay"), best(&mut app).score, best(&mut app).replay.as_str()), (0, 100, ""));
    app.click("bin.title").click("bin.restore").until(|app| best(app) == before).click("button.back");
    assert_eq!(count(app.click("library.favourites"), "replay"), 1);
}

#[test]
fn an_open_list_shows_imported_replays_in_the_order_of_their_dates() {
    let (mut here, mut there) = (new_player(), new_player());
    let save_on_day = |app: &mut Harness, day: i64| {
        let game = resigned(&format!("return {{ name = 'Day {day}' }}"));
        let meta = Meta { date: day * 86_400, ..Meta::now(Origin::Played) };
        Recorder::in_home(&app.context().home, game.bundle(), meta).save(&game).unwrap();
    };
    save_on_day(&mut here, 2);
    [3, 1].into_iter().for_each(|day| save_on_day(&mut there, day));
    let export = export_into(&there.context().home, &storage::memory_folder()).unwrap();
    here.click("menu.replays").context().open_file(&export.file);
    let mut names = here.send([]).texts();
    names.retain(|text| text.starts_with("Day "));
    assert_eq!(names, ["Day 3", "Day 2", "Day 1"]);
    assert!(here.shows("Imported 2 replays."));
}

#[test]
fn an_open_list_follows_what_another_window_deletes() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Harness::at(Home::at(folder.path())));
    save(&mut first, &resigned("return {}"), Default::default());
    assert_eq!(count(first.click("menu.replays"), "replay"), 1);
    second.click("menu.replays").click("library.delete").click("library.confirm");
    first.until(|app| !app.has("replay"));
}

#[test]
fn an_uninstalled_theme_or_modifier_does_not_stay_chosen() {
    let mut app = new_player();
    let home = app.context().home.clone();
    let files = [("twice.lua", "return { modifier = 'twice' }"), ("themes/dusk/theme.ron", "()")];
    install(&mut app, "pond", &files);
    let modifiers = ["pond/twice", "modifiers/untimed"].map(String::from);
    let settings = &mut app.context().settings;
    (settings.theme, settings.modifiers) = (Some("pond/dusk".into()), modifiers.to_vec());
    app.send([]);
    let settings = Harness::at(home.clone()).context().settings.clone();
    assert!(
        settings.theme.is_some() && settings.modifiers == modifiers,
        "they stay while they are installed"
    );

    catalog::uninstall(&home, "pond").unwrap();
    assert!(!Harness::at(home.clone()).send([]).shows("dusk"));
    let settings = Settings::load(&home).0;
    assert!(settings.theme.is_none() && settings.modifiers == modifiers[1..]);
}
