//! Loses each shipped link level, and each modifier on one level, by matching at random, and times
//! `lianlian review` on the lost games. Arguments pick levels by name.

mod shipped;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use lianlian::{Game, Level, Status};
use serde_json::Value;

use self::shipped::{Fallible, link_games};

const LOSSES: usize = 3;
const MOST_SEEDS: u64 = 200;
const MOST_MOVES: u64 = 2000;
const PACE: Duration = Duration::from_secs(1);
const MEDIAN_TARGET: Duration = Duration::from_secs(2);

/// The game, if it came to a dead end or was lost.
fn play_at_random(level: &Level, seed: u64) -> Fallible<Option<Game>> {
    let mut game = Game::start(level, seed)?;
    for turn in 0..MOST_MOVES {
        game.wait(PACE)?;
        let legal = game.legal_actions();
        if legal.is_empty() {
            return Ok((game.status() != Status::Won).then_some(game));
        }
        let mixed = (seed << 32 | turn).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        game.play(legal[mixed as usize % legal.len()])?;
    }
    Ok(None)
}

fn review(game: &Game, folder: &Path) -> Fallible<(Value, Duration)> {
    let file = folder.join("lost.ron");
    std::fs::write(&file, game.replay().to_ron())?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_lianlian"));
    let began = Instant::now();
    let output = command.args(["review", "--json"]).arg(file).env("LIANLIAN_HOME", folder).output()?;
    Ok((serde_json::from_slice(&output.stdout)?, began.elapsed()))
}

fn main() -> Fallible<ExitCode> {
    let (folder, mut all_times, mut all_named) = (tempfile::tempdir()?, Vec::new(), 0);
    println!("{:<44} {:>5} {:>6} {:>9} {:>9} {:>9}", "", "lost", "named", "last win", "median", "worst");
    for (name, level) in link_games()? {
        let (mut times, mut named, mut last_wins) = (Vec::new(), 0, 0);
        for seed in 1..=MOST_SEEDS {
            let Some(game) = play_at_random(&level, seed)? else { continue };
            let (found, time) = review(&game, folder.path())?;
            let is_named = !found["fatal_move"].is_null();
            named += usize::from(is_named);
            last_wins += usize::from(!is_named && !found["findings"][0].is_null());
            times.push(time);
            if times.len() == LOSSES {
                break;
            }
        }
        times.sort();
        if let Some(worst) = times.last() {
            let (lost, median) = (times.len(), times[times.len() / 2]);
            println!("{name:<44} {lost:>5} {named:>6} {last_wins:>9} {median:>9.1?} {worst:>9.1?}");
        }
        all_named += named;
        all_times.append(&mut times);
    }
    all_times.sort();
    let median = *all_times.get(all_times.len() / 2).ok_or("no level with such a name was lost")?;
    println!("{} lost games, {all_named} with a losing move named, median {median:.1?}", all_times.len());
    Ok(if median <= MEDIAN_TARGET { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
