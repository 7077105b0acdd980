//! How games end, and what they earn.

use super::*;
use crate::app::input::KeyCode;

const STARRED: &str = "layout = '1122', time_limit = 60, stars = { 100, 200, 500 },
    on_match = function(game) game:add_score(15) end, on_win = function(game) game:add_score(400) end";
const WIN: [(u8, u8); 4] = [(1, 1), (1, 2), (1, 3), (1, 4)];
/// Black makes an open four at either end of the three, and then five.
const PUZZLE: &str = "game = 'gomoku', opponent = 5, move_limit = 2, to_move = 'black', layout = [[
    O . . . . . . . O
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . X X X . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    O . . . . . . . .
]]";

fn answered(app: &mut Harness, moves: u32) -> &mut Harness {
    app.wait(1.0).until(|app| saved(app).moves == moves)
}

#[test]
fn a_win_is_celebrated_and_then_counted_up() {
    let mut app = started(STARRED);
    assert_eq!(app.click_cells(&WIN).wait(0.5).screen(), "play");
    while app.screen() == "play" {
        app.wait(0.1);
    }
    assert!(app.screen() == "won" && !app.shows("+400"));
    see_result(&mut app).check_every_size("won");
    for words in ["Pairs × 2 +200", "+30", "Time bonus +400", "Score 630", "New best"] {
        assert!(app.shows(words), "{words} is not among {:?}", app.texts());
    }
    assert_eq!(app.context().progress.stars("level"), 3);
}

#[test]
fn an_assisted_win_earns_at_most_two_stars() {
    let mut app = started(STARRED);
    app.click_cells(&WIN[..2]).type_text("u").click_cells(&WIN);
    assert!(see_result(&mut app).shows("two stars"));
    assert_eq!(app.context().progress.stars("level"), 2);
}

#[test]
fn so_does_a_retry_after_seeing_the_solution() {
    let mut app = started(STARRED);
    see_result(app.wait(60.0)).click("button.solution").until(|app| app.screen() == "viewer");
    app.key(KeyCode::Escape).click("button.retry").wait(1.0).click_cells(&WIN);
    assert!(see_result(&mut app).shows("saw the solution"));
    assert_eq!(app.context().progress.stars("level"), 2);
}

#[test]
fn the_best_game_is_raced_on_its_own_deal() {
    let mut app = started(STARRED);
    see_result(app.wait(5.0).click_cells(&WIN)).click("button.race_best").wait(1.0);
    assert!(app.check_every_size("race").shows("Ghost"));
    assert!(see_result(app.click_cells(&WIN)).shows("You beat the ghost") && app.shows("New best"));
}

#[test]
fn two_people_see_who_won_beside_the_board_and_can_play_again() {
    let mut app = started_level("gomoku");
    app.check_every_size("gomoku");
    for col in 1..=5 {
        app.click_cells(&[(6, col), (7, col)]);
    }
    assert!(see_result(&mut app).check_every_size("duel").shows("Black wins") && app.has("board"));
    assert!(!app.click("button.rematch").has("button.undo"));
}

#[test]
fn a_loss_to_the_computer_is_reviewed_from_the_result() {
    let mut app = started("game = 'gomoku', opponent = 1");
    answered(app.click_cells(&[(6, 6)]), 2).click("button.pause").click("button.resign");
    assert!(see_result(&mut app).shows("The computer wins"));
    app.click("viewer.review").until(|app| app.screen() == "viewer");
    assert!(app.shows("Thinking") || app.shows("Black ahead"));
}

#[test]
fn a_puzzle_says_when_the_win_is_lost_and_when_it_is_solved() {
    let mut app = started(PUZZLE);
    answered(app.click_cells(&[(2, 5)]), 2).until(|app| app.shows("lost the win"));
    assert!(app.check_every_size("lost_win").has("button.solution"));
    assert!(!app.click("button.undo").shows("lost the win"));
    answered(app.click_cells(&[(5, 3)]), 2).click_cells(&[(5, 2), (5, 7)]);
    assert!(see_result(&mut app).shows("Solved"));
}

#[test]
fn a_swap2_choice_takes_the_place_of_the_buttons() {
    let mut app = started("game = 'gomoku', opening = 'swap2'");
    app.click_cells(&[(6, 6), (6, 7), (7, 7)]).wait(1.0).check_every_size("swap2");
    assert!(app.click("Take White").has("button.hint"));
}
