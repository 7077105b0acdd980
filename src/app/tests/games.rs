//! Stored games: Continue, two windows on one game, runs that are cut short, and replays that are sent.

use super::*;
use crate::app::input::{Input, KeyCode};
use crate::app::route::ARCADE;
use crate::editor::sharing::race_code;
use crate::experts::Brain;
use crate::library::catalog::builtin_level;
use crate::library::daily::{self, DAILY_ID};
use crate::library::progress::Progress;
use crate::library::unfinished;
use crate::model::Status;
use crate::play::Launch;
use crate::replay::Store;

const THREE_PAIRS: &str = "return { name = 'Pond', layout = '112233' }";

/// Matches the pairs of these kinds, on a board of [`THREE_PAIRS`].
fn take(app: &mut Harness, kinds: &[u8]) {
    for &kind in kinds {
        let board = app.wait(1.0).widget("board");
        for col in [2 * kind - 1, 2 * kind] {
            app.click_at(board.at((f32::from(col) - 0.5) / 6.0, 0.5));
        }
    }
}

fn begun() -> Harness {
    let mut app = new_player();
    take(app.play(Script::inline("pond", THREE_PAIRS), 1), &[1]);
    app
}

fn continued_beside(first: &mut Harness) -> Harness {
    let mut second = Harness::at(first.context().home.clone());
    second.until(|app| app.has("menu.continue")).click("menu.continue");
    second
}

fn stored(app: &mut Harness) -> Vec<Replay> {
    let store = Store::of(&app.context().home);
    store.names().iter().map(|name| store.read(name).unwrap()).collect()
}

fn statuses(app: &mut Harness) -> Vec<Status> {
    stored(app).iter().map(|replay| replay.result.status).collect()
}

/// The names of the levels whose games Continue can offer.
fn left(app: &mut Harness) -> Vec<String> {
    let stop = false.into();
    let games = unfinished::left(&app.context().home, crate::host::now(), &stop);
    games.map(|game| game.name.english().into()).collect()
}

/// The scores of the saved results, each of which must name a replay that verifies to it.
fn proven_scores(app: &mut Harness) -> Vec<i64> {
    let home = &app.context().home;
    let progress = Progress::load(home).0;
    for (_, best) in progress.results() {
        let state = Store::of(home).read(&best.replay).unwrap().check().unwrap().state;
        assert_eq!((state.is_over(), state.score, state.now), (true, best.score, best.time));
    }
    progress.results().map(|(_, best)| best.score).collect()
}

#[test]
fn closing_a_window_leaves_the_game_that_another_has_won() {
    let mut first = begun();
    let mut second = continued_beside(&mut first);
    take(&mut second, &[2, 3]);
    first.context().host.clock.advance(std::time::Duration::from_secs(9));
    drop(first);
    assert_eq!((statuses(&mut second), proven_scores(&mut second)), (vec![Status::Won], vec![300]));
}

#[test]
fn resuming_a_game_that_went_on_elsewhere_catches_up_with_it() {
    let mut first = begun();
    first.send([Input::FocusLost]);
    take(&mut continued_beside(&mut first), &[2]);
    assert!(first.click("button.resume").shows("another window"));
    take(&mut first, &[3]);
    assert_eq!((statuses(&mut first), proven_scores(&mut first)), (vec![Status::Won], vec![300]));
}

#[test]
fn a_move_in_a_game_that_was_won_elsewhere_goes_on_as_a_new_game() {
    let mut first = begun();
    take(&mut continued_beside(&mut first), &[2, 3]);
    take(&mut first, &[3]);
    assert_eq!(statuses(&mut first), [Status::Won, Status::Playing]);
    assert_eq!(proven_scores(&mut first), [300]);
}

