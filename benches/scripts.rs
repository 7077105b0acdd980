//! What scripts cost to start and to call, and how soon each runaway is stopped, in processor time.

use std::time::Duration;

use cpu_time::ThreadTime;
use lianlian::{Game, Level};

const STARTS: u32 = 2000;
const DAY: Duration = Duration::from_secs(86_400);

fn start(source: &str) -> Result<Game, lianlian::Problem> {
    Game::start(&Level::from_source("bench", source), 1)
}

fn timed(work: impl FnOnce()) -> Duration {
    let began = ThreadTime::now();
    work();
    began.elapsed()
}

fn main() {
    let starts = timed(|| (0..STARTS).for_each(|_| drop(start("return { layout = '11' }").unwrap())));
    println!("{:>9.1?}  to start a game in a new sandbox", starts / STARTS);

    let mut game = start("return { on_second = function(game) game:add_score(1) end }").unwrap();
    println!("{:>9.1?}  for a day of on_second", timed(|| game.wait(DAY).unwrap()));

    let mut game = start("return { on_second = function() for _ = 1, 1e5 do end end }").unwrap();
    println!("{:>9.1?}  to stop a greedy on_second", timed(|| drop(game.wait(DAY).unwrap_err())));

    let runaways = include_str!("../tests/data/runaways.txt").lines();
    let mut stops: Vec<_> = runaways.map(|code| (timed(|| assert!(start(code).is_err())), code)).collect();
    stops.sort();
    for (time, code) in stops {
        println!("{time:>9.1?}  to stop {code:.90}");
    }
}
