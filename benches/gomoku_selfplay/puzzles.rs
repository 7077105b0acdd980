//! Finds "win in N" puzzles in the engine's own games.

use lianlian::training::engine::forcing::{Attack, Prover};
use lianlian::training::engine::grid::Point;
use lianlian::training::engine::opening::scatter;
use lianlian::training::engine::position::Position;
use lianlian::training::engine::root::Engine;
use lianlian::training::{Budget, Rng, Rule};

const SIZE: u8 = 11;
const RULES: [Rule; 8] = {
    use Rule::*;
    [Freestyle, Freestyle, Standard, Freestyle, Freestyle, Renju, Freestyle, Caro]
};
const MAX_MOVES: u32 = 8;

fn shortest(position: &mut Position, attack: Attack, moves: u32) -> Option<u32> {
    Prover::new(attack).shortest(position, moves, &mut Budget::nodes(15_000)).map(|win| win.moves)
}

/// How many first moves win in `moves`, quiet ones included, counting no further than two.
fn solutions(position: &mut Position, moves: u32) -> usize {
    let firsts = position.legal_points();
    let wins = |&first: &Point| {
        position.play(first);
        let all_lose = position.legal_points().into_iter().all(|defence| {
            position.sure_win() != Some(1) && {
                position.play(defence);
                let loses = shortest(position, Attack::FoursAndThrees, moves - 1).is_some();
                position.undo();
                loses
            }
        });
        position.undo();
        all_lose
    };
    firsts.into_iter().filter(wins).take(2).count()
}

/// Prints positions that have one winning first move, each as a heading and a level's `layout`.
pub fn find(seed: u64, games: usize) {
    let (mut rng, mut engine) = (Rng::for_search(seed), Engine::new(1 << 20));
    for rule in RULES.into_iter().cycle().take(games) {
        let mut position = Position::new(rule, SIZE, SIZE, &[]);
        let mut stones = scatter(&mut position, 4, &mut rng);
        while stones.len() < 44 && position.sure_win() != Some(1) {
            let moves = shortest(&mut position, Attack::FoursAndThrees, MAX_MOVES);
            if let Some(moves) =
                moves.filter(|&moves| !position.must_block() && solutions(&mut position, moves) == 1)
            {
                let fours_only = shortest(&mut position, Attack::Fours, moves).is_some();
                println!("{rule:?}, {:?} wins in {moves}, by fours alone: {fours_only}", position.to_move);
                print_layout(&stones);
            }
            let legal = position.legal_points();
            let Some(choice) = engine.choose(&mut position, &legal, &mut Budget::nodes(1000)) else { break };
            position.play(choice.point);
            stones.push(choice.point);
        }
    }
}

fn print_layout(stones: &[Point]) {
    for row in 0..SIZE {
        let symbol =
            |col| stones.iter().position(|&at| at == Point::new(row, col)).map_or(".", |n| ["X", "O"][n % 2]);
        println!("{}", Vec::from_iter((0..SIZE).map(symbol)).join(" "));
    }
}
