//! A method does the same whether it is called directly or in the ordinary way.

use super::*;
use crate::rules::{Call, Hooks, ON_START};

/// What the calls print, what they cost and the board that they leave. `more` goes after the arguments.
fn outcome(calls: &[(&str, &str)], more: &str) -> (Vec<String>, Vec<u64>, crate::model::Board) {
    let (mut shown, mut costs) = (Vec::new(), Vec::new());
    let mut board = None;
    for (method, arguments) in calls {
        let level = format!(
            "local function show(value)
               if type(value) ~= 'table' then return tostring(value) end
               local parts = {{}} for key, item in pairs(value) do parts[#parts + 1] = key .. '=' .. show(item) end
               return '{{' .. table.concat(parts, ' ') .. '}}'
             end
             return {{ api = 2, game = 'board', players = 2, layout = '1 2 1\\n. 2 #', moves = print, play = print,
               on_start = function(game)
                 game:set_lock(1, 1, 'ice')
                 game:set_goal(show({{ pcall(game.{method}, game, table.unpack({{ {arguments} }}, 1, {more})) }}))
               end }}"
        );
        let mut loaded = crate::script::load(&bundle(&level, &[]), 7).unwrap();
        let (mut state, before) = (loaded.level.start.clone(), loaded.hooks.spent());
        state.board = board.unwrap_or(state.board);
        loaded.hooks.notify(&Call::bare(ON_START), &mut state).unwrap();
        shown.push(state.hud.goal.as_ref().unwrap().english().to_owned());
        costs.push(loaded.hooks.spent() - before);
        board = Some(state.board);
    }
    (shown, costs, board.unwrap())
}

#[test]
fn a_direct_call_gives_the_same_answer_at_the_same_cost() {
    let calls = [
        ("tile", "{ 1, 1 }"),
        ("step", "1, 1, 'Down'"),
        ("step", "{ 1, 1 }, { 1, 1 }"),
        ("set_kind", "2, 1, 3"),
        ("step", "1, 1, 'dawn'"),
        ("get", "{ row = 1, col = 2 }"),
        ("get", "300, 1.0"),
        ("tiles", ""),
        ("tiles", "2"),
        ("count", "0"),
        ("count", "{ 1, 1 }"),
        ("neighbours", "1, 2"),
        ("empty_cells", ""),
        ("around", "9, 9"),
        ("group", "1, 2"),
        ("runs", "2"),
        ("longest_line", "1, 2"),
        ("flanked", "1, 1"),
        ("flanking_cells", "1"),
        ("opponent", ""),
        ("ray", "2, 1, { -1, 1 }"),
        ("step", "2, 1, { 0, 1, 2 }"),
        ("step", "2, 1, { row = 0, col = 1 }"),
        ("size", ""),
        ("add_score", "3"),
        ("score", ""),
        ("random", "2, 1"),
        ("set", "2, 1, 100"),
        ("set", "2, 1, 5"),
        ("swap", "2, 1, 1, 3"),
        ("move", "{ 2, 1 }, { 2, 2 }"),
        ("remove", "1, 2"),
    ];
    // A call with a fifth argument is never direct. Unpacking one more value costs one instruction.
    let ((shown, costs, board), ordinary) = (outcome(&calls, "4"), outcome(&calls, "5"));
    assert_eq!(shown[0], "{1=true 2={col=1 id=1 kind=1 lock=ice row=1}}");
    assert_eq!(shown[1..3], ["{1=true 2={col=1 row=2}}", "{1=true 2={col=2 row=2}}"]);
    assert_has(&shown[3], "`game:set_kind` needs a tile, and row 2, column 1 has none");
    assert_has(&shown[4], "did you mean `down`?");
    assert_eq!(board.codes(), [[1, 0, 5], [0, 1, -1]]);
    assert_eq!((shown, costs.iter().map(|cost| cost + 1).collect(), board), ordinary);
}