#[test]
fn an_undo_after_the_end_leaves_the_finished_game_and_counts_no_second_duel() {
    let mut app = Harness::playing(
        "game = 'gomoku', opponent = 1, on_place = function(game) game:add_score(5) game:win('black') end",
    );
    app.wait(1.0).click_cells(&[(6, 6)]).wait(3.0).wait(3.0).type_text("u");
    assert_eq!(statuses(&mut app), [Status::Won, Status::Playing]);
    assert_eq!(proven_scores(&mut app), [5]);
    app.wait(1.0).click_cells(&[(5, 5)]).wait(3.0);
    assert_eq!((statuses(&mut app), app.context().progress.duels().count()), (vec![Status::Won; 2], 1));
}

#[test]
fn continue_offers_the_game_that_was_left_and_not_one_that_was_retried() {
    let mut app = new_player();
    save(
        &mut app,
        &played(Script::inline("lake", &TWO_PAIRS.replace("Pond", "Lake")), 1, 1),
        Default::default(),
    );
    take(app.play(Script::inline("pond", THREE_PAIRS), 1), &[1]);
    take(app.click("button.pause").click("button.retry"), &[1, 2, 3]);
    app.wait(3.0).wait(3.0).key(KeyCode::Escape).until(|app| app.has("menu.continue"));
    assert!(app.shows("Continue: Lake") && left(&mut app) == ["Lake"] && stored(&mut app).len() == 3);
}

#[test]
fn a_discarded_game_that_another_window_plays_on_is_offered_again() {
    let mut first = begun();
    let mut second = continued_beside(&mut first);
    assert!(left(first.click("button.pause").click("button.retry")).is_empty());
    take(&mut second, &[2]);
    assert_eq!(left(&mut first), ["Pond"]);
}

#[test]
fn a_game_in_which_only_the_computer_has_moved_is_not_kept() {
    let mut app = new_player();
    let mut launch = Launch::new(Arc::new(builtin_level("gomoku").unwrap().into()), 1).unwrap();
    launch.seat(Brain::own(1), false);
    app.launch(launch).wait(1.0).until(|app| !app.outputs.borrow().sounds.is_empty());
    assert_eq!(app.key(KeyCode::Escape).click("button.exit").screen(), "menu");
    assert!(stored(&mut app).is_empty());

    let opened = played(builtin_level("gomoku").unwrap(), 1, 1);
    save(&mut app, &opened, [Occupant::Computer(1), Occupant::Human]);
    assert!(left(&mut app).is_empty(), "as release 0.1.0 saved it");
}

#[test]
fn a_levels_card_offers_its_own_left_game() {
    let mut app = new_player();
    let catalog = app.context().catalog().unwrap();
    let first_of_campaign = &catalog.pack("campaign").unwrap().levels().next().unwrap().script.id;
    let cards = [
        ("menu.free_play", "classic"),
        ("menu.campaign", first_of_campaign),
        ("", ARCADE),
        ("menu.daily", DAILY_ID),
    ];
    for (_, id) in cards {
        let seed = daily::seed_of(app.context().today());
        save(&mut app, &played(builtin_level(id).unwrap(), seed, 1), Default::default());
    }
    for (screen, id) in cards {
        let mut window = Harness::at(app.context().home.clone());
        if !screen.is_empty() {
            window.click(screen);
        }
        let button = if id == DAILY_ID { "games.continue".into() } else { format!("games.continue {id}") };
        window.until(|app| app.has(&button)).check_every_size(&format!("continue-{screen}"));
        assert!(!window.has("games.continue free/medium"));
        let level = played(builtin_level(id).unwrap(), 1, 0).level().name.english().to_owned();
        assert!(window.click(&button).screen() != "goal" && window.shows(&level), "{id}");
    }
}

fn arcade_after_a_pair() -> Harness {
    let mut app = new_player();
    app.launch(Launch::of(played(builtin_level(ARCADE).unwrap(), 1, 1))).until(|app| app.screen() == "pause");
    app
}

