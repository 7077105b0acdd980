//! Gives the engine 300 ms for each renju position of a file, and counts the forced wins that it finds.
//! The file's columns are a name, the attacker, Black's stones and White's, with tabs between.

use std::error::Error;
use std::time::{Duration, Instant};

use lianlian::Side;
use lianlian::training::engine::grid::Point;
use lianlian::training::engine::position::Position;
use lianlian::training::engine::root::Engine;
use lianlian::training::{Budget, Rule};

const TIME: Duration = Duration::from_millis(300);

/// The points of a position string such as `h8i9`, whose row 1 is at the bottom.
fn points(text: &str) -> Option<Vec<Point>> {
    let rows = text
        .split(char::is_alphabetic)
        .skip(1)
        .map(|row| row.parse().ok().filter(|row| (1..=15).contains(row)));
    let cols = text
        .chars()
        .filter(|c| c.is_alphabetic())
        .map(|letter| ('a'..='o').position(|known| known == letter));
    rows.zip(cols).map(|(row, col): (Option<u8>, _)| Some(Point::new(15 - row?, col? as u8))).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let Some(path) = std::env::args().skip(1).find(|argument| argument != "--bench") else {
        eprintln!("usage: cargo bench --bench gomoku_puzzles -- PUZZLES.tsv");
        return Ok(());
    };
    let (mut times, mut missed) = (Vec::new(), Vec::new());
    for row in std::fs::read_to_string(path)?.lines() {
        let [name, attacker @ ("black" | "white"), black, white, ..] = Vec::from_iter(row.split('\t'))[..]
        else {
            continue;
        };
        let start = Instant::now();
        let mut position = Position::new(Rule::Renju, 15, 15, &[]);
        for (side, stones) in [(Side::Black, black), (Side::White, white)] {
            points(stones)
                .ok_or(format!("{name}: bad stones"))?
                .into_iter()
                .for_each(|at| position.put(at, side));
        }
        position.to_move = if attacker == "black" { Side::Black } else { Side::White };
        let (legal, budget) = (position.legal_points(), &mut Budget::nodes(u64::MAX).within(TIME));
        let is_won =
            Engine::new(4 << 20).assess(&mut position, &legal, budget).is_some_and(|choice| choice.is_win());
        missed.extend((!is_won).then_some(name.to_owned()));
        times.push(start.elapsed());
    }
    times.sort();
    let (median, slowest) = (times.get(times.len() / 2).ok_or("no puzzles")?, times[times.len() - 1]);
    println!(
        "{} of {} won; median {median:.2?}, slowest {slowest:.2?}",
        times.len() - missed.len(),
        times.len()
    );
    if missed.is_empty() { Ok(()) } else { Err(format!("missed: {}", missed.join(" ")).into()) }
}
