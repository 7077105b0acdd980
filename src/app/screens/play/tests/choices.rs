//! Moves with a choice, and buttons that come and go.

use super::*;
use crate::app::input::KeyCode;

const PROMOTION: &str = "api = 3, game = 'board', players = 2, layout = '. . \\n 1 2',
    choices = { { id = 'queen', name = 'Queen', face = 'Q' }, { id = 'rook', name = 'Rook', face = 'R' } },
    moves = function(game)
      local from, to = { 2, game:player() }, { 1, game:player() }
      return { { from = from, to = to, choice = 'queen' }, { from = from, to = to, choice = 'rook' } }
    end,
    play = function() end";

const DIGITS: &str = "api = 3, game = 'board', rows = 9, cols = 9,
    moves = function(game)
      local list = { { to = { 1, 1 }, choice = 4 } }
      for col = 4, 6 do for digit = 0, 8 do list[#list + 1] = { to = { 5, col }, choice = digit } end end
      return list
    end,
    play = function() end";

#[test]
fn moves_that_differ_in_their_choice_are_told_apart_by_mouse_finger_and_keys() {
    let mut app = started(PROMOTION);
    app.click_cells(&[(2, 1), (1, 1)]);
    assert!(app.screen() == "choice" && app.shows("Queen Rook") && lines_played(&mut app).is_empty());
    assert!(app.click("choice.cancel").screen() == "play");
    app.drag(app.cell(2, 1), app.cell(1, 1));
    app.tap_at(app.widget("choose.rook").center()).wait(1.0);
    app.click_cells(&[(2, 2), (1, 2)]).key(KeyCode::Right).key(KeyCode::Enter);
    app.click_cells(&[(2, 1), (1, 1)]).type_text("1");
    assert_eq!(lines_played(&mut app), ["move 2 1 1 1 rook", "move 2 2 1 2 rook", "move 2 1 1 1 queen"]);

    app.click_cells(&[(2, 2), (1, 2)]).key(KeyCode::Escape);
    assert_eq!(app.screen(), "play");
    app.click_cells(&[(2, 2), (1, 2)]).type_text("u");
    assert_eq!((app.screen().as_str(), lines_played(&mut app).len()), ("play", 2));
}

#[test]
fn digits_are_typed_or_tapped_on_keys_that_leave_the_board_in_sight() {
    let mut app = started(DIGITS);
    app.resize(360, 640).key(KeyCode::Right).type_text("7").key(KeyCode::Left).key(KeyCode::Backspace);
    assert!(app.type_text("9").shows("not allowed there"));
    app.click_cells(&[(5, 5), (5, 4)]).check_every_size("digits").click("choose.3");
    // The only digit that is left is not given away.
    assert_eq!(app.click_cells(&[(1, 1)]).screen(), "choice");
    app.type_text("4");
    assert_eq!(lines_played(&mut app), ["place 5 6 7", "place 5 5 0", "place 5 4 3", "place 1 1 4"]);
}

#[test]
fn a_hint_names_its_choice() {
    let mut app = started(PROMOTION);
    app.click("button.hint").until(|app| app.shows("Hint: choose "));
    let hinted = if app.shows("choose Queen") { "queen" } else { "rook" };
    app.click_cells(&[(2, 1), (1, 1)]).key(KeyCode::Enter);
    assert_eq!(lines_played(&mut app), [format!("move 2 1 1 1 {hinted}")]);
}

#[test]
fn only_the_buttons_that_are_legal_now_are_shown_and_the_board_stays_put() {
    let mut app = started(
        "api = 3, game = 'board', rows = 9, cols = 3, hints = 0, play = function() end,
         buttons = { { id = 'roll', name = 'Roll' }, { id = 'stop', name = 'Stop' } },
         moves = function(game) return { ({ { button = 'roll' }, { to = { 1, 1 } }, { button = 'stop' } })[game:moves() % 3 + 1] } end",
    );
    let board = app.resize(360, 640).widget("board");
    assert!(app.shows("Roll") && !app.shows("Stop") && !app.shows("Hint"));
    // The only move there is needs no aim at its button.
    assert!(!app.click_cells(&[(5, 2)]).shows("Roll") && app.widget("board") == board);
    assert!(app.click_cells(&[(1, 1)]).shows("Stop") && !app.shows("Roll"));
    app.type_text("1");
    assert_eq!(lines_played(&mut app), ["press roll", "place 1 1", "press stop"]);
}
