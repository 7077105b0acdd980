//! The goal, the pause and a script's questions.

use std::sync::Arc;

use super::*;
use crate::app::input::{Input, KeyCode};
use crate::content::Script;
use crate::model::Media;
use crate::play::Launch;
use crate::replay::Origin;

const GIFTS: &str = "api = 2, layout = '112233',
    on_start = function(game) game:ask('The orchard is ripe, and the rain is coming over the hills.', { 'Go on' }) end,
    on_match = function(game)
      game:ask('Choose a gift', { 'Ten points', 'Twenty points, and a long story about how they came to be here', 'Nothing' })
    end,
    on_answer = function(game, answer) game:add_score(10 * answer.index) end";

#[test]
fn the_clock_starts_when_the_goal_card_is_dismissed() {
    let mut app = Harness::playing("layout = '1122', time_limit = 30");
    assert_eq!(app.wait(100.0).screen(), "goal");
    assert!(app.shows("Clear the board") && app.is_still() && !app.has("board"));
    app.key(KeyCode::Enter).wait(2.0).click_cells(&[(1, 1), (1, 2)]);
    assert_eq!(saved(&mut app).now.0, 2000);
}

#[test]
fn an_option_on_the_goal_card_changes_the_game() {
    let mut app = Harness::playing(
        "api = 2, rows = 2, cols = 2, tiles = 1, options = { { id = 'size', name = 'Size', choices = { 'small', 'large' } } },
         setup = function(level, chosen) if chosen.size == 'large' then level.cols = 8 end end",
    );
    let stepper = app.check_every_size("options").widget("option.size");
    assert!(app.click_at(stepper.at(0.95, 0.5)).shows("large"));
    app.click("button.start").type_text("s");
    assert_eq!(saved(&mut app).board.cols(), 8);
}

#[test]
fn every_card_of_a_campaign_level_fits_every_screen() {
    let mut app = Harness::new();
    app.play(builtin_level("campaign/38_firecrackers").unwrap(), 1).until(|app| app.screen() == "goal");
    app.check_every_size("goal").click("button.start").wait(1.0).check_every_size("play");
    app.click("button.pause").check_every_size("pause").click("button.give_up");
    assert_eq!(see_result(&mut app).check_every_size("lost").screen(), "lost");
    assert_eq!(app.click("button.retry").screen(), "play");
}

#[test]
fn losing_the_focus_pauses_and_exit_is_in_the_pause() {
    let mut app = started("layout = '1122'");
    assert!(!app.has("button.exit") && !app.has("button.new_game"));
    assert_eq!(app.send([Input::FocusLost]).screen(), "pause");
    assert!(app.has("button.new_game") && !app.has("board"));
    assert_eq!(app.click("button.exit").screen(), "menu");
}

#[test]
fn questions_are_answered_by_click_or_key_and_can_be_undone() {
    let mut app = Harness::playing(GIFTS);
    app.wait(1.0).wait(1.0).check_every_size("story").key(KeyCode::Enter).wait(1.0);
    app.click_cells(&[(1, 1), (1, 2)]).wait(1.0).wait(1.0).check_every_size("question");
    app.click("answer.2");
    assert_eq!((saved(&mut app).score, app.screen().as_str()), (130, "play"));
    app.type_text("u").wait(1.0).type_text("3");
    assert_eq!(saved(&mut app).score, 140);
}

#[test]
fn a_game_can_be_left_while_a_question_is_showing() {
    let mut app = Harness::playing(GIFTS);
    app.wait(1.0).click("button.pause");
    assert_eq!(app.click("button.resume").screen(), "question");
    assert_eq!(app.key(KeyCode::Escape).click("button.exit").screen(), "menu");
}

#[test]
fn a_script_that_fails_shows_its_line() {
    let mut app = started("layout = '1122', on_match = function() error('oh no') end");
    assert!(app.click_cells(&[(1, 1), (1, 2)]).check_every_size("fault").shows("oh no"));
    assert_eq!(app.click("button.retry").screen(), "play");
}

