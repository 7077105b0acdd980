//! Moves from and to zones and layers, and a board that faces its player.

use std::sync::Arc;

use super::*;
use crate::app::input::KeyCode;
use crate::content::Script;
use crate::experts::Brain;
use crate::model::Cell;
use crate::play::Launch;

/// Row 1 is the pile, row 2 a second pile, and row 3 the hand. The three goes on either pile, and the one on neither.
const CARDS: &str = "api = 3, game = 'board', look = 'cards', faces = { 'one', 'two', 'three', 'four' },
    zones = { { id = 'pile', size = 9, shape = 'pile' }, { id = 'other', size = 9, shape = 'pile' },
      { id = 'hand', size = 9, shape = 'fan', owner = 1 } },
    on_start = function(game) game:fill('hand', { 1, 2, 3, 4 }) game:fill('pile', 1, 2) end,
    moves = function(game, add)
      for _, card in ipairs(game:zone('hand')) do
        if card.kind > 1 then add(card, game:zone('pile')) end
        if card.kind == 3 then add(card, game:zone('other')) end
      end
    end,
    play = function(game, move) game:move(move.from, move.to) end";

#[test]
fn a_card_with_one_move_takes_one_tap_and_one_with_two_takes_two() {
    let mut app = started(CARDS);
    assert!(app.tap_cell(Cell::new(3, 1)).shows("cannot move"));
    app.tap_cell(Cell::new(3, 2)).wait(1.0).tap_cell(Cell::new(3, 3)).wait(1.0);
    assert_eq!(lines_played(&mut app), ["move 3 2 1 1"]);
    // The top card stands for the pile.
    app.tap_cell(Cell::new(1, 3));
    assert_eq!(lines_played(&mut app), ["move 3 2 1 1", "move 3 3 1 1"]);
}

#[test]
fn the_cursor_starts_on_a_card_that_can_be_played_and_stays_in_the_hand() {
    let mut app = started(CARDS);
    for key in [KeyCode::Enter, KeyCode::Right, KeyCode::Enter] {
        app.key(key).wait(1.0);
    }
    assert_eq!(lines_played(&mut app), ["move 3 2 1 1", "move 3 4 1 1"]);
}

#[test]
fn pairs_in_layers_are_not_given_away_and_are_taken_in_either_order() {
    let mut app = started(
        "api = 3, game = 'board', layers = { '1 2 2 1 3', { layout = '3', shift = { 0, -0.5 } } },
         moves = function(game, add) add({ 1, 1 }, { 1, 4 }) end, play = function() end",
    );
    let near_its_edge = app.cell_rect(Cell::new(1, 2)).at(0.15, 0.5);
    assert!(app.tap_at(near_its_edge).shows("not free"));
    assert!(app.tap_cell(Cell::new(1, 5)).tap_cell(Cell::new(1, 4)).shows("do not match"));
    assert_eq!(lines_played(&mut app), [""; 0]);
    assert_eq!(lines_played(app.tap_cell(Cell::new(1, 1))), ["move 1 1 1 4"]);
}

#[test]
fn the_board_faces_the_person_and_can_be_turned_and_arrows_follow_the_screen() {
    let level = "return { api = 3, game = 'board', players = 2, facing = true, rows = 3, cols = 3,
        moves = function() return { { direction = 'up' }, { direction = 'down' } } end, play = function() end }";
    let launch = Launch::new(Arc::new(Script::inline("level", level).into()), 1).unwrap();
    let mut app = Harness::new();
    app.launch(Launch { brains: vec![Brain::own(1), None], ..launch })
        .until(|app| app.shows("White to move"));
    let is_upside_down = |app: &Harness| app.cell_rect(Cell::new(1, 1)).y > app.cell_rect(Cell::new(3, 1)).y;
    assert!(is_upside_down(&app));
    assert_eq!(lines_played(app.key(KeyCode::Up))[1], "go down");
    assert!(!is_upside_down(app.type_text("p").click("button.turn_board")));
}
