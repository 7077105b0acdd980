//! `verify` and `import`, and the replays that the project keeps.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::Sandbox;

fn record(sandbox: &Sandbox, file: &str, input: &str) {
    sandbox.write("level.lua", "return { layout = '1 1 2 2', time_limit = 9 }");
    sandbox.feed(&["run", "level.lua", "--record", file], input).exits(0);
}

#[test]
fn results_come_in_argument_order_and_one_failure_stops_no_other() {
    let sandbox = Sandbox::new();
    record(&sandbox, "games/b/won.ron", "match 1 1 1 2\nmatch 1 3 1 4");
    record(&sandbox, "games/a.ron", "wait 9000");
    record(&sandbox, "left.ron", "wait 5\nmatch 1 1 1 2");
    sandbox.write("games/notes.txt", "my best games");
    sandbox.write("edited.ron", sandbox.read("left.ron").replace("at: 5", "at: 4"));
    fs::remove_file(sandbox.path("level.lua")).unwrap();

    let ran = sandbox.run(&["verify", "--json", "left.ron", "edited.ron", "games", "missing.ron"]).exits(1);
    let results: Value = ran.json().iter().map(|line| json!([line["ok"], line["status"]])).collect();
    assert_eq!(
        results,
        json!([[true, "playing"], [false, null], [true, "lost"], [true, "won"], [false, null]])
    );
    assert!(ran.stderr.contains("action 1 (match 1 1 1 2, at 4 ms)") && ran.stderr.contains("edited.ron:"));
    sandbox.run(&["verify", "left.ron", "games"]).exits(0);
}

#[test]
fn a_folder_with_no_replay_does_not_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("empty/readme.md", "");
    assert!(sandbox.run(&["verify", "empty"]).exits(1).stderr.contains("holds no replay"));
}

#[test]
fn a_replay_holds_no_path() {
    let sandbox = Sandbox::new();
    sandbox.write("private/level.lua", "return {}");
    sandbox.run(&["run", sandbox.path("private/level.lua").to_str().unwrap(), "--record", "r.ron"]).exits(0);
    assert!(
        sandbox.read("r.ron").starts_with("(\n    format: 1,\n")
            && !sandbox.read("r.ron").contains("private")
    );
}

#[test]
fn import_takes_the_rule_from_the_option_and_writes_nothing_for_an_illegal_game() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "g8a1i8a3h7a5h9a7h8\r\n");
    for (rule, winner) in [("renju", json!("white")), ("freestyle", json!(null))] {
        sandbox.run(&["import", "game.txt", "-o", "out.ron", "--rule", rule]).exits(0);
        assert_eq!(sandbox.run(&["verify", "--json", "out.ron"]).exits(0).json()[0]["winner"], winner);
    }
    sandbox.run(&["export", "out.ron", "-o", "out.pos"]).exits(0);
    assert_eq!(sandbox.read("out.pos"), "g8a1i8a3h7a5h9a7h8\n");
    assert!(sandbox.run(&["import", "h8i9h8", "-o", "bad.ron"]).exits(1).stderr.contains("move 3 "));
    assert!(!sandbox.path("bad.ron").exists());
    sandbox.run(&["import", "game.txt", "-o", "game.txt"]).exits(2);
    sandbox.run(&["import", "game.txt", "-o", "out.ron", "--rule", "go"]).exits(2);
}

/// A failure here means that old replays no longer play. Mend the program: these files are never changed.
#[test]
fn the_corpus_and_the_samples_verify_in_an_empty_home() {
    for (folder, at_least) in [("tests/data/corpus", 85), ("replays", 3)] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let results = Sandbox::new().run(&["verify", "--json", folder.to_str().unwrap()]).exits(0).json();
        assert_eq!(results.len(), fs::read_dir(&folder).unwrap().count());
        assert!(results.len() >= at_least, "{}", results.len());
    }
}

#[test]
fn a_replay_tests_an_edited_level() {
    let sandbox = Sandbox::new();
    record(&sandbox, "won.ron", "wait 5\nmatch 1 1 1 2\nmatch 1 3 1 4");
    let under = |keys: &str| {
        sandbox.write("edited.lua", format!("return {{ layout = '1 1 2 2', time_limit = 9, {keys} }}"));
        sandbox.run(&["verify", "won.ron", "--level", "edited.lua"])
    };
    under("api = 2, name = 'New', on_match = function(game) game:message('Good') end").exits(0);
    for (keys, words) in [
        ("score_match = function() return 150 end", "the score is 150 and not 100 after action 1"),
        (
            "can_match = function(_, match) return match.kind == 1 end",
            "action 2 (match 1 3 1 4, at 5 ms) is refused",
        ),
        ("on_start = function(game) game:remove(1, 1) end", "the board differs from the record at the start"),
        ("on_win = function() error('broken') end", "edited.lua:1: broken"),
    ] {
        let ran = under(keys).exits(1);
        assert!(ran.stderr.contains(words), "{}", ran.stderr);
    }
}

#[test]
fn check_saves_the_game_that_failed_and_is_strict_when_asked() {
    let sandbox = Sandbox::new();
    sandbox.write("lake.lua", "return { on_match = function(game) assert(game:moves() < 3) end }");
    let report = sandbox.run(&["check", "lake.lua", "--json"]).exits(1).json().remove(0);
    assert_eq!(report["problems"][0]["stack"][0], "in `on_match`, at lake.lua:1");
    let saved = report["replays"][0].as_str().unwrap();
    assert_eq!(sandbox.run(&["verify", "--json", saved]).exits(0).json()[0]["moves"], 2);

    sandbox.write("lake.lua", "math.randomseed(1) return { layout = '1 1' }");
    sandbox.run(&["check", "lake.lua"]).exits(0);
    sandbox.run(&["check", "lake.lua", "--strict"]).exits(1);
    assert!(
        sandbox
            .run(&["check", "lake.lua", "--set", "size=large"])
            .exits(1)
            .stderr
            .contains("no option `size`")
    );
}

#[test]
fn print_shows_what_a_table_holds() {
    let sandbox = Sandbox::new();
    let level =
        "local t = { 10, 'a\\nb', name = 'egg', at = { row = 1 }, [{}] = 1, [2.5] = print } t.at.back = t
        print(t, {}) return { api = 2 }";
    sandbox.write("lake.lua", level);
    let printed = r#"[lake.lua:2] { 10, "a\nb", [2.5] = function, at = { back = { … }, row = 1 }, name = "egg", … } {}"#;
    assert_eq!(sandbox.run(&["run", "lake.lua"]).exits(0).stderr.trim(), printed);
}
