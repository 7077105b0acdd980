//! Follows hints through every shipped link level at 1.5 s a move, and through each modifier on one
//! level. It counts the wins, and times each hint in processor time. Arguments pick levels by name.

mod shipped;

use std::process::ExitCode;
use std::time::Duration;

use cpu_time::ThreadTime;
use lianlian::{Action, Game, Level, Status};

use self::shipped::{Fallible, link_games};

const SEEDS: u64 = 20;
const PACE: Duration = Duration::from_millis(1500);
const MEDIAN_TARGET: Duration = Duration::from_millis(300);
const MAX_TURNS: usize = 3000;

#[derive(Default)]
struct Tally {
    lost_seeds: Vec<u64>,
    unproved: usize,
    shuffles: usize,
    times: Vec<Duration>,
}

fn follow_hints(level: &Level, seed: u64, tally: &mut Tally) -> Fallible<()> {
    let mut game = Game::start(level, seed)?;
    for _ in 0..MAX_TURNS {
        game.wait(PACE)?;
        if game.status() != Status::Playing {
            break;
        }
        let began = ThreadTime::now();
        // The window's job first plays the game again from its replay, so that is timed too.
        game.replay().verify()?;
        let hint = game.hint();
        tally.times.push(began.elapsed());
        match hint {
            Some(hint) => {
                tally.unproved += usize::from(!hint.is_proved);
                game.play(hint.action)?;
            }
            None if game.play(Action::Shuffle).is_ok() => tally.shuffles += 1,
            None => break,
        }
    }
    if game.status() != Status::Won {
        tally.lost_seeds.push(seed);
    }
    Ok(())
}

fn main() -> Fallible<ExitCode> {
    let (mut all_times, mut games, mut missed) = (Vec::new(), 0, 0);
    println!("{:<44} {:>5} {:>8} {:>8} {:>9} {:>9}", "", "won", "unproved", "shuffles", "median", "worst");
    for (name, level) in link_games()? {
        let mut tally = Tally::default();
        for seed in 1..=SEEDS {
            follow_hints(&level, seed, &mut tally)?;
        }
        let Tally { lost_seeds, unproved, shuffles, mut times } = tally;
        times.sort();
        let (won, median, worst) =
            (SEEDS - lost_seeds.len() as u64, times[times.len() / 2], times[times.len() - 1]);
        let lost = if lost_seeds.is_empty() { String::new() } else { format!("  lost on {lost_seeds:?}") };
        println!("{name:<44} {won:>5} {unproved:>8} {shuffles:>8} {median:>9.1?} {worst:>9.1?}{lost}");
        games += 1;
        missed += usize::from(won < SEEDS || median > MEDIAN_TARGET);
        all_times.append(&mut times);
    }
    all_times.sort();
    let median = all_times.get(all_times.len() / 2).ok_or("no level has such a name")?;
    println!("{} hints, median {median:.1?}; {missed} of {games} rows miss a target", all_times.len());
    Ok(if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
