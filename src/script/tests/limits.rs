//! Each limit from both sides.

use super::*;
use crate::script::budget::{CALL, MOVE_INCOME, RESERVE, SECOND_INCOME};

#[track_caller]
fn holds(level: impl Fn(u64) -> String, within: u64, past: u64, words: &str) {
    start(&level(within));
    assert_has(&refusal(&level(past)), words);
}

/// An empty loop takes one instruction each time round.
fn spin(instructions: u64) -> String {
    format!("for _ = 1, {instructions} do end")
}

#[test]
fn source_size() {
    let level = |bytes| format!("return {{}} --{}", "x".repeat(bytes as usize - 12));
    holds(level, 1 << 20, (1 << 20) + 1, "limit of 1 MiB");
}

#[test]
fn memory() {
    let level = |mib| {
        format!(
            "local kept = {{}}; for i = 1, {mib} * 16 do kept[i] = ('x'):rep(256):rep(256) end; return {{}}"
        )
    };
    holds(level, 31, 33, "limit of 32 MiB");
}

#[test]
fn instructions_for_a_call() {
    holds(|count| on_start(&spin(count)), CALL - 1000, CALL + 1000, "instructions for one call");
}

#[test]
fn instructions_for_a_game() {
    let each = RESERVE / 10 + SECOND_INCOME;
    let mut game = start(&format!("return {{ on_second = function() {} end }}", spin(each)));
    wait(&mut game, 9).unwrap();
    assert_has(&wait(&mut game, 1).unwrap_err().to_string(), "instructions for a whole game");
}

#[test]
fn slow_instructions() {
    let compare =
        "local a, b = ('x'):rep(1e3):rep(4e3), ('x'):rep(1e3):rep(4e3); for _ = 1, N do assert(a == b) end";
    holds(|count| on_start(&compare.replace('N', &count.to_string())), 20, 1_000_000, "limit of time");
}

#[test]
fn a_frugal_script_runs_for_a_whole_day() {
    let hook = "function(game) game:add_score(game:count()); game:set_counter('Time', game:time()) end";
    let mut game = start(&format!("return {{ on_second = {hook} }}"));
    game.advance(Millis::LIMIT).unwrap();
    assert_eq!(game.state().score, 50 * 86_400);
}

#[test]
fn the_largest_board_can_be_asked_about_and_listed_at_every_move() {
    const { assert!(48 * 48 * 100 < MOVE_INCOME) };
    let mut game = start(
        "return { rows = 48, cols = 48, tiles = 36,
           can_match = function(game, match) return game:tile(match.from).badge == nil end,
           on_match = function(game) for _, tile in ipairs(game:tiles()) do assert(tile.kind > 0) end end }",
    );
    for _ in 0..20 {
        let action = game.legal_actions()[0];
        act(&mut game, action);
    }
    assert_eq!(game.state().score, 2000);
}

#[test]
fn texts_marks_counters_and_kinds() {
    let languages = "local t = {}; for i = 1, N do t['l' .. i] = 'x' end; game:message(t)";
    for (code, limit) in [
        ("game:message(('连'):rep(N))", 500),
        (languages, 16),
        ("game:set_badge(1, 1, ('连'):rep(N))", 24),
        ("for i = 1, N do game:set_counter(i, i) end", 8),
        ("game:set(1, 1, N)", 99),
    ] {
        holds(
            |n| on_start(&code.replace('N', &n.to_string())),
            limit,
            limit + 1,
            &format!("limit of {limit}"),
        );
    }
    holds(|n| format!("return {{ name = ('x'):rep({n}) }}"), 500, 501, "limit of 500");
    holds(
        |n| format!("return {{ game = 'gomoku', on_start = function(game) game:set(1, 1, {n}) end }}"),
        2,
        3,
        "limit of 2",
    );
}

#[test]
fn the_returned_table() {
    let seeds = |n| format!("local t = {{}}; for i = 2, {n} do t[i - 1] = i end; return {{ seeds = t }}");
    holds(seeds, 100_000, 100_001, "limit of 100000 entries");
    let layout = |n| format!("return {{ layout = '11' .. (' '):rep({n} - #'layout11') }}");
    holds(layout, 2 << 20, (2 << 20) + 1, "2 MiB of text");
    let keys = |n: usize| {
        try_start(bundle(&format!("local t = {{}}; for i = 1, {n} do t['k' .. i] = 1 end; return t"), &[]))
    };
    assert_eq!(keys(200).err().unwrap().len(), 200);
    assert_eq!(keys(201).err().unwrap(), ["lake.lua: the script's table is past the limit of 200 keys"]);
}

#[test]
fn modifiers() {
    let with = |count| try_start(bundle("return {}", &vec!["return { modifier = 'm' }"; count]));
    assert!(with(32).is_ok());
    assert_has(&with(33).err().unwrap()[0], "limit of 32 modifiers");
}
