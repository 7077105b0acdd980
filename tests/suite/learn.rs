//! `learn`, and the way of its file through packs.

use std::process::Stdio;
use std::time::Duration;

use crate::support::Sandbox;

const LEVEL: &str = include_str!("../data/poor_advice.lua");

fn first_move(sandbox: &Sandbox, level: &str) -> String {
    let lines = sandbox.feed(&["run", level, "--json"], "ai\n").exits(0).json();
    lines[1]["scores"][0].to_string()
}

#[test]
fn what_is_learned_is_used_travels_in_a_pack_and_is_ignored_once_the_rules_change() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/sums.lua", LEVEL);
    assert_eq!(first_move(&sandbox, "mine/sums.lua"), "1");
    // A busy machine may fit too few games into a second to prove anything.
    let learn =
        |seconds| sandbox.run(&["learn", "mine/sums.lua", "--seconds", seconds, "--json"]).exits(0).json();
    let report =
        ["1", "4", "16", "60"].into_iter().map(learn).find(|lines| lines[0]["kept"] == true).unwrap();
    assert_eq!(report[0]["progress"].as_array().unwrap().len(), 10);
    assert!(sandbox.read("mine/sums.learned").len() < 100_000);
    assert_eq!(first_move(&sandbox, "mine/sums.lua"), "3");

    sandbox.succeeds(&["pack", "mine", "-o", "sent.zip"]);
    sandbox.succeeds(&["install", "sent.zip"]);
    assert_eq!(first_move(&sandbox, "sums"), "3");

    sandbox.write("mine/sums.lua", LEVEL.replace("== 6", "== 8"));
    assert_eq!(first_move(&sandbox, "mine/sums.lua"), "1");
    for command in [&["run", "mine/sums.lua"][..], &["check", "mine/sums.lua", "--games", "0"]] {
        let ran = sandbox.run(command).exits(0);
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains("sums.learned") && said.contains("code has changed"), "{said}");
    }
}

#[test]
fn a_kill_at_any_stage_of_learning_leaves_a_file_that_applies() {
    let sandbox = Sandbox::new();
    sandbox.write("pig.lua", include_str!("../data/learned/pig.lua"));
    sandbox.write("pig.learned", include_str!("../data/learned/pig.learned"));
    for millis in [20, 400, 980, 1020, 1060] {
        let mut command = sandbox.command(&["learn", "pig.lua", "--seconds", "1"]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(millis));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(sandbox.read("pig.learned").len() > 10_000);
        assert_eq!(sandbox.feed(&["run", "pig.lua"], "ai\n").exits(0).stderr, "", "after {millis} ms");
    }
}

#[test]
fn what_cannot_be_learned_is_refused_at_once() {
    let sandbox = Sandbox::new();
    sandbox.write("link.lua", "return {}");
    assert!(sandbox.fails(1, &["learn", "link.lua"]).contains("link.lua"));
    assert!(sandbox.fails(1, &["learn", "missing.lua"]).contains("missing.lua"));
    assert!(sandbox.fails(2, &["learn", "link.lua", "--seconds", "0"]).contains("--seconds"));
    assert!(!sandbox.path("link.learned").exists());
}
