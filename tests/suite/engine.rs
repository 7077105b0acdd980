//! `engine`, `match`, and `review` of a Gomoku game.

use serde_json::{Value, json};

use crate::support::Sandbox;

#[test]
fn the_engine_blocks_a_four() {
    let input = "START 20\r\nBOARD\r\n0,3,2\r\n9,9,1\r\n1,3,2\r\n9,11,1\r\n2,3,2\r\n12,9,1\r\n3,3,2\r\nDONE\r\nEND\r\n";
    assert_eq!(Sandbox::new().feed(&["engine"], input).exits(0).stdout, "OK\r\n4,3\r\n");
}

fn duel(sandbox: &Sandbox, first: &str, second: &str, more: &[&str]) -> Vec<Value> {
    sandbox.write("openings.txt", "0,0, 1,1, -2,0\r\n");
    let arguments = ["match", first, second, "--games", "2", "--openings", "openings.txt", "--json"];
    sandbox.run(&[&arguments, more].concat()).exits(0).json()
}

#[test]
fn a_match_plays_each_opening_with_both_colours() {
    let lines = duel(&Sandbox::new(), "3", "1", &["--turn-ms", "5000"]);
    for (game, black) in [(0, "strength 3"), (1, "strength 1")] {
        assert_eq!(lines[game]["black"], black);
        assert_eq!(
            lines[game]["moves"].as_array().unwrap()[..3],
            [json!([8, 8]), json!([9, 9]), json!([8, 6])]
        );
    }
    assert_eq!((&lines[2]["wins"], &lines[2]["score"]), (&json!(2), &json!(1.0)));
    assert!(lines[2]["margin"].as_f64().unwrap() > 0.3);
}

#[test]
fn bad_match_arguments_are_refused_before_any_game() {
    let sandbox = Sandbox::new();
    assert!(sandbox.fails(2, &["match", "1", "6"]).contains("from 1 to 5"));
    assert!(sandbox.fails(2, &["match", "1", "2", "--games", "3"]).contains("even"));
    assert!(sandbox.fails(1, &["match", "1", "./pbrain-none"]).contains("cannot be started"));
    sandbox.write("openings.txt", "0,0, 1,1\n0,0, 0,0\n");
    assert!(sandbox.fails(1, &["match", "1", "2", "--openings", "openings.txt"]).contains("openings.txt:2"));
}

#[cfg(unix)]
#[test]
fn under_a_pbrain_name_the_program_is_an_engine_that_can_take_a_seat() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_lianlian"), sandbox.path("pbrain-lianlian")).unwrap();
    let lines = duel(&sandbox, "pbrain-lianlian", "1", &["--turn-ms", "40", "--rule", "renju"]);
    assert_eq!((&lines[2]["games"], &lines[2]["forfeits"]), (&json!(2), &json!(0)), "{lines:?}");
}

#[cfg(unix)]
#[test]
fn an_engine_that_hangs_dies_or_plays_illegally_forfeits() {
    for (mock, cause) in [
        ("hangs", "gave no answer in 1010 ms"),
        ("dies", "ended without answering"),
        ("repeats", "played `0,0`, which is not a legal move"),
        ("strays", "played `-1,400`, which is not a legal move"),
    ] {
        let path = format!("{}/tests/data/engines/pbrain-{mock}", env!("CARGO_MANIFEST_DIR"));
        let lines = duel(&Sandbox::new(), &path, "2", &["--turn-ms", "10"]);
        assert_eq!(lines[0]["forfeit"], format!("{path}: {cause}"));
        assert_eq!((&lines[2]["losses"], &lines[2]["forfeits"]), (&json!(2), &json!(2)));
    }
}

#[cfg(unix)]
#[test]
fn an_engine_is_told_about_the_match_and_has_time_to_exit() {
    let sandbox = Sandbox::new();
    let mock = format!("{}/tests/data/engines/pbrain-logs", env!("CARGO_MANIFEST_DIR"));
    let mut command = sandbox.command(&["match", "3", &mock, "--games", "2", "--turn-ms", "200"]);
    crate::support::exits_with(0, command.env("MOCK_LOG", sandbox.path("log")));
    let log = sandbox.read("log");
    // It is started once more than there are games, to see that it can be.
    assert_eq!(["END\n", "cleaned\n", "INFO game_type 1\n"].map(|line| log.matches(line).count()), [3, 3, 2]);
    assert!(log.contains(&format!("INFO folder {}\n", sandbox.path("home/engines").display())), "{log}");
}

#[test]
fn review_marks_a_losing_move_and_a_missed_win() {
    // Black leaves White's three open, and White lets it be blocked after all.
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "h7h8i9i8g9j8a1o15g8");
    let review = sandbox.run(&["review", "game.txt", "--json"]).exits(0).json().remove(0);
    assert_eq!(review["evaluations"][6], -1.0);
    for (number, mark) in [(7, "losing"), (8, "missed_win")] {
        let mistake = review["mistakes"].as_array().unwrap().iter().find(|mistake| mistake["move"] == number);
        assert_eq!(
            mistake.map(|found| (&found["mark"], &found["better"][0])),
            Some((&json!(mark), &json!(8)))
        );
    }
}
