use std::sync::Arc;

use crate::app::Route;
use crate::app::cue::Cue;
use crate::app::harness::Harness;
use crate::app::input::KeyCode;
use crate::model::{Action, Cell, Millis};
use crate::referee::fixtures::start;
use crate::replay::{Meta, Origin, Replay};
use crate::theme::Sound;

/// A second passes before each action.
fn watching(keys: &str, actions: &[Action]) -> Harness {
    let mut referee = start(&format!("return {{ {keys} }}"), 1);
    for &action in actions {
        referee.apply(referee.state().now + Millis(1000), action).unwrap();
    }
    let mut app = Harness::new();
    app.open(Route::Watch(Arc::new(Replay::of(&referee, &Meta::now(Origin::Played)))));
    app.until(|app| app.screen() == "viewer");
    app
}

fn pair(col: u8) -> Action {
    Action::Match(Cell::new(1, col), Cell::new(1, col + 1))
}

#[test]
fn every_button_has_a_label_even_on_a_phone() {
    let mut app = watching("layout = '1122'", &[pair(1), pair(3)]);
    app.wait(1.5).wait(0.1).check_every_size("viewer").resize(360, 640);
    for label in [
        "Start",
        "Back",
        "Pause",
        "Next",
        "End",
        "1×",
        "Skip idle",
        "Review",
        "Take over",
        "Ghost race",
        "Share",
        "Exit",
    ] {
        assert!(app.texts().iter().any(|text| text == label), "{label} is not among {:?}", app.texts());
    }
    assert!(app.wait(1.0).wait(9.0).shows("The board is clear") && app.is_still());
}

#[test]
fn it_says_when_the_levels_theme_is_missing() {
    assert!(watching("layout = '11', theme = 'seaside'", &[pair(1)]).shows("seaside"));
    assert!(!watching("layout = '11', theme = 'default'", &[pair(1)]).shows("theme"));
}

#[test]
fn a_question_stays_long_enough_to_read_and_a_scripts_sound_is_heard() {
    let mut app = watching(
        "api = 2, layout = '1122', on_start = function(game) game:ask('Which way?', { 'North', 'South' }) end,
         on_answer = function(game) game:sound('coin', 3) end",
        &[Action::Answer(2), pair(1)],
    );
    assert!(app.wait(1.5).check_every_size("viewer_question").shows("Which way?"));
    assert!(!app.wait(1.2).shows("Which way?"));
    assert!(app.outputs.borrow().sounds.contains(&Cue::pitched(Sound::Coin, 3)));
}

#[test]
fn review_opens_at_the_losing_move_and_labels_its_graph() {
    // White's third stone ignores an open three.
    let stones = [(6, 4), (1, 1), (6, 5), (1, 11), (6, 6), (11, 1), (6, 7), (6, 8), (6, 3)];
    let mut app = watching("game = 'gomoku'", &stones.map(|stone| Action::Place(stone.into())));
    app.key(KeyCode::End).click("viewer.review").until(|app| app.shows("Black ahead"));
    // The timeline has jumped in the very frame that shows the review.
    let clock = app.texts()[0].clone();
    assert!(clock != "0:09" && app.wait(1.0).texts()[0] == clock, "{:?}", app.texts());
    assert!(app.check_every_size("review").shows("White ahead"));
    let label = app.texts().into_iter().find(|text| text.ends_with("White's losing move")).unwrap();
    let number: usize = label.split('.').next().unwrap().parse().unwrap();
    assert!(app.shows(&format!("After move {}", number - 1)), "{:?}", app.texts());
}

#[test]
fn review_of_a_scripted_level_names_the_dead_end_and_the_time_that_was_lost() {
    let keys = "api = 2, layout = '1 1 # 3 3\\n2 1 2 1 #', ring = false, time_limit = 20,
        on_second = function(game) if game:time() == 3 then game:add_time(-8) end end";
    let mut referee = start(&format!("return {{ {keys} }}"), 1);
    referee.apply(Millis(2000), pair(1)).unwrap();
    referee.advance(Millis(30_000)).unwrap();
    let mut app = Harness::new();
    app.open(Route::Review(Arc::new(Replay::of(&referee, &Meta::now(Origin::Played)))));
    app.until(|app| app.shows("Time ran out with 3 pairs left. After move 1 you could not win"));
    assert!(
        app.check_every_size("review_link").shows("Move 1 led to a dead end") && app.shows("0:03: lost 8 s")
    );
}

#[test]
fn a_screen_reader_hears_a_replay_and_can_read_its_board() {
    let mut app = watching("layout = '1122'", &[pair(1), pair(3)]);
    app.listen().wait(1.5).wait(0.1);
    assert!(app.heard.contains(&"Matched Strawberry. Pairs left: 1".into()), "{:?}", app.heard);
    assert_eq!(app.mirror().board.as_ref().unwrap().rows[0][2].name, "Banana, row 1, column 3");
}
