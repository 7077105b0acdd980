//! The shelves, the replays, the mods and the statistics.

use super::*;
use crate::host::storage;

#[test]
fn replay_filters_combine() {
    let mut app = new_player();
    let against_the_computer = [Player::Human, Player::Computer(1)];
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
        ([Player::Human, Player::Computer(3)], "a"),
        ([Player::Human, Player::Computer(3)], "a"),
        ([Player::Human, Player::Computer(3)], "b"),
        ([Player::Computer(3), Player::Human], "c"),
        ([Player::Human, Player::Human], "d"),
    ] {
        context.progress.record_duel(&context.home, &lost, &players, file).unwrap();
    }
    app.click("menu.statistics");
    assert!(app.shows("1 won · 0 drawn · 2 lost Stones · Club"), "{:?}", app.texts());
    assert!(app.shows("200 · 0:01 Classic · With help"), "{:?}", app.texts());
}
