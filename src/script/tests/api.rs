use super::*;
use crate::model::{Action, Allowance, Finish, Millis, Outcome, Reason, Status};
use crate::text::Language;

fn gomoku(keys: &str) -> Referee {
    start(&format!("return {{ game = 'gomoku', {keys} }}"))
}

#[test]
fn the_board_can_be_read() {
    start(&on_start(
        "local rows, cols = game:size(); assert(rows == 2 and cols == 3)
         assert(game:get(2, 1) == 2 and game:get(1, 3) == -1 and game:get(2, 3) == 0)
         assert(game:get(0, 1) == nil and game:get(-5, 1e9) == nil and game:tile(2, 3) == nil)
         assert(game:count() == 4 and game:count(2) == 2 and game:tiles(2)[2].col == 2)
         local beside = game:neighbours { row = 1, col = 2 }
         assert(#beside == 2 and beside[1].col == 1 and beside[2].row == 2)
         assert(game:find(beside[2].id).kind == 2 and game:find(99) == nil)
         assert(#game:empty_cells() == 1 and game:has_move() and game:legal_moves()[2][1].row == 2)
         assert(game:to_move() == nil and game:status() == 'playing' and game:gravity() == 'none')",
    ));
}

#[test]
fn the_board_can_be_changed() {
    let game = start(&on_start(
        "local id = game:tile(1, 1).id
         game:set_badge(1, 1, 7); game:move(1, 1, 2, 3); game:swap({ row = 2, col = 3 }, 2, 1); game:swap(2, 1, 2, 1)
         assert(game:find(id).col == 1 and game:find(id).badge == '7')
         game:remove(1, 3); assert(game:set(1, 3, 9).kind == 9); game:set(2, 2, -1)
         game:set_gravity('left'); game:settle()",
    ));
    assert_eq!(game.state().board.codes(), [[1, 9, 0], [1, -1, 2]]);
}

#[test]
fn a_lock_stops_a_match_and_a_cover_does_not() {
    let mut game = start(&on_start("game:set_lock(1, 1, 'ice'); game:set_cover(2, 1, 'back')"));
    assert_eq!(game.legal_actions(), [pair(2, 1, 2, 2)]);
    act(&mut game, pair(2, 1, 2, 2));
    assert!(game.state().stuck);
}

#[test]
fn misuse_names_the_method_and_the_cause() {
    for (code, words) in [
        ("game:set(3, 1, 1)", "`game:set` was given row 3, column 1, which is off the 2×3 board"),
        ("game:set_lock(2, 3, 'ice')", "needs a tile, and row 2, column 3 has none"),
        ("game:add_score('ten')", "`game:add_score` needs a number, not \"ten\""),
        ("game:add_time(0/0)", "needs a number of seconds, not nan"),
        ("game:get(1.5, 1)", "needs a place"),
        ("game:set_gravity('dwon')", "did you mean `down`?"),
        ("game:random(2, 1)", "nothing to pick from 2 to 1"),
        ("game:message({ 'a' })", "needs a string"),
    ] {
        assert_has(&refusal(&on_start(code)), words);
    }
}

#[test]
fn numbers_saturate_and_what_is_unlimited_stays_so() {
    let game = start(&on_start(
        "game:add_score(math.maxinteger); game:add_score(1e300)
         game:add_time(5); game:add_moves(5); game:add_allowance('hints', 1)
         assert(not game:time_left() and not game:move_limit() and not game:allowance('hints') and not game:target())
         game:set_time_left(1.5); assert(game:time_left() == 1.5); game:add_time(math.huge)
         game:set_allowance('undos', 2); game:add_allowance('undos', -5)
         game:set_move_limit(2); game:add_moves(1)",
    ));
    let state = game.state();
    assert_eq!((state.score, state.time_limit, state.move_limit), (i64::MAX, Some(Millis::LIMIT), Some(3)));
    assert_eq!(state.allowances.left(Allowance::Undo), Some(0));
}

#[test]
fn a_penalty_that_empties_the_clock_loses_even_in_the_first_instant() {
    for body in ["game:set_time_left(0)", "game:set_time_left(5); game:add_time(-10)"] {
        assert_eq!(start(&on_start(body)).state().status().name(), "lost", "{body}");
    }
}

#[test]
fn goals_counters_and_messages_are_shown_in_each_language() {
    let game = start(&on_start(
        "game:set_goal { en = 'Thaw', zh = '解冻' }; game:message('Go')
         game:set_counter('A', 1); game:set_counter('B', 2.0); game:set_counter('C', 'x')
         game:set_counter('A', 2.5); game:set_counter('C', nil)",
    ));
    let hud = &game.state().hud;
    let counters: Vec<_> =
        hud.counters.iter().map(|(label, value)| (label.english(), value.english())).collect();
    assert_eq!(counters, [("A", "2.5"), ("B", "2")]);
    assert_eq!(hud.goal.as_ref().unwrap().get(Language::Chinese), "解冻");
    assert_eq!(hud.message, Some(("Go".into(), Millis(0))));
}

#[test]
fn the_hooks_of_a_match_come_in_order_round_gravity() {
    let mut game = start(
        "local kept
         return { layout = '2 2\\n1 1', gravity = 'down',
           on_start = function(game) kept = game end,
           score_match = function(game, match) assert(game:count() == 4); return match.points / 3 end,
           on_match = function(_, match)
             assert(match.kind == 1 and match.turns == 0 and match.steps == 1 and match.points == 33)
             assert(match.from.col == 1 and match.to.col == 2 and #match.path == 2)
             assert(kept:get(2, 1) == 0 and kept:moves() == 1 and kept:score() == 33)
           end,
           on_settle = function(game) assert(game:get(2, 1) == 2); game:set_target(1) end,
           on_win = function(game) game:add_score(1000) end }",
    );
    act(&mut game, pair(2, 1, 2, 2));
    assert_eq!((game.state().status(), game.state().score), (Status::Won, 1033));
}

#[test]
fn a_question_can_forbid_in_each_way() {
    let asking =
        |answer: &str| format!("return {{ {SMALL},\ncan_match = function(game) return {answer} end }}");
    for answer in ["'Not yet'", "false, 'Not yet'", "{ en = 'Not yet', zh = '还不行' }"] {
        assert_eq!(stop(&mut start(&asking(answer)), pair(1, 1, 1, 2)), "Not yet");
    }
    for (answer, allowed) in [("", 2), ("true", 2), ("true, 'unused'", 2), ("false", 0)] {
        assert_eq!(start(&asking(answer)).legal_actions().len(), allowed);
    }
    assert_has(
        &refusal(&asking("0")),
        "lake.lua:2: `can_match` must return true, false or a sentence, not 0",
    );
    for change in ["game:add_score(1)", "game:random(1, 2)", "math.random()", "game:remove(1, 1)"] {
        assert_has(&refusal(&asking(change)), "cannot be used in `can_match`");
    }
}

#[test]
fn a_failed_hook_changes_nothing() {
    let mut game =
        start(&format!("return {{ {SMALL}, on_match = function(game) game:add_score(5); x() end }}"));
    let before = game.state().clone();
    assert_has(&stop(&mut game, pair(1, 1, 1, 2)), "lake.lua:1: ");
    assert_eq!(game.state(), &before);
}

#[test]
fn the_first_ending_stands() {
    let outcome = |code| start(&on_start(code)).state().outcome.clone().unwrap();
    assert_eq!(
        outcome("game:lose('Thin ice'); game:win()"),
        Outcome::alone(Finish::Lost, Reason::Script(Some("Thin ice".into())))
    );
    assert_eq!(outcome("game:win()"), Outcome::alone(Finish::Won, Reason::Script(None)));
    assert_eq!(outcome("game:draw()"), Outcome::alone(Finish::Drawn, Reason::Script(None)));
}

#[test]
fn in_gomoku_an_ending_is_the_movers_unless_it_names_a_side() {
    use crate::model::Side::{Black, White};
    for (code, winner) in [("win()", Black), ("lose('Out')", White), ("win('white', 'Gift')", White)] {
        let mut game = gomoku(&format!(
            "on_place = function(game, move) assert(move.side == game:to_move() and move.col == 3); game:{code} end"
        ));
        act(&mut game, Action::Place(Cell::new(2, 3)));
        assert_eq!(game.state().winning_side(), Some(winner), "{code}");
    }
}

#[test]
fn in_gomoku_time_goes_to_the_mover_alone() {
    for (seconds, left) in [(5, 15_000), (-4, 6_000)] {
        let hook =
            format!("function(game, move) if move.side == 'black' then game:add_time({seconds}) end end");
        let mut game = gomoku(&format!("time_limit = 10, on_place = {hook}"));
        act(&mut game, Action::Place(Cell::new(1, 1)));
        assert_eq!(game.state().deadline(), Some(Millis(10_000)));
        act(&mut game, Action::Place(Cell::new(1, 2)));
        assert_eq!(game.state().deadline(), Some(Millis(left)));
    }
}

#[test]
fn undo_turns_back_a_scripts_variables_and_draws() {
    let hook = "function(game) count = count + 1; game:set_score(count * 1e6 + math.random(1e5)) end";
    let mut game = start(&format!("local count = 0; return {{ {SMALL}, on_match = {hook} }}"));
    act(&mut game, pair(1, 1, 1, 2));
    let first = game.state().score;
    act(&mut game, Action::Undo);
    act(&mut game, pair(2, 1, 2, 2));
    assert_eq!((game.state().score, first / 1_000_000), (first, 1));
}
