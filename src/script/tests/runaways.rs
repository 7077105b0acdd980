//! Each of these would run for minutes or for ever. `benches/scripts.rs` times how soon they stop.

use super::*;

/// The list is taken in parts, to keep each test short. Every other one runs in a hook, and each
/// runs under both APIs.
fn each_is_stopped(part: usize) {
    let runaways = include_str!("../../../tests/data/runaways.txt").lines().skip(part).step_by(4);
    for (index, code) in runaways.enumerate() {
        for api in 1..=2 {
            let hook = format!("return {{ api = {api}, on_start = function() {code} end }}");
            let problem =
                refusal(&if index % 2 == 0 { hook } else { format!("{code} return {{ api = {api} }}") });
            let limited =
                ["past the limit", "memory is collected"].iter().any(|words| problem.contains(words));
            assert!(problem.starts_with("lake.lua") && limited, "{code} gave {problem}");
        }
    }
}

#[test]
fn runaways_are_stopped_part_1() {
    each_is_stopped(0);
}

#[test]
fn runaways_are_stopped_part_2() {
    each_is_stopped(1);
}

#[test]
fn runaways_are_stopped_part_3() {
    each_is_stopped(2);
}

#[test]
fn runaways_are_stopped_part_4() {
    each_is_stopped(3);
}

#[test]
fn a_loop_is_reported_at_its_line() {
    assert_has(
        &refusal("local n = 0\nwhile true do n = n + 1 end"),
        "lake.lua:2: the script ran past the limit",
    );
}

#[test]
fn methods_are_charged_for_their_work() {
    let level = "return { layout = ('1 2 '):rep(24):rep(48, '\\n'),
        on_start = function(game) for _ = 1, 2000 do game:tiles() end end }";
    assert_has(&refusal(level), "past the limit");
}

#[test]
fn source_that_is_slow_to_compile_is_refused() {
    assert_has(&refusal(&format!("if x then {} end", "elseif x then ".repeat(70_000))), "past the limit");
}

#[test]
fn a_table_that_holds_itself_is_only_a_faulty_key() {
    assert_has(&refusal("local t = {}; t.name = t; return t"), "`name` must be");
    assert_has(
        &refusal("local t = {}; for i = 1, 1e5 do t[i] = t end; return { stars = t }"),
        "past the limit",
    );
}
