//! Boards, and slow but plain versions of the rules, for tests to hold the quick ones to.

use serde::de::DeserializeOwned;

use super::{Gravity, Reach, find_link};
use crate::model::{Board, Cell};
use crate::rules::Rng;

pub const USUAL: Reach = Reach { max_turns: 2, ring: true };

pub fn cases<T: DeserializeOwned>(lines: &str) -> Vec<T> {
    let cases: Vec<T> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

pub fn gravity_named(name: &str) -> Gravity {
    Gravity::NAMED.into_iter().find(|(known, _)| *known == name).unwrap().1
}

pub fn any_rules(rng: &mut Rng) -> (Reach, Gravity) {
    (Reach { max_turns: rng.below(5) as u8, ring: rng.below(2) == 0 }, Gravity::NAMED[rng.below(9)].1)
}

/// That many pairs, of each kind in turn.
pub fn stock(pairs: usize, kinds: usize) -> Vec<u8> {
    (0..2 * pairs).map(|tile| (tile / 2 % kinds + 1) as u8).collect()
}

/// The tiles and walls strewn at random, with the other cells empty.
pub fn strewn(rows: usize, cols: usize, tiles: &[u8], walls: usize, rng: &mut Rng) -> Board {
    let mut codes: Vec<i8> = tiles.iter().map(|&kind| kind as i8).chain(vec![-1; walls]).collect();
    codes.resize(rows * cols, 0);
    rng.shuffle(&mut codes);
    Board::from_codes(&Vec::from_iter(codes.chunks(cols).map(<[i8]>::to_vec))).unwrap()
}

pub fn after(board: &Board, (one, other): (Cell, Cell), gravity: Gravity) -> Board {
    let mut board = board.clone();
    board.take(one);
    board.take(other);
    gravity.apply(&mut board);
    board
}

/// Plays a plan by the game's own rules, and gives the number of tiles that remain.
pub fn left_after(board: &Board, plan: &[(Cell, Cell)], reach: Reach, gravity: Gravity) -> usize {
    let play = |board: Board, &(one, other): &(Cell, Cell)| {
        assert!(board.are_alike(board.tile(one).unwrap().kind, board.tile(other).unwrap().kind));
        assert!(find_link(&board, one, other, reach).is_some(), "{one} to {other} on {:?}", board.codes());
        after(&board, (one, other), gravity)
    };
    plan.iter().fold(board.clone(), play).tiles().count()
}
