//! The ways from the menu into a game.

use std::collections::BTreeSet;

use jiff::civil::date;

use super::*;
use crate::app::input::{Input, KeyCode};
use crate::editor::sharing::level_code;
use crate::library::catalog::builtin_level;
use crate::library::daily::{self, DAILY_ID};
use crate::library::replays::Library;
use crate::library::settings::Settings;

/// Plays a point, once it is the player's turn, and returns the replay that this saves.
fn first_replay(app: &mut Harness) -> Replay {
    let board = app.wait(1.0).widget("board");
    app.until(|app| !Library::scan(&app.click_at(board.at(0.22, 0.22)).context().home).rows.is_empty());
    Replay::open(&Library::scan(&app.context().home).rows[0].path, None).unwrap().0
}

#[test]
fn the_map_opens_at_the_next_level_and_locks_those_after_it() {
    let mut app = new_player();
    let catalog = app.context().catalog().unwrap();
    let ids: Vec<_> = catalog.pack("campaign").unwrap().levels().map(|info| &info.script.id).collect();
    for id in &ids[..6] {
        win(&mut app, id, 1, false);
    }
    app.click("menu.campaign");
    assert!(app.shows("Chapter 2") && app.shows("18 / "));
    assert_eq!([5, 6, 7].map(|index| app.has(ids[index])), [true, true, false]);
    assert!(app.click("First links").has(ids[0]));
}

#[test]
fn a_game_for_two_asks_for_the_rival_the_strength_the_colour_and_the_size() {
    let mut app = new_player();
    app.click("menu.gomoku").click("gomoku");
    for stepper in ["versus.strength", "custom.you_play", "custom.size"] {
        app.click_at(app.widget(stepper).at(0.97, 0.5));
    }
    let replay = first_replay(app.click("button.start"));
    assert_eq!((replay.players, replay.board.rows()), (vec![Occupant::Computer(3), Occupant::Human], 12));
}

#[test]
fn against_a_friend_the_computer_has_no_seat() {
    let mut app = new_player();
    app.send([KeyCode::Down, KeyCode::Right, KeyCode::Enter, KeyCode::Enter].map(Input::Key));
    let start = app.widget("button.start");
    app.send([Input::Key(KeyCode::Tab), Input::Key(KeyCode::Tab), Input::Key(KeyCode::Enter)]);
    assert_eq!(app.widget("button.start"), start);
    let replay = first_replay(app.send([Input::ShiftTab, Input::ShiftTab, Input::Key(KeyCode::Enter)]));
    assert_eq!(
        (replay.bundle.level.id.as_str(), replay.players),
        ("gomoku", vec![Occupant::Human, Occupant::Human])
    );
}

#[test]
fn stepping_the_opponent_moves_no_control() {
    let mut app = new_player();
    let widgets = app.click("menu.gomoku").click("custom.gomoku_card").widgets();
    let mut rivals = Vec::new();
    for _ in 0..7 {
        assert_eq!(app.click_at(app.widget("custom.opponent").at(0.97, 0.5)).widgets(), widgets);
        rivals.push(app.context().settings.gomoku.rival);
    }
    rivals.dedup();
    assert_eq!(rivals.len(), 7);
}

#[test]
fn options_are_remembered_until_the_level_no_longer_has_them() {
    let level = |choices| {
        format!(
            "return {{ api = 2, game = 'gomoku', options = {{ {{ id = 'side', name = 'Side', choices = {choices} }} }},
                setup = function(level, chosen) level.size = chosen.side end }}"
        )
    };
    let rows = |app: &mut Harness, choices| {
        let launch = app.context().launch(Script::inline("level", &level(choices)), None).unwrap();
        launch.referee.state().board.rows()
    };
    let mut app = new_player();
    app.context().start(Script::inline("level", &level("{ 9, 13 }")));
    app.send([]).click("option.side");
    assert_eq!(Settings::load(&app.context().home).0.options["level"]["side"], "13");
    assert_eq!((rows(&mut app, "{ 9, 13 }"), rows(&mut app, "{ 7, 15 }")), (13, 7));
}

