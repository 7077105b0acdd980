//! What scripts cost to start and to run, and how soon each runaway is stopped, in processor time.

use std::process::Command;
use std::time::Duration;

use cpu_time::ThreadTime;
use lianlian::{Action, Game, Level, Solution, Status};

const STARTS: u32 = 2000;
const ROUNDS: usize = 5;
const DAY: Duration = Duration::from_secs(86_400);

/// Each stays within the limit for one call, under API 1 too.
const LOOPS: [(&str, &str); 7] = [
    ("empty loop", "for _ = 1, 20000000 do end"),
    ("sum", "local x = 0 for i = 1, 10000000 do x = x + i end"),
    ("arithmetic", "local x = 1 for i = 1, 5000000 do x = (x * 31 + i) % 1000003 end"),
    (
        "table reads",
        "local t, x = { 1, 2, 3, 4, 5, 6, 7, 8 }, 0 for i = 1, 5000000 do x = x + t[i % 8 + 1] end",
    ),
    ("calls", "local function f(a) return a + 1 end local x = 0 for _ = 1, 3000000 do x = f(x) end"),
    (
        "pairs",
        "local t, x = { 1, 2, 3, 4, a = 5, b = 6, c = 7 }, 0 for _ = 1, 50000 do for _, v in pairs(t) do x = x + v end end",
    ),
    ("table.insert", "for _ = 1, 8000 do local t = {} for i = 1, 100 do table.insert(t, i) end end"),
];

fn start(source: &str) -> Result<Game, lianlian::Problem> {
    Game::start(&Level::from_source("bench", source), 1)
}

fn timed(work: impl FnOnce()) -> Duration {
    let began = ThreadTime::now();
    work();
    began.elapsed()
}

fn in_plain_lua(code: &str) -> Duration {
    let program = format!("local began = os.clock() do {code} end print(os.clock() - began)");
    let output = Command::new("lua5.4").args(["-e", &program]).output().expect("this needs lua5.4");
    Duration::from_secs_f64(String::from_utf8_lossy(&output.stdout).trim().parse().unwrap())
}

fn in_sandbox(api: u8, code: &str) -> Duration {
    timed(|| drop(start(&format!("{code} return {{ api = {api}, layout = '11' }}")).unwrap()))
}

fn compare_loops() {
    println!("{:>14}  {:>9}  API 1  API 2  (times lua5.4; the target for a tight loop is 2)", "", "lua5.4");
    for (name, code) in LOOPS {
        let mut best = [Duration::MAX; 3];
        for _ in 0..ROUNDS {
            let times = [in_plain_lua(code), in_sandbox(1, code), in_sandbox(2, code)];
            best = [0, 1, 2].map(|index| best[index].min(times[index]));
        }
        let [plain, api_1, api_2] = best;
        let (ratio_1, ratio_2) = (api_1.div_duration_f64(plain), api_2.div_duration_f64(plain));
        println!("{name:>14}  {plain:>9.1?}  {ratio_1:5.2}  {ratio_2:5.2}");
    }
}

/// Plays the largest board to a win, with `can_match` asked about every pair after every move.
fn play_largest_board(kinds: u8) {
    let keys = format!("rows = 48, cols = 48, tiles = {kinds}");
    let Solution::Solvable(matches) = start(&format!("return {{ {keys} }}")).unwrap().solve(DAY) else {
        panic!("a deal can always be cleared");
    };
    let mut game =
        start(&format!("return {{ {keys}, can_match = function(game, match) return true end }}")).unwrap();
    let (early, late) = matches.split_at(1100);
    let play = |game: &mut Game, actions: &[Action]| {
        timed(|| actions.iter().for_each(|&action| game.play(action).unwrap()))
    };
    let before = play(&mut game, early);
    let undo = play(&mut game, &[Action::Undo]);
    let after = play(&mut game, &matches[early.len() - 1..][..late.len() + 1]);
    assert_eq!(game.status(), Status::Won);
    println!("{:>9.1?}  for a 48×48 game of {kinds} kinds with can_match", before + after);
    println!("{undo:>9.1?}  of work for an undo at its move 1,100");
}

fn stop_runaways() {
    let mut stops = Vec::new();
    for code in include_str!("../tests/data/runaways.txt").lines() {
        for api in 1..=2 {
            let level = format!("{code} return {{ api = {api} }}");
            stops.push((timed(|| assert!(start(&level).is_err())), api, code));
        }
    }
    stops.sort();
    for (time, api, code) in &stops[stops.len() - 12..] {
        println!("{time:>9.1?}  to stop, in API {api}, {code:.90}");
    }
}

fn main() {
    compare_loops();
    for api in 1..=2 {
        let level = format!("return {{ api = {api}, layout = '11' }}");
        let starts = timed(|| (0..STARTS).for_each(|_| drop(start(&level).unwrap())));
        println!("{:>9.1?}  to start a game of API {api} in a new sandbox", starts / STARTS);
    }

    let mut game = start("return { on_second = function(game) game:add_score(1) end }").unwrap();
    println!("{:>9.1?}  for a day of on_second", timed(|| game.wait(DAY).unwrap()));

    let mut game = start("return { on_second = function() for _ = 1, 1e5 do end end }").unwrap();
    println!("{:>9.1?}  to stop a greedy on_second", timed(|| drop(game.wait(DAY).unwrap_err())));

    play_largest_board(6);
    play_largest_board(36);
    stop_runaways();
}
