//! How games end, and what they earn.

use std::sync::Arc;

use super::*;
use crate::app::cue::Cue;
use crate::app::input::KeyCode;
use crate::content::{Bundle, Script};
use crate::model::Millis;
use crate::play::Launch;
use crate::referee::Referee;
use crate::scene::Rect;
use crate::theme::Sound;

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
    for words in ["Pairs × 2 +200", "+30", "Finish bonus +400", "Score 630", "New best"] {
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
    assert!(app.check_every_size("race").shows("Score to beat: 630"));
    assert!(see_result(app.click_cells(&WIN)).shows("You beat the ghost on time") && app.shows("New best"));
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
    let mut app = started("game = 'gomoku', opponent = 2, time_limit = 600");
    assert!(app.check_every_size("against_computer").shows("Computer: Casual"));
    assert_nothing_is_cut(&mut app);
    answered(app.click_cells(&[(6, 6)]), 2).click("button.pause").click("button.resign");
    assert!(see_result(&mut app).check_every_size("computer_wins").shows("The computer wins"));
    assert_nothing_is_cut(&mut app);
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

#[test]
fn combos_that_wait_for_the_target_are_counted_as_combos() {
    let mut app = started_level("campaign/04_market_day");
    let mut twin =
        Referee::start(Arc::new(builtin_level("campaign/04_market_day").unwrap().into()), 1).unwrap();
    while let Some(&pair) = twin.legal_actions().first() {
        twin.apply(Millis(1000), pair).unwrap();
        for cell in pair.cells() {
            app.click_cells(&[(cell.row, cell.col)]);
        }
    }
    // A combo of 15 pays 20 to 200 a match, and each of the 149 seconds left pays 5.
    for words in ["Pairs × 15 +1500", "Combos and bonuses +1900", "Finish bonus +745"] {
        assert!(see_result(&mut app).shows(words), "{words} is not among {:?}", app.texts());
    }
}

#[test]
fn only_the_stars_that_can_be_given_are_shown() {
    let stars_rung = |app: &mut Harness| {
        see_result(app.click_cells(&WIN));
        let is_star = |cue: &&Cue| **cue == Cue::pitched(Sound::Star, cue.pitch);
        app.outputs.borrow().sounds.iter().filter(is_star).count()
    };
    let level = || Script::inline("level", &format!("return {{ {STARRED} }}"));
    let plain = || Launch::new(Arc::new(level().into()), 1).unwrap();
    let modifier = Script::inline("plain", "return { modifier = 'plain' }");
    let modified = Launch::new(Arc::new(Bundle::new(level(), vec![modifier])), 1).unwrap();
    for (launch, stars) in [(plain(), 3), (modified, 0), (plain().for_practice(), 0)] {
        let mut app = Harness::new();
        start(app.launch(launch));
        assert_eq!(app.shows("Next star"), stars > 0);
        assert_eq!((stars_rung(&mut app), app.context().progress.stars("level")), (stars, stars));
    }
    let mut app = started(STARRED);
    assert!(app.click_cells(&WIN[..2]).type_text("u").click_cells(&WIN[..2]).shows("Next star 200"));
}

#[test]
fn the_result_leaves_the_last_board_of_a_board_game_in_sight() {
    for id in ["mines", "2048"] {
        let mut app = started_level(&format!("games/{id}"));
        if id == "mines" {
            app.click_cells(&[(5, 5)])
        } else {
            app.key(KeyCode::Left).key(KeyCode::Up)
        };
        let numbers = |app: &Harness| app.labels().into_iter().filter(|(text, _)| text.len() == 1);
        let count = numbers(app.wait(1.0).wait(1.0)).count();
        see_result(app.click("button.pause").click("button.give_up")).check_every_size(id);
        assert_nothing_is_cut(&mut app);
        for (width, height) in [(360, 640), (640, 360), (1024, 700)] {
            // The card is as wide as its buttons, and stands beside the board or under it.
            let card = app.resize(width, height).widget("button.new_game");
            let title = app.text_place("Not this time");
            let is_clear = |place: Rect| place.right() < card.x - 12.0 || place.bottom() < title.y - 12.0;
            assert!(
                count > 1 && numbers(&app).filter(|(_, place)| is_clear(*place)).count() == count,
                "{id}"
            );
        }
    }
}

#[test]
fn reversi_says_its_score_once() {
    let mut app = started_level("games/reversi");
    // The shortest game: Black takes every disc.
    app.click_cells(&[(5, 6), (6, 4), (5, 3), (4, 6), (3, 5), (6, 6), (5, 7), (6, 5), (7, 5)]);
    assert!(see_result(&mut app).shows("Neither side can move. Black 13 · White 0"), "{:?}", app.texts());
}
