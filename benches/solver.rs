//! Times the link solver on 8×18 boards of 36 kinds: still ones beside a baseline, then under gravity.
//!
//!     cargo bench --bench solver -- [BASELINE [BOARDS.txt]]
//!
//! The baseline is a program that reads `rows cols kinds...` a line, as BOARDS.txt has them, and
//! prints `verdict nodes microseconds` for each.

use std::error::Error;
use std::io::{Seek, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use lianlian::{Game, Level, Solution, Status};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

type Fallible<T> = Result<T, Box<dyn Error>>;

const FRESH_BOARDS: usize = 1000;

/// Shuffled uniformly, so that some cannot be cleared.
fn fresh_boards(seed: u64) -> Vec<String> {
    let mut rng = Pcg32::new(seed, 0);
    let board = |_| {
        let mut kinds: Vec<_> = (0..144).map(|tile| (tile / 4 + 1).to_string()).collect();
        kinds.sort_by_cached_key(|_| rng.next_u64());
        format!("8 18 {}", kinds.join(" "))
    };
    (0..FRESH_BOARDS).map(board).collect()
}

/// The verdict and its time. A solution is played out before it is believed.
fn solve(board: &str, gravity: &str, budget: Duration) -> Fallible<(&'static str, Duration)> {
    let [_, cols, kinds @ ..] = &Vec::from_iter(board.split_whitespace())[..] else {
        return Err("a board starts with its rows and columns".into());
    };
    let rows: Vec<_> = kinds.chunks(cols.parse()?).map(|row| row.join(" ")).collect();
    let source = format!("return {{ gravity = '{gravity}', layout = [[{}]] }}", rows.join("\n"));
    let mut game = Game::start(&Level::from_source("board", &source), 0)?;
    let start = Instant::now();
    let solution = game.solve(budget);
    let time = start.elapsed();
    let verdict = match solution {
        Solution::Solvable(matches) => {
            matches.into_iter().try_for_each(|pair| game.play(pair))?;
            (game.status() == Status::Won).then_some("solvable").ok_or("a solution did not win")?
        }
        Solution::Unsolvable => "unsolvable",
        Solution::Unknown => "unknown",
    };
    Ok((verdict, time))
}

/// Solves every board, prints a summary, and gives the verdicts with their total time.
fn measure(
    name: &str,
    boards: &[String],
    gravity: &str,
    budget: Duration,
) -> Fallible<(Vec<&'static str>, Duration)> {
    let solved = boards.iter().map(|board| solve(board, gravity, budget));
    let (verdicts, mut times): (Vec<_>, Vec<_>) = solved.collect::<Fallible<_>>()?;
    times.sort_unstable();
    let (total, worst) = (times.iter().sum(), times.last().ok_or("there are no boards")?);
    let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    println!(
        "{name}: {} solvable, {} unsolvable, {} undecided in {budget:?}; total {total:.2?}, median {:.2?}, worst {worst:.1?}",
        count("solvable"),
        count("unsolvable"),
        count("unknown"),
        times[times.len() / 2],
    );
    Ok((verdicts, total))
}

fn compare(baseline: &str, boards: &[String], verdicts: &[&str], ours: Duration) -> Fallible<()> {
    let mut input = tempfile::tempfile()?;
    writeln!(input, "{}", boards.join("\n"))?;
    input.rewind()?;
    let output = String::from_utf8(Command::new(baseline).stdin(input).output()?.stdout)?;
    if output.lines().count() != boards.len() {
        return Err("the baseline did not answer every board".into());
    }
    let mut theirs = Duration::ZERO;
    for (line, (board, ours)) in output.lines().zip(boards.iter().zip(verdicts)) {
        let [verdict, _, micros] = Vec::from_iter(line.split_whitespace())[..] else {
            return Err(format!("the baseline printed `{line}`").into());
        };
        if verdict != "unknown" && verdict != *ours {
            return Err(format!("the baseline says {verdict}, and we say {ours}, of {board}").into());
        }
        theirs += Duration::from_micros(micros.parse()?);
    }
    println!(
        "  baseline: total {theirs:.2?}; ours is {:.3} of that (target: 0.333)",
        ours.div_duration_f64(theirs)
    );
    Ok(())
}

fn main() -> Fallible<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let mut still = vec![("still, fresh", fresh_boards(1))];
    if let Some(path) = arguments.get(1) {
        still.insert(0, ("still, given", std::fs::read_to_string(path)?.lines().map(String::from).collect()));
    }
    for (name, boards) in still {
        let (verdicts, total) = measure(name, &boards, "none", Duration::from_secs(10))?;
        if let Some(baseline) = arguments.first() {
            compare(baseline, &boards, &verdicts, total)?;
        }
    }
    measure("gravity down (target: 95% decided)", &fresh_boards(2), "down", Duration::from_secs(1)).map(drop)
}
