use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Deserialize;

use super::*;
use crate::games::link::Position;
use crate::games::link::testing::*;
use crate::games::link::{Gravity, Reach, pairs};
use crate::level::Value;
use crate::model::{Alike, Board};
use crate::rules::{Passes, Rng};
use crate::search::{Budget, Verdict};

/// Whether the board clears. The solver must decide, and its line must play.
fn clears(board: &Board, reach: Reach, gravity: Gravity) -> bool {
    let position = Position::new(board, reach, gravity);
    let verdict = solve(&position, &mut Budget::nodes(5_000_000));
    if let Verdict::Solvable(line) = &verdict {
        assert_eq!(left_after(board, &position.plan(line), reach, gravity), 0);
    }
    assert_ne!(verdict, Verdict::Unknown);
    verdict != Verdict::Unsolvable
}

/// The most matches that can be made, by trying every order.
fn most_matches(board: &Board, rules: (Reach, Gravity), seen: &mut HashMap<Vec<Vec<i8>>, usize>) -> usize {
    if let Some(&most) = seen.get(&board.codes()) {
        return most;
    }
    let mut most = 0;
    for pair in pairs(board, rules.0) {
        if most < board.tiles().count() / 2 {
            most = most.max(1 + most_matches(&after(board, pair, rules.1), rules, seen));
        }
    }
    seen.insert(board.codes(), most);
    most
}

#[test]
fn verdicts_agree_with_the_cases() {
    #[derive(Deserialize)]
    struct Case {
        board: Vec<Vec<i8>>,
        gravity: String,
        ring: bool,
        solvable: bool,
    }
    for case in cases::<Case>(include_str!("../../../tests/data/solve_small.jsonl")) {
        let (board, reach) = (Board::from_codes(&case.board).unwrap(), Reach { ring: case.ring, ..USUAL });
        assert_eq!(clears(&board, reach, gravity_named(&case.gravity)), case.solvable, "{:?}", case.board);
    }
}

#[test]
fn verdicts_agree_with_brute_force() {
    let (mut rng, mut solvable) = (Rng::for_search(1), 0);
    for round in 0..600 {
        let (reach, gravity) = any_rules(&mut rng);
        let gravity = if round % 2 == 0 { Gravity::None } else { gravity };
        let board = strewn(4, 5, &stock(8, 2 + rng.below(6)), rng.below(4), &mut rng);
        let most = most_matches(&board, (reach, gravity), &mut HashMap::new());
        assert_eq!(clears(&board, reach, gravity), most == 8, "{reach:?} {gravity:?} {:?}", board.codes());
        let position = Position::new(&board, reach, gravity);
        let verdict = |matches| solve_for(&position, matches, &mut Budget::nodes(1_000_000)).name();
        assert_eq!((verdict(most), verdict(most + 1)), ("solvable", "unsolvable"));
        solvable += usize::from(most == 8);
    }
    assert!((150..450).contains(&solvable), "both verdicts must be tried often, not {solvable} in 600");
}

/// Compares the verdicts on random boards with brute force, and returns how many could be cleared.
fn clearable_of(boards: usize, mut make: impl FnMut(&mut Rng) -> (Board, Gravity)) -> usize {
    let (mut rng, mut clearable) = (Rng::for_search(5), 0);
    for _ in 0..boards {
        let ((board, gravity), (reach, _)) = (make(&mut rng), any_rules(&mut rng));
        let most = most_matches(&board, (reach, gravity), &mut HashMap::new());
        let is_clearable = 2 * most == board.tiles().count();
        assert_eq!(clears(&board, reach, gravity), is_clearable, "{reach:?} {gravity:?} {:?}", board.codes());
        clearable += usize::from(is_clearable);
    }
    clearable
}

#[test]
fn verdicts_agree_with_brute_force_under_any_alike() {
    let clearable = clearable_of(600, |rng| {
        let pairs: Vec<[u8; 2]> = (0..7).map(|_| [1 + rng.below(8) as u8, 1 + rng.below(8) as u8]).collect();
        let is_listed =
            |one, other| Ok::<_, ()>(pairs.contains(&[one, other]) || pairs.contains(&[other, one]));
        let alike = Alike::ask(&[1, 2, 3, 4, 5, 6, 7, 8], is_listed).unwrap();
        let board = strewn(4, 4, pairs.as_flattened(), rng.below(3), rng).with_alike(Some(Arc::new(alike)));
        (board, if rng.below(3) == 0 { Gravity::Down } else { Gravity::None })
    });
    assert!((50..550).contains(&clearable), "both verdicts must be tried often, not {clearable} in 600");
}

