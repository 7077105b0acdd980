//! Chess, Xiangqi, Go, Sudoku and a link game for two, played on a phone.

use std::sync::Arc;

use super::*;
use crate::referee::Referee;

fn on_a_phone(id: &str) -> Harness {
    let mut app = started_level(id);
    app.resize(360, 640).wait(1.0);
    app
}

fn tap_moves(app: &mut Harness, moves: &[[u8; 4]]) {
    for &[row, col, to_row, to_col] in moves {
        app.tap_at(app.cell(row, col));
        app.tap_at(app.cell(to_row, to_col)).wait(1.0);
    }
}

#[test]
fn a_pawn_is_taken_across_the_board_and_promoted() {
    let mut app = on_a_phone("games/chess");
    let white = [[7, 1, 5, 1], [5, 1, 4, 1], [4, 1, 3, 1], [3, 1, 2, 2], [2, 2, 1, 1]];
    let black = [[2, 5, 4, 5], [1, 7, 3, 6], [1, 6, 4, 3], [1, 5, 1, 7]];
    let moves: Vec<_> = (0..9).map(|n| if n % 2 == 0 { white[n / 2] } else { black[n / 2] }).collect();
    tap_moves(&mut app, &moves);
    app.check_every_size("chess").click("choose.knight");
    assert_eq!(lines_played(&mut app)[7..], ["move 1 5 1 7", "move 2 2 1 1 knight"]);
}

#[test]
fn a_cannon_jumps_the_screen() {
    let mut app = on_a_phone("games/xiangqi");
    tap_moves(&mut app, &[[8, 2, 8, 5], [1, 8, 3, 7], [8, 5, 4, 5]]);
    app.check_every_size("xiangqi");
    assert_eq!(lines_played(&mut app), ["move 8 2 8 5", "move 1 8 3 7", "move 8 5 4 5"]);
}

#[test]
fn go_is_counted_after_two_passes() {
    let mut app = on_a_phone("games/go");
    for row in 1..=9 {
        app.click_cells(&[(row, 6), (row, 7)]).wait(1.0);
    }
    app.check_every_size("go").click("press.pass").wait(1.0).click("press.pass").wait(1.0).wait(5.0);
    assert!(app.shows("Points: Black 54, White 27 + 7.5."), "{:?}", app.texts());
}

#[test]
fn a_sudoku_digit_is_picked_after_its_cell() {
    let mut app = on_a_phone("games/sudoku");
    let start = Referee::start(Arc::new(builtin_level("games/sudoku").unwrap().into()), 1).unwrap();
    let cell = start.legal_actions()[0].cells()[0];
    app.tap_at(app.cell(cell.row, cell.col)).check_every_size("sudoku").click("choose.7");
    assert_eq!(lines_played(&mut app), [format!("place {cell} 7")]);
}

#[test]
fn any_tile_of_a_link_game_can_be_picked_so_that_no_pair_is_given_away() {
    let mut app = started(
        "api = 3, game = 'board', players = 2, look = 'tiles', layout = '1 2 2 1', ring = false,
         moves = function(game) return game:links() end, play = function(game, move) game:match(move.from, move.to) end",
    );
    assert!(!app.click_cells(&[(1, 1)]).shows("cannot move"));
    app.click_cells(&[(1, 4), (1, 3), (1, 2)]);
    assert_eq!(lines_played(&mut app), ["move 1 3 1 2"]);
}
