//! `solve`, `review` and hints, as the command line gives them.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::support::{Sandbox, exits_with};

/// Taking the ones of the top row leaves the bottom row crossed for good.
const TRAP: &str = "return { layout = { '1 1 # 3 3', '2 1 2 1 #' }, ring = false }";

fn objects(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Plays `commands`, records `game.ron`, and gives the last state.
fn run(sandbox: &Sandbox, level: &str, commands: &str) -> Value {
    fs::write(sandbox.path("commands"), commands).unwrap();
    let mut command = sandbox.command(&["run", level, "--seed", "5", "--json", "--record", "game.ron"]);
    let output = exits_with(0, command.stdin(File::open(sandbox.path("commands")).unwrap()));
    objects(&String::from_utf8(output.stdout).unwrap()).pop().unwrap()
}

#[test]
fn a_solution_wins_when_it_is_played() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("fall.lua"), "return { rows = 6, cols = 10, tiles = 15, gravity = 'left' }")
        .unwrap();
    // With no time to search, the dealer's own line is given.
    for budget in ["10000", "0"] {
        let solved = sandbox.succeeds(&["solve", "fall.lua", "--seed", "5", "--budget-ms", budget]);
        let (verdict, moves) = solved.split_once('\n').unwrap();
        assert!(verdict.starts_with("fall.lua, seed 5: solvable"), "{verdict}");
        assert_eq!(run(&sandbox, "fall.lua", moves)["status"], "won");
    }
}

#[test]
fn verdicts_come_in_the_order_of_the_arguments() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("crossed.lua"), "return { layout = { '1 2', '2 1' } }").unwrap();
    fs::write(sandbox.path("pair.lua"), "return { layout = '1 1' }").unwrap();
    let solved = objects(&sandbox.succeeds(&["solve", "crossed.lua", "pair.lua", "--json"]));
    assert_eq!((&solved[0]["verdict"], &solved[0]["moves"]), (&json!("unsolvable"), &json!([])));
    assert_eq!(
        (&solved[1]["verdict"], &solved[1]["moves"]),
        (&json!("solvable"), &json!([[[1, 1], [1, 2]]]))
    );
    assert!(solved[1]["micros"].is_u64());
    let hurried = objects(&sandbox.succeeds(&["solve", "pair.lua", "--budget-ms", "0", "--json"]));
    assert_eq!(hurried[0]["verdict"], "unknown");
}

#[test]
fn a_level_that_cannot_be_solved_for_is_named() {
    assert!(Sandbox::new().fails(1, &["solve", "gomoku", "classic"]).contains("takes link levels"));
}

#[test]
fn review_names_the_fatal_match_and_a_better_one() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("trap.lua"), TRAP).unwrap();
    let review = || objects(&sandbox.succeeds(&["review", "game.ron", "--json"])).remove(0);
    run(&sandbox, "trap.lua", "match 1 4 1 5\nwait 4000\nmatch 1 1 1 2\n");
    let found = review();
    assert_eq!((&found["fatal_move"], &found["decided"]), (&json!(2), &json!(true)));
    assert_eq!(
        (&found["better"], &found["pauses"][0]["length_ms"]),
        (&json!([[1, 2], [2, 2]]), &json!(4000))
    );
    assert!(sandbox.succeeds(&["review", "game.ron"]).contains("`match 1 2 2 2` still won"));

    run(&sandbox, "trap.lua", "match 1 1 1 2\nundo\nmatch 1 2 2 2\n");
    assert_eq!(review()["fatal_move"], Value::Null);
}

#[test]
fn review_of_a_game_lost_to_the_clock_says_what_was_missing_and_what_the_bombs_cost() {
    let sandbox = Sandbox::new();
    sandbox
        .feed(&["run", "campaign/36_lit_fuse", "--seed", "1", "--record", "game.ron"], "wait 400000")
        .exits(0);
    let found = objects(&sandbox.succeeds(&["review", "game.ron", "--json"])).remove(0);
    assert_eq!((&found["fatal_move"], &found["decided"]), (&Value::Null, &true.into()));
    assert_eq!((&found["shortfall"]["limit"], &found["shortfall"]["pairs"]), (&"time".into(), &52.into()));
    assert_eq!(found["penalties"][0]["length_ms"], 8000);
    assert!(sandbox.succeeds(&["review", "game.ron"]).contains("Time ran out with 52 pairs left."));
}