#[test]
fn verdicts_agree_with_brute_force_where_tiles_change_lanes() {
    let clearable = clearable_of(400, |rng| {
        let passes = [["down", "left"], ["right", "up"], ["down_left", "down"]][rng.below(3)];
        let passes = Value::List(passes.map(|direction| Value::String(direction.into())).into());
        let board = strewn(4, 5, &stock(8, 3 + rng.below(5)), rng.below(4), rng);
        (board, Gravity::Passes(Passes::parse(&passes).unwrap()))
    });
    assert!((60..340).contains(&clearable), "both verdicts must be tried often, not {clearable} in 400");
}

#[test]
fn the_richest_line_digs_out_the_tiles_that_pay() {
    let position =
        Position::new(&Board::drawn("3 3 1 2 2 1 4 4"), Reach { ring: false, ..USUAL }, Gravity::None);
    let worth: Vec<i64> =
        position.all().map(|tile| if position.kind(tile) == 1 { 500 } else { 100 }).collect();
    let line = richest_line(&position, &worth, 2, &mut Rng::for_search(1), &mut Budget::nodes(500));
    assert_eq!(Vec::from_iter(line.iter().map(|pair| position.kind(pair.0))), [2, 1]);
}

#[test]
fn both_searches_agree_on_still_boards_with_many_copies() {
    let mut rng = Rng::for_search(2);
    for _ in 0..300 {
        let board = strewn(5, 6, &stock(15, 3 + rng.below(6)), 0, &mut rng);
        let position =
            Position::new(&board, Reach { max_turns: rng.below(3) as u8, ring: false }, Gravity::None);
        let by_order = order::solve(&position, 15, &mut Budget::nodes(5_000_000));
        assert_eq!(pairing::solve(&position, &mut Budget::nodes(5_000_000)).name(), by_order.name());
    }
}

#[test]
fn a_tile_with_no_partner_cannot_be_cleared() {
    assert!(!clears(&Board::drawn("1 1 1 2"), USUAL, Gravity::None));
    assert!(clears(&Board::drawn(". #"), USUAL, Gravity::Down));
}

#[test]
fn a_spent_or_stopped_budget_gives_unknown() {
    let board = strewn(8, 18, &stock(72, 36), 0, &mut Rng::for_search(3));
    for gravity in [Gravity::None, Gravity::Down] {
        let (position, stop) = (Position::new(&board, USUAL, gravity), AtomicBool::new(true));
        for mut budget in
            [Budget::nodes(0), Budget::time(Duration::ZERO), Budget::time(Duration::MAX).until(&stop)]
        {
            assert_eq!(solve(&position, &mut budget), Verdict::Unknown);
        }
    }
}

#[test]
fn the_last_chance_is_the_last_position_that_clears() {
    let (mut rng, mut thrown_away) = (Rng::for_search(4), 0);
    for round in 0..100 {
        let (reach, gravity) = (Reach { ring: false, ..USUAL }, Gravity::NAMED[round % 9].1);
        let mut boards = vec![strewn(4, 6, &stock(11, 6), 0, &mut rng)];
        while let Some(&pair) = pairs(&boards[boards.len() - 1], reach).first() {
            boards.push(after(&boards[boards.len() - 1], pair, gravity));
        }
        let position = |index: usize| Position::new(&boards[index], reach, gravity);
        let found = last_chance(boards.len(), position, &mut Budget::nodes(10_000_000));
        let expected = boards.iter().rposition(|board| clears(board, reach, gravity));
        let found = found.map(|chance| (chance.index, chance.decided));
        assert_eq!(found, expected.map(|index| (index, true)).ok_or(Verdict::Unsolvable));
        thrown_away += usize::from(expected.is_some_and(|index| index + 1 < boards.len()));
    }
    assert!(thrown_away > 5);
}
