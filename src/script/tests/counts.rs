//! Instruction counts decide whether an undo is allowed and when a game runs out of work. A change
//! to them changes what old scripts may do, and one past the room that `verify` leaves breaks replays.

use super::*;
use crate::rules::{Call, Hooks, ON_START};

/// What a hook with this code costs more than an empty one.
fn cost(api: u8, code: &str) -> u64 {
    let spent = |code: &str| {
        let level = format!("return {{ api = {api}, {SMALL}, on_start = function(game) {code} end }}");
        let mut loaded = crate::script::load(&bundle(&level, &[]), 7).unwrap();
        let before = loaded.hooks.spent();
        loaded.hooks.notify(&Call::bare(ON_START), &mut loaded.level.start).unwrap();
        loaded.hooks.spent() - before
    };
    spent(code) - spent("")
}

#[test]
fn the_costs_of_the_language_the_library_and_the_methods_are_pinned() {
    // Under API 1, and under API 2.
    let pinned = [
        ("for _ = 1, 1000 do end", [1004, 1004]),
        ("for _ in pairs { 1, 2, 3, 4 } do end", [299, 26]),
        ("for _ in pairs { a = 1, b = 2, c = 3 } do end", [251, 36]),
        ("for _ in next, { a = 1, b = 2, c = 3 } do end", [290, 50]),
        ("local t = { 1, 2, 3 } table.insert(t, 1, 0) table.remove(t, 1) table.concat(t)", [134, 32]),
        ("table.sort { 5, 3, 8, 1, 9, 2 }", [383, 64]),
        ("string.format('%d %s', 1, 'a') string.rep('a', 100)", [219, 184]),
        ("string.find('aaab', 'a*b') string.gsub('a b', '%w', '%0') string.sub('abc', 2)", [109, 106]),
        ("pcall(error) setmetatable({}, {}) tostring(1)", [670, 656]),
        ("coroutine.wrap(function() for _ = 1, 5 do end end)()", [156, 157]),
        ("math.random(6) math.sin(1) math.floor(1.5)", [52, 52]),
        ("game:get(1, 1) game:tiles() game:legal_moves() game:set_goal('a')", [757, 757]),
    ];
    assert_eq!(pinned.map(|(code, _)| (code, [cost(1, code), cost(2, code)])), pinned);
}