#[test]
fn arcade_keeps_its_score_when_it_is_lost_in_its_first_stage() {
    let mut app = arcade_after_a_pair();
    app.click("button.resume").wait(600.0);
    assert_eq!(proven_scores(&mut app), [100]);
    assert!(app.wait(3.0).wait(3.0).key(KeyCode::Escape).shows("Best: 100"));
}

#[test]
fn a_run_keeps_its_score_when_another_game_is_chosen() {
    for button in ["button.new_game", "button.retry"] {
        let mut app = arcade_after_a_pair();
        assert_eq!(proven_scores(app.click(button)), [100]);
        assert!(left(&mut app).is_empty());
    }
    let mut third_stage = played(builtin_level(ARCADE).unwrap(), 1, 0);
    while third_stage.state().script_deals < 2 {
        third_stage.apply(Millis(1000), third_stage.legal_actions()[0]).unwrap();
    }
    let (mut app, score) = (new_player(), third_stage.state().score);
    app.launch(Launch::of(third_stage)).until(|app| app.screen() == "pause").click("button.new_game");
    assert_eq!(proven_scores(&mut app), [score]);
}

#[test]
fn the_menus_arcade_best_leaves_out_runs_with_modifiers() {
    let mut app = new_player();
    let boost =
        Script::inline("boost", "return { modifier = 'm', on_win = function(game) game:add_score(900) end }");
    let mut boosted =
        Referee::start(Arc::new(Bundle::new(Script::inline(ARCADE, TWO_PAIRS), vec![boost])), 1).unwrap();
    while let Some(&action) = boosted.legal_actions().first() {
        boosted.apply(Millis(1), action).unwrap();
    }
    let context = app.context();
    assert_eq!(context.progress.record(&context.home, &boosted, false, ""), Ok(true));
    win(&mut app, ARCADE, 1, false);
    assert!(app.shows("Best: 200"));
}

fn friends_game(moves: usize) -> Replay {
    let meta = Meta { date: 1_700_000_000, ..Meta::now(Origin::Played) };
    Replay::of(&played(Script::inline("pond", THREE_PAIRS), 1, moves), &meta)
}

#[test]
fn a_received_replay_is_listed_once_and_is_not_the_players_to_continue() {
    let mut app = new_player();
    app.click("menu.replays");
    for moves in [1, 2, 1] {
        app.context().open_code(Some(friends_game(moves).share_code()));
        app.send([]).key(KeyCode::Escape);
        assert_eq!(count(&app, "replay"), 1);
    }
    app.click("replay").key(KeyCode::Escape);
    assert_eq!(Vec::from_iter(stored(&mut app).iter().map(|replay| replay.actions.len())), [2]);
    assert!(left(&mut app).is_empty());
}

#[test]
fn opening_the_code_of_ones_own_game_adds_no_replay() {
    let mut app = begun();
    let code = stored(&mut app)[0].share_code();
    app.context().open_code(Some(code));
    assert_eq!(stored(app.send([])).len(), 1);
}

#[test]
fn a_continued_race_keeps_its_ghost() {
    let mut app = new_player();
    app.context().open_code(Some(race_code(&friends_game(3))));
    take(app.send([]), &[1]);
    assert!(app.shows("Ghost") && continued_beside(&mut app).shows("Ghost"));
}

#[test]
fn the_calendar_and_the_menu_notice_midnight() {
    let mut app = new_player();
    app.wait(11.5 * 3600.0);
    assert!(!app.is_still() && !app.click("menu.daily").is_still());
    assert!(app.wait(1800.0).shows("2026-01-02 ·") && app.is_still());
}

#[test]
fn the_goal_card_names_each_modifier_once() {
    let mut app = new_player();
    app.context().settings.modifiers = vec!["modifiers/untimed".into()];
    app.context().start_named("classic");
    app.send([]).until(|app| app.screen() == "goal");
    let chips: Vec<_> = app.quad_texts().into_iter().filter(|text| text == "+ Untimed").collect();
    assert_eq!(chips.len(), 1);
}
