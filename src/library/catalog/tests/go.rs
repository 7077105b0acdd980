use std::sync::Arc;

use super::positions::{after, allows, ending, move_counts, opening, set_up};
use super::*;
use crate::content::Bundle;
use crate::referee::Referee;

const GO: &str = "games/go";

#[test]
fn any_point_of_either_size_may_be_played_or_the_turn_passed() {
    assert_eq!(move_counts(&opening(GO), 2), [82, 81 * 81 + 82]);
    let options = [("size".into(), "13".into())].into();
    let large = Referee::start(Arc::new(Bundle { options, ..builtin_level(GO).unwrap().into() }), 1).unwrap();
    assert_eq!(move_counts(&large, 1), [170]);
}

#[test]
fn a_group_with_no_liberty_is_captured_and_suicide_is_forbidden() {
    let game = set_up(GO, "1OOX/OXX1/4/O3");
    assert_eq!(after(game, "a4").state().board.codes()[0], [1, 0, 0, 1]);
    assert!(!allows(&set_up(GO, "1O2/O3/4/4"), "a4") && !allows(&set_up(GO, "1XO1/OO2/4/4"), "a4"));
    assert!(allows(&set_up(GO, "1X2/OO2/4/4"), "a4"));
}

#[test]
fn a_ko_may_be_taken_back_only_after_a_move_elsewhere() {
    let game = after(set_up(GO, "1XO2/XO1O1/1XO2/5/5"), "c4");
    assert!(game.state().board.codes()[1] == [1, 0, 1, 2, 0] && !allows(&game, "b4"));
    let game = after(game, "e1 a1 b4");
    assert!(game.state().board.codes()[1] == [1, 2, 0, 2, 0] && !allows(&game, "c4"));
}

#[test]
fn two_passes_in_a_row_end_the_game_and_the_areas_are_counted() {
    let rows = "3X1O1/".repeat(4) + "3X1O1";
    let game = after(set_up(GO, &rows), "pass g1 pass g2 pass");
    assert!(!game.state().is_over());
    assert_eq!(ending(&after(game, "pass")), (1, "Points: Black 20, White 10 + 7.5."));
    assert_eq!(ending(&after(opening(GO), "pass pass")), (2, "Points: Black 0, White 0 + 7.5."));
}
