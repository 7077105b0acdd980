//! This build beside another, such as the last release: `cargo bench --bench against -- OTHER_PROGRAM`.
//! The two take turns, so that a busy moment slows both. Needs Xvfb and xdotool.

#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "shared with the tests")]
#[path = "../tests/suite/desktop.rs"]
mod desktop;
#[cfg(target_os = "linux")]
mod samples;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "shared with the tests")]
#[path = "../tests/suite/support.rs"]
mod support;

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("This benchmark needs an X server, so it runs only on Linux.");
}

#[cfg(target_os = "linux")]
fn main() {
    match std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        Some(other) => linux::measure(&other),
        None => println!("Name the program to compare with: cargo bench --bench against -- PROGRAM"),
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use lianlian::Level;

    use crate::desktop::{Display, Game};
    use crate::samples::median;
    use crate::support::Sandbox;

    /// Its meter drains all the time, so the window draws frame after frame.
    const BUSY_BOARD: &str = "return { api = 2, rows = 8, cols = 18, tiles = 36,
        on_start = function(game) game:set_meter('Time', 1, 600) end }";

    fn millis_of(work: impl FnOnce()) -> f64 {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1000.0
    }

    /// Prints the median of each build's samples, and returns ours.
    fn compare(what: &str, builds: &[Sandbox; 2], rounds: usize, sample: impl Fn(&Sandbox) -> f64) -> f64 {
        let (ours, theirs): (Vec<_>, Vec<_>) =
            (0..rounds).map(|_| (sample(&builds[0]), sample(&builds[1]))).unzip();
        let (ours, theirs) = (median(ours), median(theirs));
        println!("{what:32} {ours:9.3} ms {theirs:9.3} ms {:6.2}", ours / theirs);
        ours
    }

    pub fn measure(other: &str) {
        let builds =
            [Sandbox::new(), Sandbox::running(std::fs::canonicalize(other).expect("no such program"))];
        for build in &builds {
            build.write("home/settings.ron", "(format: 1, music_volume: 0)");
            build.write("busy.lua", BUSY_BOARD);
        }
        println!("{:32} {:>12} {:>12} {:>6}", "", "this build", "the other", "ratio");
        compare("start of `run classic`", &builds, 101, |build| {
            millis_of(|| drop(build.run(&["run", "classic"])))
        });
        measure_verifying(&builds);

        let display = Display::start();
        compare("start of the window", &builds, 15, |build| {
            millis_of(|| drop(Game::open(&display, build, &[])))
        });
        let frame = compare("a frame's work at 8×18", &builds, 5, |build| frame_work(&display, build));
        let mut make_view =
            lianlian::Game::start(&Level::from_source("busy", BUSY_BOARD), 1).unwrap().into_view_maker();
        let view = millis_of(|| (0..10_000).for_each(|_| make_view())) / 10_000.0;
        println!("a view at 8×18 takes {view:.4} ms, which is {:.3} of that frame's work", view / frame);
    }

    /// The other build records the games, so that both can read them.
    fn measure_verifying(builds: &[Sandbox; 2]) {
        for (level, line) in [("classic", "shuffle\n"), ("gomoku", "ai 1\n"), ("games/reversi", "ai 1\n")] {
            builds[1].feed(&["run", level, "--seed", "1", "--record", "game.ron"], line.repeat(60)).exits(0);
            builds[0].write("game.ron", builds[1].read("game.ron"));
            let arguments = [&["verify"][..], &["game.ron"; 100]].concat();
            compare(&format!("`verify` of 100 {level}"), builds, 11, |build| {
                millis_of(|| drop(build.succeeds(&arguments)))
            });
        }
    }

    fn frame_work(display: &Display, build: &Sandbox) -> f64 {
        let mut game = Game::open(display, build, &["play", "busy.lua"]);
        sleep(Duration::from_secs(2));
        let (mut frame, mut work) = (None, Vec::new());
        while work.len() < 60 {
            let map = game.wait_until("a frame", |map| map["frame"].as_u64() > frame);
            frame = map["frame"].as_u64();
            work.push(map["work_micros"].as_f64().unwrap() / 1000.0);
        }
        median(work)
    }
}
