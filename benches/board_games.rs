//! Whole games in Lua, in processor time: random playouts against a plain Lua baseline, and undo
//! early and late in a long game.
//!
//! `cargo bench --bench board_games -- BASELINE.lua` also runs that file with `lua5.4`. It must print
//! its playouts a second first.
//!
//! `cargo bench --bench board_games -- serve LEVEL MS` plays for a match against another program.
//! Each line of input is `new SEED`, `think`, or a move as `lianlian run` takes it. `think` prints
//! the computer's move without making it.

use std::io::BufRead;
use std::process::Command;
use std::time::Duration;

use cpu_time::ThreadTime;
use lianlian::{Action, Direction, Game, Level};

const ROUNDS: usize = 5;
const PLAYOUTS: [(&str, u32); 4] = [("checkers", 500), ("four_in_a_row", 3000), ("pente", 40), ("2048", 200)];
const REVERSI_PLAYOUTS: u32 = 2000;
const UNDOS: u32 = 2000;

fn start(name: &str, seed: u64) -> Game {
    Game::start(&Level::find(name, &[]).unwrap(), seed).unwrap()
}

fn timed(work: impl FnOnce()) -> Duration {
    let began = ThreadTime::now();
    work();
    began.elapsed()
}

fn playouts_a_second(name: &str, count: u32) -> f64 {
    let game = start(&format!("games/{name}"), 1);
    f64::from(count) / timed(|| drop(game.random_playouts(count, 1).unwrap())).as_secs_f64()
}

fn baseline_a_second(file: &str) -> f64 {
    let output = Command::new("lua5.4").arg(file).output().expect("lua5.4 must be installed");
    let printed = String::from_utf8_lossy(&output.stdout);
    printed
        .split(' ')
        .next()
        .and_then(|rate| rate.parse().ok())
        .expect("the baseline must print its rate first")
}

/// The time of one undo after `moves` moves of Sokoban.
fn undo_time(moves: u32) -> Duration {
    let mut game = start("games/sokoban", 1);
    let step = |number: u32| Action::Go([Direction::Up, Direction::Down][number as usize % 2]);
    for number in 0..moves {
        game.play(step(number)).unwrap();
    }
    let mut total = Duration::ZERO;
    for _ in 0..UNDOS {
        total += timed(|| game.play(Action::Undo).unwrap());
        game.play(Action::Redo).unwrap();
    }
    total / UNDOS
}

fn shown(game: &Game) -> serde_json::Value {
    let legal = Vec::from_iter(game.legal_actions().iter().map(Action::to_string));
    let status = format!("{:?}", game.status()).to_lowercase();
    serde_json::json!({
        "board": game.board(), "player": game.player(), "status": status,
        "winners": game.winners(), "dice": game.dice(), "legal": legal,
    })
}

fn serve(level: &str, time: Duration) {
    let mut game = start(level, 0);
    for line in std::io::stdin().lock().lines().map(Result::unwrap) {
        if let Some(seed) = line.strip_prefix("new ") {
            game = start(level, seed.parse().unwrap());
        } else if line == "think" {
            println!("{}", game.best_move(time).expect("there is no move"));
        } else if line == "show" {
            println!("{}", shown(&game));
        } else {
            let action = game.legal_actions().into_iter().find(|action| action.to_string() == line);
            game.play(action.unwrap_or_else(|| panic!("`{line}` is not legal"))).unwrap();
        }
    }
}

/// Playouts a processor second from the opening: at random, and in a search that has never seen the game.
fn print_rates(level: &str) {
    const SEARCH_TIME: Duration = Duration::from_millis(500);
    let game = start(level, 1);
    let (mut count, mut random_time) = (0, Duration::ZERO);
    while random_time < SEARCH_TIME {
        random_time += timed(|| drop(game.random_playouts(500, count).unwrap()));
        count += 500;
    }
    let mut searched = 0;
    let search_time = timed(|| searched = game.playouts_in_search(SEARCH_TIME).unwrap());
    let rates = [count as f64 / random_time.as_secs_f64(), searched as f64 / search_time.as_secs_f64()];
    println!("{:>8.0} at random {:>8.0} in a search: {level}", rates[0], rates[1]);
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [command, level, millis] = &arguments[..]
        && command == "serve"
    {
        return serve(level, Duration::from_millis(millis.parse().unwrap()));
    }
    if arguments.first().is_some_and(|command| command == "rates") {
        return arguments[1..].iter().for_each(|level| print_rates(level));
    }
    let (mut ours, mut baseline) = (0.0_f64, 0.0_f64);
    for _ in 0..ROUNDS {
        ours = ours.max(playouts_a_second("reversi", REVERSI_PLAYOUTS));
        baseline = baseline.max(arguments.first().map_or(0.0, |file| baseline_a_second(file)));
    }
    println!("{ours:>8.0}  playouts a second of reversi, the best of {ROUNDS} rounds");
    if baseline > 0.0 {
        println!("{baseline:>8.0}  of the baseline; the ratio is {:.2}", ours / baseline);
    }
    for (name, count) in PLAYOUTS {
        println!("{:>8.0}  playouts a second of {name}", playouts_a_second(name, count));
    }
    for moves in [5, 5000] {
        println!("{:>8.1?}  for an undo at move {moves}", undo_time(moves));
    }
}
