use std::sync::Arc;

use super::{Strength, choose};
use crate::content::Pack;
use crate::referee::Referee;
use crate::rules::Millis;
use crate::rules::gomoku::Gomoku;
use crate::search::gomoku::{Question, assert_shortest_win};

fn puzzles() -> Vec<Referee> {
    let pack = Pack::builtins().into_iter().find(|pack| pack.id == "puzzles").unwrap();
    let start = |file| Referee::start(Arc::new(pack.read(file).unwrap().into()), 0).unwrap();
    pack.scripts().iter().map(start).collect()
}

#[test]
fn every_puzzle_is_won_in_its_moves_against_every_defence() {
    let limits = puzzles().into_iter().map(|puzzle| {
        let (rules, limit) = (puzzle.level().rules::<Gomoku>().unwrap(), puzzle.state().move_limit.unwrap());
        assert_eq!(puzzle.level().game.opponent(), Some(5));
        assert_shortest_win(&Question::of(puzzle.state(), rules.lines).unwrap(), limit);
        limit
    });
    let limits: Vec<u32> = limits.collect();
    assert!(limits.len() >= 20 && limits.is_sorted());
}

#[test]
fn hints_solve_every_puzzle_and_the_computer_holds_out_to_the_last_move() {
    for mut puzzle in puzzles() {
        let attacker = puzzle.state().turn.as_ref().unwrap().to_move;
        while let Some(action) = choose(&puzzle, Strength::Master) {
            puzzle.apply(Millis(0), action).unwrap();
        }
        let (state, id) = (puzzle.state(), &puzzle.bundle().level.id);
        assert_eq!(
            (state.winner(), Some(state.moves.div_ceil(2))),
            (Some(attacker), state.move_limit),
            "{id}"
        );
    }
}
