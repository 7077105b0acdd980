use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::content::Script;
use crate::experts::{Brain, Chooser, Effort, MistakeKind, ReviewTask, Strength};
use crate::host::Task;
use crate::model::{Action, Cell, Millis, Side};
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Replay};

fn start(keys: &str) -> Referee {
    let level = Script::inline("test", &format!(r#"return {{ game = "gomoku", {keys} }}"#));
    Referee::start(Arc::new(level.into()), 1).unwrap()
}

fn choose(referee: &Referee, strength: Strength) -> Option<Action> {
    Chooser::for_brain(Brain::Own(strength)).choose(referee, Effort::Repeatable).unwrap().action()
}

#[test]
fn every_variant_is_played_to_its_end_with_legal_moves() {
    for keys in [
        "size = 5",
        r#"size = 7, rule = "renju""#,
        r#"size = 7, rule = "caro", opening = "swap2""#,
        r#"size = 6, win_length = 4, opening = "swap2""#,
        "layout = '..#.....\\n........\\n...##...\\n........\\n.....#..\\n........'",
        "size = 7, can_place = function(game, move) return (move.row + move.col) % 3 ~= 0 end",
    ] {
        for strength in &Strength::ALL[..3] {
            let mut referee = start(keys);
            while let Some(action) = choose(&referee, *strength) {
                assert!(referee.legal_actions().contains(&action), "{keys}: {action}");
                referee.apply(Millis(0), action).unwrap();
            }
            assert!(referee.state().is_over(), "{keys}");
        }
    }
}

#[test]
fn the_blocking_choice_is_repeatable() {
    let mut referee = start("size = 15");
    referee.apply(Millis(0), Action::Place(Cell::new(8, 8))).unwrap();
    for strength in &Strength::ALL[..4] {
        assert_eq!(choose(&referee, *strength), choose(&referee, *strength));
    }
}

#[test]
fn in_swap2_it_takes_the_colour_that_is_winning() {
    let mut referee = start(r#"size = 15, opening = "swap2""#);
    for (row, col) in [(8, 8), (1, 1), (8, 9)] {
        referee.apply(Millis(0), Action::Place(Cell::new(row, col))).unwrap();
    }
    assert_eq!(choose(&referee, Strength::Expert), Some(Action::Choose(crate::model::Choice::Black)));
}

#[test]
fn review_names_the_move_that_lost_the_game() {
    let mut referee = start("size = 9");
    // White leaves an open three alone.
    for (row, col) in [(5, 3), (4, 4), (5, 4), (6, 4), (5, 5), (1, 9), (5, 6), (5, 7), (5, 2)] {
        referee.apply(Millis(0), Action::Place(Cell::new(row, col))).unwrap();
    }
    let replay = Replay::of(&referee, &Meta::now(Origin::Played));
    let review = ReviewTask { replay }.run(&AtomicBool::new(false));
    let lost = review.losing_move.unwrap();
    assert_eq!(
        (lost.number, lost.player.map(Side::of), lost.kind),
        (6, Some(Side::White), MistakeKind::Losing)
    );
    assert_eq!((review.graph.len(), review.graph[8].lead), (9, 1.0));
}
