//! Self-play on a 15×15 freestyle board, one game a line.

use lianlian::Side;
use lianlian::training::engine::grid::Point;
use lianlian::training::engine::opening::scatter;
use lianlian::training::engine::position::Position;
use lianlian::training::engine::root::Engine;
use lianlian::training::{Budget, Rng, Rule};

const MAX_STONES: usize = 110;

/// A move, with the best point and its score where the position was searched.
pub struct Turn {
    pub played: Point,
    pub searched: Option<(Point, i32)>,
}

pub struct Game {
    /// 1 if Black won, -1 if White did.
    pub result: i32,
    pub turns: Vec<Turn>,
}

impl Game {
    /// Reads `RESULT PLAYED[:BEST:SCORE]...`, where points are indices.
    pub fn parse(line: &str) -> Option<Game> {
        let mut words = line.split(' ');
        let result = words.next()?.parse().ok()?;
        let turns = words.map(|word| {
            let numbers: Vec<i32> =
                word.split(':').map(|number| number.parse().ok()).collect::<Option<_>>()?;
            let point = |at: usize| Point::from_index(numbers[at] as usize);
            Some(Turn { played: point(0), searched: numbers.get(2).map(|&score| (point(1), score)) })
        });
        Some(Game { result, turns: turns.collect::<Option<_>>()? })
    }
}

pub fn empty_board() -> Position {
    Position::new(Rule::Freestyle, 15, 15, &[])
}

pub fn play(seed: u64, count: usize, nodes: u64) {
    let (mut rng, mut engine) = (Rng::for_search(seed), Engine::new(1 << 20));
    for _ in 0..count {
        // Lopsided openings end too soon to teach much.
        let (mut position, opening) = loop {
            let mut position = empty_board();
            let opening = scatter(&mut position, 3 + rng.below(6), &mut rng);
            if position.value().abs() < 150 + rng.below(200) as i32 {
                break (position, opening);
            }
        };
        let mut words: Vec<String> = opening.iter().map(|point| point.index().to_string()).collect();
        let mut result = 0;
        while result == 0 && words.len() < MAX_STONES {
            let legal = position.legal_points();
            let budget = &mut Budget::nodes(if position.must_block() { 1 } else { nodes });
            let Some(choice) = engine.assess(&mut position, &legal, budget) else { break };
            // A search meets many positions that follow a poor move, so some games must too.
            let mut plausible = Vec::new();
            position.add_moves(&mut plausible);
            position.sort_by_prior(&mut plausible);
            let strays = !plausible.is_empty() && rng.below(10) == 0;
            let played = if strays { plausible[rng.below(plausible.len().min(8))] } else { choice.point };
            words.push(format!("{}:{}:{}", played.index(), choice.point.index(), choice.score));
            if choice.depth <= 1 && (choice.is_win() || choice.is_loss()) {
                result = if choice.is_win() == (position.to_move == Side::Black) { 1 } else { -1 };
            }
            position.play(played);
        }
        println!("{result} {}", words.join(" "));
    }
}
