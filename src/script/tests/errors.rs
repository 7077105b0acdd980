//! What an error tells the author, and what it means for a replay.

use super::*;
use crate::replay::{Meta, Origin, Replay};
use crate::script::budget::CALL;
use crate::script::with_replay_limits;

fn problem_of(level: &str) -> Problem {
    Referee::start(Arc::new(bundle(level, &[])), 7).err().unwrap().remove(0)
}

#[test]
fn an_error_shows_the_calls_down_to_the_hook() {
    let level = "local function inner() error('no') end
        local function outer() inner() end
        return { on_start = function()
          outer()
        end }";
    let calls = ["in `inner`, at lake.lua:1", "in `outer`, at lake.lua:2", "in `on_start`, at lake.lua:4"];
    assert_eq!(problem_of(level).stack_lines(), calls);
    assert_has(&problem_of(level).to_string(), calls[1]);
    assert_eq!(problem_of("error('no')").stack_lines(), [""; 0]);
}

#[test]
fn the_hook_is_named_after_a_tail_call_and_under_deep_recursion() {
    for body in ["error('no')", "return 1 + f()"] {
        let problem = problem_of(&format!(
            "function f() {body} end\nreturn {{ on_start = function() return f() end }}"
        ));
        assert_eq!(problem.stack_lines().last().unwrap(), "in `on_start`, which starts at lake.lua:2");
        assert!(problem.stack_lines().len() < 20);
    }
}

fn recorded_with_room(level: &str) -> Replay {
    Replay::of(&with_replay_limits(|| start(level)), &Meta::now(Origin::Played))
}

#[test]
fn a_replay_verifies_with_twice_the_live_instructions_and_memory() {
    for code in [
        format!("for _ = 1, {} do end", 2 * CALL),
        "local kept = {}; for i = 1, 64 * 16 do kept[i] = ('x'):rep(256):rep(256) end".into(),
    ] {
        assert_has(&refusal(&on_start(&code)), "past the limit");
        assert!(recorded_with_room(&on_start(&code)).verify().is_ok());
    }
}

#[test]
fn a_machine_that_is_too_slow_could_not_check_a_replay() {
    let verified_with = |code: &str| {
        let text = recorded_with_room(&on_start("--")).to_ron().replace("--", code);
        Replay::parse(&text).unwrap().verify().err().unwrap()
    };
    let slow =
        verified_with("local a, b = ('x'):rep(1e3):rep(4e3), ('x'):rep(1e3):rep(4e3); while a == b do end");
    assert!(slow.could_not_check() && slow.message.starts_with("could not check"), "{slow}");
    assert!(!verified_with("error('no')").could_not_check());
}

#[test]
fn running_out_of_memory_cannot_be_caught() {
    for code in ["pcall(string.rep, ('x'):rep(1e3), 1e5)", "pcall(error, 'not enough memory', 0)"] {
        assert_has(&refusal(&on_start(code)), "limit of 32 MiB");
    }
}
