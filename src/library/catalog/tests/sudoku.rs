use std::sync::Arc;

use super::*;
use crate::content::Bundle;
use crate::experts::{Chooser, Effort};
use crate::model::{Action, Cell, Millis, Status};
use crate::referee::Referee;

fn puzzle(level: &str, seed: u64) -> Referee {
    let options = [("level".into(), level.into())].into();
    Referee::start(Arc::new(Bundle { options, ..builtin_level("games/sudoku").unwrap().into() }), seed)
        .unwrap()
}

fn digits(game: &Referee) -> Vec<i8> {
    game.state().board.codes().concat()
}

fn write(index: usize, digit: i8) -> Action {
    Action::PlaceAs(Cell::new(index as u8 / 9 + 1, index as u8 % 9 + 1), i64::from(digit).into())
}

/// Every solution, found by trying each digit in the cell that has the fewest.
fn solutions(grid: &[i8]) -> Vec<Vec<i8>> {
    let fitting = |index: usize| {
        let (row, col) = (index / 9, index % 9);
        let peers =
            (0..9).flat_map(|n| [9 * row + n, 9 * n + col, 9 * (row / 3 * 3 + n / 3) + col / 3 * 3 + n % 3]);
        0x3fe_u16 & !peers.fold(0, |used, peer| used | 1 << grid[peer])
    };
    let Some(index) =
        (0..81).filter(|&index| grid[index] == 0).min_by_key(|&index| fitting(index).count_ones())
    else {
        return vec![grid.to_vec()];
    };
    let with = |digit| [&grid[..index], &[digit], &grid[index + 1..]].concat();
    (1..=9)
        .filter(|digit| fitting(index) >> digit & 1 == 1)
        .flat_map(|digit| solutions(&with(digit)))
        .collect()
}

#[test]
fn each_seed_gives_its_own_puzzle_with_one_solution() {
    for (level, given) in [("easy", 40..=40), ("medium", 31..=31), ("hard", 22..=30)] {
        let grids = [1, 2, 3].map(|seed| digits(&puzzle(level, seed)));
        for grid in &grids {
            assert!(given.contains(&grid.iter().filter(|&&digit| digit > 0).count()), "{level}: {grid:?}");
            assert_eq!(solutions(grid).len(), 1, "{level}: {grid:?}");
        }
        assert!(grids[0] != grids[1] && grids[0] == digits(&puzzle(level, 1)));
    }
}

#[test]
fn only_the_players_own_digits_can_be_changed_and_a_full_grid_must_be_right() {
    let mut game = puzzle("easy", 1);
    let (grid, solution) = (digits(&game), solutions(&digits(&game)).remove(0));
    let (given, empty): (Vec<_>, Vec<_>) = (0..81).partition(|&index| grid[index] > 0);
    assert!((0..=9).all(|digit| game.check(write(given[0], digit)).is_err()));
    game.apply(Millis(0), write(empty[0], solution[empty[0]] % 9 + 1)).unwrap();
    for &index in &empty[1..] {
        game.apply(Millis(0), write(index, solution[index])).unwrap();
    }
    game.apply(Millis(0), write(empty[0], 0)).unwrap();
    assert_eq!(digits(&game)[empty[0]], 0);
    game.apply(Millis(0), write(empty[0], solution[empty[0]])).unwrap();
    assert_eq!(game.state().status(), Status::Won);
}

#[test]
fn hints_correct_a_wrong_digit_and_then_solve_the_puzzle() {
    let mut game = puzzle("hard", 2);
    let (grid, solution) = (digits(&game), solutions(&digits(&game)).remove(0));
    let last = grid.iter().rposition(|&digit| digit == 0).unwrap();
    game.apply(Millis(0), write(last, solution[last] % 9 + 1)).unwrap();
    let hint = |game: &Referee| Chooser::for_hints().choose(game, Effort::Quick).unwrap().action().unwrap();
    assert_eq!(hint(&game), write(last, solution[last]));
    for _ in grid.iter().filter(|&&digit| digit == 0) {
        game.apply(Millis(0), hint(&game)).unwrap();
    }
    assert_eq!((game.state().status(), digits(&game)), (Status::Won, solution));
}
