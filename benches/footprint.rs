//! What the window costs, beside KShisen on the same X server. Needs Xvfb, xdotool, dbus-daemon and kshisen.
//! With `-- effects` it times only frames with effects, which needs no peer.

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
    println!("This benchmark reads /proc, so it runs only on Linux.");
}

#[cfg(target_os = "linux")]
fn main() {
    linux::measure();
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::process::{Command, Stdio};
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use crate::desktop::{Display, Game, Process, eventually};
    use crate::samples::median;
    use crate::support::Sandbox;

    const STARTS: usize = 9;
    /// Start-up work and animations are over by then.
    const SETTLE: Duration = Duration::from_secs(4);
    const WATCH: Duration = Duration::from_secs(10);

    /// Every second: `count` bombs, bursts and floats, and a callout, a shake and a draining meter.
    const EFFECTS: &str = "on_second = function(game)
        local tiles = game:tiles()
        for n = 1, count do
            local tile, fuse = tiles[n * #tiles // count], 3 - math.floor(game:time() + n) % 4
            game:set_badge(tile, fuse > 0 and 'bomb ' .. fuse or nil)
            game:burst(tile)
            game:float(tile, '+200')
        end
        game:callout('Combo', 3)
        game:shake()
        game:set_meter('Combo', 1, 2)
    end";

    fn millis_since(start: Instant) -> f64 {
        start.elapsed().as_secs_f64() * 1000.0
    }

    /// Of all its threads, in seconds.
    fn processor_time(process: &Process) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", process.0.id())).unwrap().flatten();
        let stats = threads.filter_map(|thread| fs::read_to_string(thread.path().join("schedstat")).ok());
        stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap()).sum::<f64>() / 1e9
    }

    /// Percent of a core, and resident MiB.
    fn at_rest(process: &Process) -> (f64, f64) {
        sleep(SETTLE);
        let before = processor_time(process);
        sleep(WATCH);
        let load = (processor_time(process) - before).max(0.0) / WATCH.as_secs_f64() * 100.0;
        let status = fs::read_to_string(format!("/proc/{}/status", process.0.id())).unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        (load, resident.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0)
    }

    /// KShisen does not start without a session bus.
    fn bus_address(home: &Sandbox) -> String {
        format!("unix:path={}", home.path("bus").display())
    }

    /// Returns once its window is shown.
    fn open_kshisen(display: &Display, home: &Sandbox) -> Process {
        let mut command = display.command("kshisen");
        command.env("DBUS_SESSION_BUS_ADDRESS", bus_address(home));
        command.env("PATH", format!("{}:/usr/games", std::env::var("PATH").unwrap_or_default()));
        let peer = Process(
            command.env("HOME", home.path("peer")).stderr(Stdio::null()).spawn().expect("kshisen is needed"),
        );
        let shown = |search: &mut Command| {
            search.args(["search", "--onlyvisible", "--class", "kshisen"]).output().unwrap().status.success()
        };
        eventually("KShisen's window", || shown(&mut display.command("xdotool")).then_some(()));
        peer
    }

    pub fn measure() {
        let (display, home) = (Display::start(), Sandbox::new());
        home.write("home/settings.ron", "(format: 1, music_volume: 0)");
        measure_effects(&display, &home);
        if std::env::args().any(|argument| argument == "effects") {
            return;
        }
        let bus = Command::new("dbus-daemon").args(["--session", "--address", &bus_address(&home)]).spawn();
        let _bus = Process(bus.expect("dbus-daemon is needed"));
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..STARTS {
            let start = Instant::now();
            let mut game = Game::open(&display, &home, &[]);
            // A frame is described before it is presented, so the second proves the first on screen.
            display.xdotool("mousemove 5 5 mousemove 6 6");
            game.wait_until("a second frame", |map| map["frame"].as_u64() >= Some(2));
            ours.push(millis_since(start));
            drop(game);
            let start = Instant::now();
            let _peer = open_kshisen(&display, &home);
            theirs.push(millis_since(start));
        }
        let (ours, theirs) = (median(ours), median(theirs));
        println!("first frame {ours:.0} ms; KShisen's window {theirs:.0} ms; ratio {:.2}", ours / theirs);

        let (load, peer_memory) = at_rest(&open_kshisen(&display, &home));
        println!("KShisen: {load:.2}% of a core, {peer_memory:.0} MiB");
        let report = |what: &str, game: &Game| {
            let (load, memory) = at_rest(&game.process);
            println!(
                "{what}: {load:.2}% of a core, {memory:.0} MiB ({:.2} of KShisen)",
                memory / peer_memory
            );
        };
        report("menu", &Game::open(&display, &home, &[]));
        let mut game = Game::open(&display, &home, &["play", "classic"]);
        game.click("button.start");
        report("classic, clock running", &game);
        game.keys("p");
        report("classic, paused", &game);
        drop(game);
        measure_frames(&display, &home);
        measure_library(&display, &home);
    }

    fn measure_frames(display: &Display, home: &Sandbox) {
        home.write("large.lua", "return { rows = 16, cols = 30, tiles = 36 }");
        let mut game = Game::open(display, home, &["play", "large.lua"]);
        sleep(SETTLE);
        let (mut work, mut delays) = (Vec::new(), Vec::new());
        for step in 0..40 {
            sleep(Duration::from_millis(130));
            let frame = game.map().unwrap()["frame"].as_u64();
            let start = Instant::now();
            display.xdotool(&format!("mousemove {} 300", 200 + 15 * step));
            let map = game.wait_until("a frame", |map| map["frame"].as_u64() > frame);
            delays.push(millis_since(start));
            work.push(map["work_micros"].as_f64().unwrap() / 1000.0);
        }
        println!(
            "16×30: our work {:.2} ms a frame; input to frame {:.0} ms, with xdotool's start",
            median(work),
            median(delays)
        );
    }

    fn measure_effects(display: &Display, home: &Sandbox) {
        const FRAMES: usize = 200;
        for (rows, cols, count) in [(8, 14, 2), (16, 30, 2), (16, 30, 32)] {
            let keys = format!("api = 2, tiles = 36, rows = {rows}, cols = {cols}, {EFFECTS}");
            home.write("effects.lua", format!("local count = {count} return {{ {keys} }}"));
            let mut game = Game::open(display, home, &["play", "effects.lua"]);
            sleep(SETTLE);
            let (mut frame, mut work) = (None, Vec::new());
            while work.len() < FRAMES {
                let map = game.wait_until("a frame", |map| map["frame"].as_u64() > frame);
                frame = map["frame"].as_u64();
                work.push(map["work_micros"].as_f64().unwrap() / 1000.0);
            }
            work.sort_by(f64::total_cmp);
            let (middle, high) = (work[FRAMES / 2], work[FRAMES * 9 / 10]);
            println!(
                "{rows}×{cols}, {count} of each effect: our work {middle:.2} ms a frame, 9 in 10 under {high:.2} ms"
            );
        }
    }

    fn measure_library(display: &Display, home: &Sandbox) {
        home.feed(&["run", "classic", "--record", "one.ron"], "shuffle\n").exits(0);
        let replay = home.read("one.ron");
        (0..5000).for_each(|index| home.write(&format!("home/replays/{index}.ron"), &replay));
        let mut game = Game::open(display, home, &[]);
        sleep(SETTLE);
        let start = Instant::now();
        game.click("menu.replays");
        game.wait_for("library");
        println!("library of 5,000 replays: {:.0} ms from click to frame", millis_since(start));
    }
}
