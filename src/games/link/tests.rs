use serde::Deserialize;

use super::testing::*;
use super::*;
use crate::model::{Board, Cell};
use crate::rules::Rng;

#[test]
fn links_agree_with_the_cases() {
    #[derive(Deserialize)]
    struct Case {
        board: Vec<Vec<i8>>,
        max_turns: u8,
        ring: bool,
        pairs: Vec<Asked>,
    }
    type Asked = (Cell, Cell, Option<(u8, u16)>);
    for case in cases::<Case>(include_str!("../../../tests/data/links.jsonl")) {
        let board = Board::from_codes(&case.board).unwrap();
        let reach = Reach { max_turns: case.max_turns, ring: case.ring };
        for (from, to, expected) in case.pairs {
            let found = find_link(&board, from, to, reach).map(|link| (link.turns(), link.steps()));
            assert_eq!(found, expected, "{from} to {to} on {:?}", case.board);
            assert_eq!(LinkGrid::new(&board, reach).links(from, to), expected.is_some());
        }
    }
}

#[test]
fn gravity_agrees_with_the_cases() {
    #[derive(Deserialize)]
    struct Case {
        gravity: String,
        before: Vec<Vec<i8>>,
        after: Vec<Vec<i8>>,
    }
    for case in cases::<Case>(include_str!("../../../tests/data/gravity.jsonl")) {
        let (mut board, gravity) = (Board::from_codes(&case.before).unwrap(), gravity_named(&case.gravity));
        gravity.apply(&mut board);
        assert_eq!((gravity.name(), board.codes()), (&*case.gravity, case.after));
    }
}

#[test]
fn a_falling_tile_keeps_its_id_and_marks() {
    let mut board = Board::drawn("1\n.\n#\n.");
    board.tile_mut(Cell::new(1, 1)).unwrap().marks_mut().lock = Some(crate::model::Mark::Named("ice".into()));
    let tile = board.tile(Cell::new(1, 1)).cloned();
    Gravity::Down.apply(&mut board);
    assert_eq!(board.tile(Cell::new(2, 1)).cloned(), tile);
}

#[test]
fn of_equal_links_the_one_whose_corner_is_read_first_is_taken() {
    let corner =
        |text| find_link(&Board::drawn(text), Cell::new(1, 1), Cell::new(2, 2), USUAL).unwrap().points[1];
    assert_eq!(corner("1 .\n. 1"), Cell::new(1, 2));
    let over = find_link(&Board::drawn("1 2 1"), Cell::new(1, 1), Cell::new(1, 3), USUAL).unwrap();
    assert_eq!(over.points, [(1, 1), (0, 1), (0, 3), (1, 3)].map(Cell::from));
}

#[test]
fn a_locked_tile_blocks_links_and_makes_no_pair() {
    let mut board = Board::drawn("1 2 1 2");
    board.tile_mut(Cell::new(1, 2)).unwrap().marks_mut().lock = Some(crate::model::Mark::Named("ice".into()));
    assert_eq!(pairs(&board, USUAL), [(Cell::new(1, 1), Cell::new(1, 3))]);
    assert!(!has_pair(&board, Reach { ring: false, ..USUAL }));
}

#[test]
fn neighbours_are_a_pair_unless_one_is_locked() {
    for drawing in ["1 1", "1\n1"] {
        let mut board = Board::drawn(drawing);
        assert!(has_pair(&board, USUAL));
        board.tile_mut(Cell::new(1, 1)).unwrap().marks_mut().lock =
            Some(crate::model::Mark::Named("ice".into()));
        assert!(!has_pair(&board, USUAL));
    }
}

/// Every link that goes on from `points`, found a step at a time.
fn every_link(board: &Board, reach: Reach, points: Vec<Cell>, to: Cell, links: &mut Vec<Link>) {
    let from = points[points.len() - 1];
    let in_ring = |cell: Cell| {
        board.get(cell).is_none() && cell.row <= board.rows() + 1 && cell.col <= board.cols() + 1
    };
    for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
        if matches!(points[..], [.., before, _] if (before.row == from.row) == (down == 0)) {
            continue;
        }
        for cell in (1..).map_while(|steps| from.offset(down * steps, right * steps)) {
            let longer = [&points[..], &[cell]].concat();
            if cell == to {
                links.push(Link { points: longer });
                break;
            } else if !(board.is_empty_at(cell) || reach.ring && in_ring(cell)) {
                break;
            } else if points.len() <= reach.max_turns.into() {
                every_link(board, reach, longer, to, links);
            }
        }
    }
}

#[test]
fn links_and_pairs_agree_with_brute_force() {
    let mut rng = Rng::for_search(1);
    for _ in 0..400 {
        let (rows, cols, (reach, _)) = (1 + rng.below(6), 2 + rng.below(6), any_rules(&mut rng));
        let tiles = stock(1 + rng.below(rows * cols / 2), 1 + rng.below(4));
        let board = strewn(rows, cols, &tiles, rng.below(rows * cols / 3), &mut rng);
        let mut expected = Vec::new();
        for (from, one) in board.tiles() {
            for (to, _) in board.tiles().filter(|(to, other)| from < *to && one.kind == other.kind) {
                let mut links = Vec::new();
                every_link(&board, reach, vec![from], to, &mut links);
                let best =
                    links.into_iter().min_by_key(|link| (link.turns(), link.steps(), link.points.clone()));
                assert_eq!(find_link(&board, from, to, reach), best, "{reach:?} on {:?}", board.codes());
                assert_eq!(LinkGrid::new(&board, reach).reached_from(from).contains(to), best.is_some());
                expected.extend(best.map(|_| (from, to)));
            }
        }
        assert_eq!(has_pair(&board, reach), !expected.is_empty());
        assert_eq!(pairs(&board, reach), expected);
    }
}

#[test]
fn bits_agree_with_the_walk_on_the_largest_board() {
    let mut rng = Rng::for_search(2);
    for max_turns in 0..=4 {
        let (board, reach) = (strewn(48, 48, &stock(400, 99), 50, &mut rng), Reach { max_turns, ring: true });
        let pairs = pairs(&board, reach);
        for (from, one) in board.tiles().step_by(8) {
            for (to, _) in board.tiles().filter(|(to, other)| from < *to && one.kind == other.kind) {
                assert_eq!(pairs.contains(&(from, to)), find_link(&board, from, to, reach).is_some());
            }
        }
    }
}

#[test]
fn a_position_plays_as_the_board_does() {
    let mut rng = Rng::for_search(3);
    for _ in 0..200 {
        let (reach, gravity) = any_rules(&mut rng);
        let mut board = strewn(5 + rng.below(2), 6 + rng.below(2), &stock(12, 3), 3, &mut rng);
        let mut position = Position::new(&board, reach, gravity);
        loop {
            let mut moves = Vec::new();
            position.list_moves(&mut moves);
            moves.sort_by_key(|&pair| position.cells(pair));
            assert_eq!(Vec::from_iter(moves.iter().map(|&pair| position.cells(pair))), pairs(&board, reach));
            let Some(&pair) = moves.get(rng.below(moves.len())) else { break };
            board = after(&board, position.cells(pair), gravity);
            position.play(pair);
        }
    }
}
