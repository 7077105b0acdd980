//! No kill and no full disk damages a replay.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::time::Duration;

use lianlian::Replay;

use crate::support::{Ran, Sandbox};

const RECORD: [&str; 5] = ["run", "level.lua", "--json", "--record", "game.ron"];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("level.lua", "return { layout = '1 1 2 2' }");
    sandbox
}

/// Each of these lines is one action.
fn busy_input(lines: usize) -> String {
    "match 1 1 1 2\nundo\n".repeat(lines / 2)
}

fn actions_saved(sandbox: &Sandbox) -> usize {
    Replay::read(sandbox.path("game.ron"))
        .and_then(|replay| replay.verify())
        .unwrap_or_else(|why| panic!("{why}"));
    sandbox.read("game.ron").matches("action:").count()
}

#[test]
fn two_hundred_kills_lose_no_action_that_was_answered() {
    let sandbox = sandbox();
    for kill in 0..200_u64 {
        let mut command = sandbox.command(&RECORD);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        // The input stays open, so the program cannot end by itself.
        child.stdin.as_mut().unwrap().write_all(busy_input(200).as_bytes()).unwrap();
        let (mut output, mut printed) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut printed).unwrap();
        std::thread::sleep(Duration::from_micros(kill * 7919 % 4000));
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success());
        output.read_to_string(&mut printed).unwrap();
        let answered = printed.matches('\n').count() - 1;
        assert!((answered..=answered + 1).contains(&actions_saved(&sandbox)), "kill {kill}");
    }
}

#[test]
#[cfg(unix)]
fn a_disk_that_fills_keeps_the_last_whole_replay_and_play_goes_on() {
    let sandbox = sandbox();
    // With its signal ignored, a limit on file size makes a write fail half way, as a full disk does.
    let limited = "trap '' XFSZ; ulimit -f 4; exec \"$0\" \"$@\"";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", limited, env!("CARGO_BIN_EXE_lianlian")]).args(RECORD);
    shell.current_dir(sandbox.path("")).env("LIANLIAN_HOME", sandbox.path("home"));
    let ran = Ran::of(&mut shell, busy_input(200).as_bytes());
    assert_eq!((ran.json().len(), ran.stderr.matches("cannot write").count()), (201, 1), "{}", ran.stderr);
    assert!((10..100).contains(&actions_saved(&sandbox)));
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[test]
fn a_folder_that_cannot_be_made_is_reported_once() {
    let ran =
        sandbox().feed(&["run", "level.lua", "--json", "--record", "level.lua/game.ron"], busy_input(4));
    assert!(ran.json().iter().filter(|line| line["ok"] == true).count() == 5);
    assert_eq!(ran.exits(0).stderr.matches("level.lua/game.ron").count(), 1);
}
