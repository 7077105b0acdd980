//! No command destroys work.

use std::fs;
use std::process::Stdio;

use crate::support::Sandbox;

const LEVEL: &str = "-- A week of work.\nreturn { layout = '1 1' }\n";
const NOTES: &str = include_str!("../data/faults/rich.sgf");

fn with_a_won_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/tiny.lua", "return { layout = '2 2' }");
    sandbox.write("rich.sgf", NOTES);
    sandbox.feed(&["run", "p/tiny.lua", "--record", "won.ron"], "match 1 1 1 2\n").exits(0);
    sandbox
}

#[test]
fn a_command_does_not_write_over_the_file_that_it_reads() {
    let sandbox = with_a_won_game();
    for command in ["export", "import"] {
        assert!(sandbox.fails(2, &[command, "rich.sgf", "-o", "p/../rich.sgf"]).contains("would be lost"));
    }
    assert_eq!(sandbox.read("rich.sgf"), NOTES);
}

#[test]
fn a_file_that_is_replaced_is_kept_and_the_command_says_where() {
    let commands: [&[&str]; 3] = [&["export", "won.ron"], &["import", "rich.sgf"], &["pack", "p"]];
    for command in commands {
        let sandbox = with_a_won_game();
        sandbox.write("p/level.lua", LEVEL);
        let arguments = [command, &["-o", "p/level.lua"]].concat();
        let said = sandbox.run(&arguments).exits(0).stderr;
        assert!(said.contains("the old p/level.lua is kept as p/level.lua.~1~"), "{said}");
        sandbox.run(&arguments).exits(0);
        assert_eq!(sandbox.read("p/level.lua.~1~"), LEVEL, "{command:?}");
    }
}

#[test]
fn recording_keeps_the_game_that_was_there_and_no_copy_of_its_own() {
    let sandbox = with_a_won_game();
    let won = sandbox.read("won.ron");
    let said = sandbox.feed(&["run", "classic", "--record", "won.ron"], "hint\nshuffle\n").exits(0).stderr;
    assert!(said.contains("won.ron.~1~"), "{said}");
    assert_eq!(sandbox.read("won.ron.~1~"), won);
    assert!(!sandbox.path("won.ron.~2~").exists());
}

#[test]
fn the_same_bytes_or_a_failed_command_leave_no_backup() {
    let sandbox = with_a_won_game();
    for _ in 0..2 {
        assert_eq!(sandbox.run(&["pack", "p", "-o", "p.zip"]).exits(0).stderr, "");
    }
    sandbox.fails(1, &["pack", "nowhere", "-o", "p.zip"]);
    assert!(!sandbox.path("p.zip.~1~").exists());
}

#[test]
fn what_a_killed_program_left_is_cleared_later() {
    let sandbox = with_a_won_game();
    let drafts = ["home/mods/.lianlian-a1B2c3.tmp", ".lianlian-d4E5f6.tmp"];
    for draft in drafts {
        sandbox.write(draft, "half a file");
    }
    sandbox.succeeds(&["run", "classic", "--record", "next.ron"]);
    assert_eq!(drafts.map(|draft| sandbox.path(draft).exists()), [false, false]);
}

#[test]
fn export_says_that_it_set_damaged_settings_aside() {
    let sandbox = with_a_won_game();
    sandbox.write("home/settings.ron", "(volume: ");
    let said = sandbox.run(&["export", "won.ron", "-o", "code.txt"]).exits(0).stderr;
    assert!(said.starts_with("warning:") && said.contains("settings.damaged-1.ron"), "{said}");
}

#[test]
fn a_closed_pipe_changes_no_verdict_and_stops_no_writing() {
    let sandbox = with_a_won_game();
    sandbox.write("bad.ron", "(format: 1");
    sandbox.write("bad.lua", "return {");
    let cases: [(&[&str], i32); 4] = [
        (&["verify", "--json", "won.ron", "bad.ron"], 1),
        (&["verify", "won.ron"], 0),
        (&["check", "p/tiny.lua", "bad.lua"], 1),
        (&["new", "pack", "fresh"], 0),
    ];
    for (arguments, code) in cases {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = sandbox.command(arguments).stdout(writer).stderr(Stdio::null()).status().unwrap();
        assert_eq!(status.code(), Some(code), "{arguments:?}");
    }
    assert!(fs::exists(sandbox.path("fresh/lib/bonus.lua")).unwrap());
}
