//! The limits on a level's keys, each from both sides. Those on files, scripts and the clock are
//! tested beside the code that holds them.

use crate::support::Sandbox;

/// `keys` has an `N` where the number goes.
#[track_caller]
fn assert_limit(keys: &str, allowed: u32, refused: u32, named: &str) {
    let sandbox = Sandbox::new();
    let write = |number: u32| {
        sandbox.write("level.lua", format!("return {{ {} }}", keys.replace('N', &number.to_string())));
    };
    write(allowed);
    sandbox.succeeds(&["run", "level.lua"]);
    write(refused);
    let error = sandbox.fails(1, &["run", "level.lua"]);
    let cause = error.lines().next().unwrap();
    assert!(cause.contains(named) && error.contains("level.lua:1"), "{error}");
}

#[test]
fn a_link_board_has_1_to_48_rows_and_columns() {
    for keys in ["rows = N, cols = 2", "rows = 2, cols = N"] {
        assert_limit(keys, 48, 49, "48");
        assert_limit(keys, 1, 0, "48");
    }
}

#[test]
fn a_gomoku_board_has_5_to_26_lines() {
    for keys in ["size = N", "layout = ('.....\\n'):rep(N)", "layout = (('.'):rep(N) .. '\\n'):rep(5)"] {
        let keys = format!("game = 'gomoku', {keys}");
        assert_limit(&keys, 26, 27, "26");
        assert_limit(&keys, 5, 4, "5");
    }
}

#[test]
fn kinds_go_up_to_99() {
    for keys in ["tiles = N", "tiles = { N }", "layout = 'N N'"] {
        assert_limit(keys, 99, 100, "99");
    }
}

#[test]
fn a_link_has_at_most_4_turns() {
    assert_limit("max_turns = N", 4, 5, "4");
}

#[test]
fn a_time_limit_is_at_most_24_hours() {
    assert_limit("time_limit = N", 86_400, 86_401, "24 hours");
}

#[test]
fn a_gomoku_layout_that_is_too_small_gets_one_error() {
    let sandbox = Sandbox::new();
    sandbox.write("level.lua", "return { game = 'gomoku', layout = ('...\\n'):rep(3) }");
    assert_eq!(sandbox.fails(1, &["run", "level.lua"]).matches("error:").count(), 1);
}
