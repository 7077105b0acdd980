//! Reads and verifies replays on one core, in processor time so that a busy machine changes little.

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use lianlian::{Action, Game, Level, Replay, Solution, Status};

const TARGET_PER_SECOND: f64 = 500.0;

/// A won game of `classic`, with `hints` hints before each match to make it longer.
fn won_classic(seed: u64, hints: usize) -> Result<String, Box<dyn Error>> {
    let mut game = Game::start(&Level::find("classic", &[])?, seed)?;
    let Solution::Solvable(matches) = game.solve(Duration::from_secs(60)) else {
        return Err(format!("seed {seed} was not solved").into());
    };
    for action in matches {
        game.wait(Duration::from_millis(1234))?;
        if let Action::Match(one, other) = action {
            (0..hints).try_for_each(|_| game.play(Action::Hint(one, other)))?;
        }
        game.play(action)?;
    }
    Ok(game.replay().to_ron())
}

/// The seconds that each replay takes, in the best of five rounds.
fn seconds_each(replays: &[String]) -> Result<f64, Box<dyn Error>> {
    let mut best = Duration::MAX;
    for _ in 0..5 {
        let started = ThreadTime::now();
        for text in replays {
            assert_eq!(Replay::parse(text)?.verify()?.status(), Status::Won);
        }
        best = best.min(started.elapsed());
    }
    Ok(best.as_secs_f64() / replays.len() as f64)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("actions  replays  replays/s  µs/action");
    let mut plain_rate = 0.0;
    for (hints, count) in [(0, 500), (9, 100), (99, 20), (999, 2)] {
        let replays: Vec<_> = (0..count).map(|seed| won_classic(seed, hints)).collect::<Result<_, _>>()?;
        let (seconds, actions) = (seconds_each(&replays)?, 25 * (hints + 1));
        println!("{actions:7}  {count:7}  {:9.0}  {:9.2}", 1.0 / seconds, seconds * 1e6 / actions as f64);
        if hints == 0 {
            plain_rate = 1.0 / seconds;
        }
    }
    let verdict = if plain_rate >= TARGET_PER_SECOND { "met" } else { "MISSED" };
    println!("target of {TARGET_PER_SECOND} classic replays a second: {verdict}");
    Ok(())
}
