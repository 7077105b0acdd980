//! Games in Lua, whose gestures are worked out from their lists of moves.

use super::*;
use crate::app::input::{Input, KeyCode, MouseButton};
use crate::model::Cell;

fn step(from: (u8, u8), to: (u8, u8)) -> Action {
    Action::Move(from.into(), to.into())
}

/// For two people.
fn board_game(keys: &str) -> Harness {
    started(&format!("api = 2, game = 'board', players = 2, {keys}"))
}

#[test]
fn where_pieces_drop_a_click_anywhere_in_the_column_will_do() {
    let mut app = started_level("games/four_in_a_row");
    app.click_cells(&[(1, 4)]);
    assert_eq!(moves_made(&mut app)[0], Action::Place(Cell::new(6, 4)));
}

#[test]
fn a_level_names_its_sides() {
    let mut app = board_game(
        "sides = { 'South', 'North' }, rows = 1, cols = 2,
         moves = function(game) return { { to = { 1, game:player() } } } end,
         play = function(game) if game:player() == 2 then game:win() end end",
    );
    assert!(app.shows("South to move"));
    assert!(app.click_cells(&[(1, 1)]).wait(1.0).shows("North to move"));
    assert!(app.click_cells(&[(1, 2)]).wait(3.0).shows("North wins"));
    assert!(!app.shows("White"));
}

#[test]
fn elsewhere_a_column_with_one_move_is_not_a_move() {
    let mut app = started_level("games/reversi");
    assert!(app.click_cells(&[(1, 4)]).shows("cannot play there"));
    assert_eq!(moves_made(&mut app), []);
}

#[test]
fn a_piece_is_moved_by_two_clicks_by_a_drag_or_by_keys() {
    let mut app = board_game(
        "layout = '1 . . \\n . . . \\n . . 2', moves = function(game)
           local piece = game:tiles(game:player())[1]
           return { { from = piece, to = { piece.row, piece.col % 3 + 1 } } }
         end,
         play = function(game, move) game:move(move.from, move.to) end",
    );
    assert!(app.click_cells(&[(3, 3)]).shows("cannot move"));
    assert!(app.click_cells(&[(1, 1), (2, 2)]).shows("cannot go there"));
    let (from, to) = (app.cell(3, 3), app.cell(3, 1));
    app.click_cells(&[(1, 2)]).drag(from, to);
    for key in [KeyCode::Down, KeyCode::Left, KeyCode::Enter, KeyCode::Right, KeyCode::Enter] {
        app.key(key);
    }
    assert_eq!(moves_made(&mut app), [step((1, 1), (1, 2)), step((3, 3), (3, 1)), step((1, 2), (1, 3))]);
}

#[test]
fn in_a_puzzle_of_swaps_any_piece_can_be_tried_and_a_flick_is_enough() {
    let mut app = started(
        "api = 2, game = 'board', layout = '1 2 1 2', play = function() end,
         moves = function() return { { from = { 1, 1 }, to = { 1, 2 } } } end",
    );
    assert!(app.click_cells(&[(1, 3), (1, 4)]).shows("cannot go there"));
    let (from, to) = (app.cell(1, 1), app.cell(1, 4));
    assert_eq!(moves_made(app.drag(from, to)), [step((1, 1), (1, 2))]);
}

#[test]
fn directions_come_from_arrows_letters_and_swipes() {
    let mut app = started(
        "api = 2, game = 'board', rows = 3, cols = 3, play = function() end,
         moves = function() return { { direction = 'up' }, { direction = 'down' }, { direction = 'left' } } end",
    );
    let (from, to) = (app.cell(2, 3), app.cell(2, 1));
    app.key(KeyCode::Up).type_text("s").drag(from, to);
    assert!(app.key(KeyCode::Right).shows("that way"));
    assert!(app.click_cells(&[(1, 1)]).shows("Swipe"));
    assert_eq!(
        Vec::from_iter(moves_made(&mut app).iter().map(Action::to_string)),
        ["go up", "go down", "go left"]
    );
}

#[test]
fn a_flag_is_set_by_right_click_by_long_press_or_with_its_button() {
    let mut app = started_level("games/mines");
    app.click_cells(&[(1, 1)]).wait(2.0);
    let state = saved(&mut app);
    let grass = state.board.tiles().filter(|(_, tile)| tile.kind == 9);
    let covered: Vec<_> = grass.map(|(cell, _)| cell).take(4).collect();
    let points: Vec<_> = covered.iter().map(|cell| app.cell(cell.row, cell.col)).collect();
    app.send([Input::Press(MouseButton::Right, points[0]), Input::Release(MouseButton::Right, points[0])]);
    app.send([Input::Press(MouseButton::Left, points[1])]).wait(0.5);
    app.send([Input::Release(MouseButton::Left, points[1]), Input::PointerGone]);
    app.click("press.flag").click_at(points[2]).click_at(points[3]);
    let flags: Vec<_> =
        covered.iter().map(|&cell| Action::Press("flag".parse().unwrap(), Some(cell))).collect();
    assert_eq!(moves_made(&mut app)[1..], flags);
}

#[test]
fn a_touch_that_is_given_up_makes_no_move() {
    let mut app = started_level("games/mines");
    let point = app.cell(1, 1);
    app.send([Input::Press(MouseButton::Left, point), Input::PointerGone]).wait(1.0);
    assert_eq!(moves_made(&mut app), []);
}

#[test]
fn every_shipped_game_fits_every_screen_and_gives_a_hint() {
    for game in ["reversi", "checkers", "four_in_a_row", "pente", "sokoban", "2048", "mines", "match_three"] {
        let mut app = started_level(&format!("games/{game}"));
        app.click("button.hint").until(|app| app.has("button.hint")).wait(1.0).check_every_size(game);
        let files = crate::host::storage::list(&app.context().home.replays()).unwrap();
        assert!(Replay::read(&files[0]).unwrap().resume().unwrap().is_assisted(), "{game}");
    }
}