#[test]
fn a_draft_starts_at_once_and_one_key_goes_back_to_the_editor() {
    let level = Script::inline("draft", "return { layout = '1122', time_limit = 9 }");
    let launch = Launch::new(Arc::new(level.into()), 1).unwrap();
    let mut app = Harness::new();
    app.launch(Launch { origin: Origin::Scratch, from_editor: true, ..launch });
    assert!(app.has("board") && app.has("button.back_to_editing"));
    assert_eq!(app.type_text("e").screen(), "menu");
}

#[test]
fn the_clock_waits_while_large_pictures_are_decoded() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(3000, 2000).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut level = Script::inline("level", "return { api = 2, layout = '1122' }");
    // A byte after the end makes each a different file.
    let photo = |number: u8| Media::new(&format!("{number}.png"), [png.get_ref(), &[number][..]].concat());
    level.media = (0..6).map(photo).collect();
    let mut app = Harness::new();
    app.play(level, 1);
    while app.screen() == "loading" {
        assert!(app.shows("Loading pictures") && !app.has("board"));
        std::thread::sleep(std::time::Duration::from_millis(20));
        app.wait(1.0);
    }
    app.wait(2.0).click_cells(&[(1, 1), (1, 2)]);
    assert_eq!(saved(&mut app).now.0, 2000);
}

#[test]
fn keys_that_arrive_in_one_frame_each_meet_the_screen_that_the_last_one_left() {
    let mut app = Harness::playing("layout = '1122', time_limit = 30");
    app.send([KeyCode::Enter, KeyCode::Enter, KeyCode::Left, KeyCode::Enter].map(Input::Key));
    assert_eq!(saved(&mut app).board.codes(), [[0, 0, 2, 2]]);
}

#[test]
fn the_example_packs_fit_every_screen() {
    let mut app = Harness::new();
    let catalog = app.until(|app| app.context().catalog().is_some()).context().catalog().unwrap();
    for id in ["moon_rabbit", "descent", "words"] {
        let pack = catalog.packs.iter().find(|pack| pack.id == id).unwrap();
        app.play(pack.levels().next().unwrap().script.clone(), 1).until(|app| app.screen() == "goal");
        app.check_every_size(&format!("{id}_goal"))
            .click("button.start")
            .wait(1.0)
            .wait(1.0)
            .check_every_size(id);
    }
}

#[test]
fn a_game_is_shared_from_its_pause() {
    let mut app = started("layout = '1122'");
    assert_eq!(
        app.click_cells(&[(1, 1), (1, 2)]).click("button.pause").click("button.share").screen(),
        "share"
    );
    assert_eq!(app.key(KeyCode::Escape).screen(), "pause");
}

#[test]
fn the_computer_answers_its_own_question_and_the_player_theirs() {
    let source = include_str!("../../../../../tests/data/promotion.lua");
    let mut app = Harness::new();
    start(
        app.play(Script::inline("promotion", &source.replace("players = 2", "players = 2, opponent = 2")), 1),
    );
    assert_eq!(app.click_cells(&[(2, 2)]).wait(1.0).screen(), "question");
    app.click("answer.1").wait(1.0).until(|app| {
        assert_eq!(app.screen(), "play");
        saved(app).board.tiles().filter(|(_, piece)| piece.kind > 3).count() == 2
    });
    assert!(app.wait(1.0).shows("Black to move"));
    // One undo takes back the computer's answer and move, and the player's answer.
    assert_eq!(app.type_text("u").wait(1.0).wait(1.0).screen(), "question");
    assert_eq!(saved(&mut app).board.tiles().count(), 1);
}

#[test]
fn a_page_of_a_story_waits_for_the_player_on_the_computers_turn_too() {
    let mut app = started(
        "api = 2, game = 'gomoku', opponent = 1, on_place = function(game) game:ask('Well done') end",
    );
    assert_eq!(app.click_cells(&[(6, 6)]).wait(1.0).wait(1.0).screen(), "question");
    app.click("answer.1").wait(1.0).until(|app| saved(app).moves == 2);
}