#[test]
fn continue_names_the_level_after_another_game_was_finished() {
    let mut app = new_player();
    save(&mut app, &played(Script::inline("pond", TWO_PAIRS), 1, 1), Default::default());
    save(&mut app, &resigned("return { name = 'Other' }"), Default::default());
    app.click("menu.settings").key(KeyCode::Escape).until(|app| app.has("menu.continue"));
    assert!(app.shows("Continue: Pond"));
    assert!(app.click("menu.continue").shows("Pond") && app.screen() != "menu");
}

#[test]
fn the_calendar_shows_the_streak_and_offers_only_days_that_have_come() {
    let mut app = new_player();
    for day in [20_251_230, 20_251_231] {
        win(&mut app, DAILY_ID, day, false);
    }
    app.click("menu.daily");
    assert!(app.shows("2-day streak") && app.shows("January 2026"));
    assert!(app.has("2026-01-01") && !app.has("2026-01-02") && !app.has("daily.next_month"));
    assert!(app.click("daily.previous_month").click("2025-12-31").shows("2025-12-31 · Best: 200"));
    assert_ne!(app.click("button.start").screen(), "daily");

    let today = app.context().launch(daily::level(), None).unwrap();
    assert_eq!(today.referee.seed(), 20_260_101);
}

#[test]
fn the_calendar_names_the_twist_that_the_day_is_played_with() {
    let mut app = new_player();
    app.click("menu.daily").click("daily.previous_month");
    let mut twists = BTreeSet::new();
    for day in (1..=7).map(|day| date(2025, 12, day)) {
        let referee = played(daily::level(), daily::seed_of(day), 0);
        let twist = daily::twist(&referee.level().options, day).unwrap();
        assert_eq!(referee.state().hud.goal.as_ref(), Some(twist));
        assert!(app.click(&day.to_string()).shows(twist.english()));
        twists.insert(twist.english().to_owned());
    }
    assert_eq!(twists.len(), 7);
}

#[test]
fn arcade_asks_for_its_size_before_it_starts() {
    let mut app = new_player();
    app.click("menu.arcade").until(|app| app.has("option.size")).click("option.size");
    assert!(app.context().settings.options["free/arcade"].contains_key("size"));
}

#[test]
fn watching_a_solution_is_remembered_for_that_deal() {
    let mut app = new_player();
    let [seen, other] = [1, 2].map(|seed| played(Script::inline("pond", TWO_PAIRS), seed, 2));
    app.open(Route::Watch(Arc::new(Replay::of(&seen, &Meta::now(Origin::Solution)))));
    let progress = &app.context().progress;
    assert!(
        progress.has_seen_solution(crate::play::Setup::of(&seen))
            && !progress.has_seen_solution(crate::play::Setup::of(&other))
    );
}

#[test]
fn a_link_to_a_game_for_two_offers_the_computer_and_is_for_practice() {
    let mut app = new_player();
    let code = level_code(&builtin_level("games/pente").unwrap()).unwrap();
    app.context().open_code(Some(code));
    assert!(app.send([]).screen() == "versus" && !app.has("option.size"));
    let replay = first_replay(app.click("versus.computer").click("button.start"));
    assert_eq!(replay.origin, Origin::Practice);
    assert!(matches!(replay.players[1], Occupant::Computer(_)));
}

#[test]
fn a_link_to_a_puzzle_starts_it_against_its_own_opponent() {
    let mut app = new_player();
    let puzzle = "return { game = 'gomoku', opponent = 2, move_limit = 5 }";
    app.context().open_code(Some(level_code(&Script::inline("puzzle", puzzle)).unwrap()));
    assert_eq!(app.send([]).screen(), "play");
    let replay = first_replay(&mut app);
    assert_eq!(replay.origin, Origin::Practice);
    assert!(matches!(replay.players[1], Occupant::Computer(_)));
}

#[test]
fn a_link_leads_to_the_replay_and_a_link_to_the_deal_starts_it() {
    let mut app = new_player();
    app.context().settings.site = Some("example.org/play".into());
    for (button, is_watched) in [("share.link", true), ("share.deal_link", false)] {
        app.open(share_of(&played(Script::inline("pond", TWO_PAIRS), 1, 2))).click(button);
        let link = app.outputs.borrow().clipboard.clone().unwrap();
        assert!(link.starts_with("https://example.org/play#"));
        app.context().open_code(Some(link));
        assert_eq!(app.send([]).screen() == "viewer", is_watched, "{button}");
        assert!(app.shows("Pond"));
    }
}
