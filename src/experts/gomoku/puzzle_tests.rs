use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::content::Pack;
use crate::experts::{Chooser, Effort, LostWinTask, ReviewTask, SolutionTask, can_solve};
use crate::games::gomoku::Gomoku;
use crate::host::Task;
use crate::model::Millis;
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Replay};
use crate::search::gomoku::{Query, assert_shortest_win};

fn puzzles() -> Vec<Referee> {
    let pack = Pack::builtins().into_iter().find(|pack| pack.id == "puzzles").unwrap();
    let start = |file| Referee::start(Arc::new(pack.read(file).unwrap().into()), 0).unwrap();
    pack.scripts().iter().map(start).collect()
}

#[test]
fn every_puzzle_is_won_in_its_moves_against_every_defence() {
    let limits = puzzles().into_iter().map(|puzzle| {
        let (rules, limit) = (puzzle.level().rules::<Gomoku>().unwrap(), puzzle.state().move_limit.unwrap());
        assert_eq!(puzzle.level().traits.opponent, Some(5));
        assert_shortest_win(&Query::of(puzzle.state(), rules.lines), limit);
        limit
    });
    let limits: Vec<u32> = limits.collect();
    assert!(limits.len() >= 20 && limits.is_sorted());
}

fn run<T: Task>(task: T) -> T::Output {
    task.run(&AtomicBool::new(false))
}

fn follow_a_hint(puzzle: &mut Referee) {
    let advice = Chooser::for_hints().choose(puzzle, Effort::Repeatable).unwrap();
    puzzle.apply(Millis(0), advice.action().unwrap()).unwrap();
}

#[test]
fn every_solution_wins_against_a_defence_that_holds_out_to_the_last_move() {
    for puzzle in puzzles() {
        assert!(can_solve(puzzle.level()));
        let attacker = puzzle.state().side_to_move();
        let solved = run(SolutionTask::of(&puzzle)).unwrap().resume().unwrap();
        let (state, id) = (solved.state(), &puzzle.bundle().level.id);
        assert_eq!(
            (state.winning_side(), Some(state.moves.div_ceil(2))),
            (Some(attacker), state.move_limit),
            "{id}"
        );
    }
}

#[test]
fn a_move_that_loses_the_win_is_told_at_once_and_named_by_review() {
    for mut puzzle in puzzles().into_iter().filter(|puzzle| puzzle.state().move_limit >= Some(3)).take(2) {
        let has_lost_win = |puzzle: &Referee| run(LostWinTask::of(puzzle).unwrap());
        for _ in 0..2 {
            follow_a_hint(&mut puzzle);
            assert!(!has_lost_win(&puzzle));
        }
        let in_the_corner = puzzle.legal_actions()[0];
        puzzle.apply(Millis(0), in_the_corner).unwrap();
        assert!(has_lost_win(&puzzle));
        let review = run(ReviewTask { replay: Replay::of(&puzzle, &Meta::now(Origin::Played)) });
        let lost = review.losing_move.unwrap();
        assert_eq!((lost.number, lost.played), (3, in_the_corner));
    }
}
