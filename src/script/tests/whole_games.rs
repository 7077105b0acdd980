//! Turns, `game.vars`, moves and their faults in a whole game.

use std::sync::Arc;

use crate::content::Script;
use crate::games::scripted::ScriptedState;
use crate::model::{Action, Allowance, Cell, Event, Millis, Refusal, Seat, Side, Status};
use crate::problem::Problem;
use crate::referee::fixtures::{place, start};
use crate::referee::{Referee, Stop};

const EMPTY_CELLS: &str =
    "local list = {}; for i, cell in ipairs(game:empty_cells()) do list[i] = { to = cell } end; return list";
const PUT: &str = "game:set(move.to, game:player())";

/// `moves` is on line 2, with its body on line 3. `play` is on line 5, with its body on line 6.
fn source(keys: &str, moves: &str, play: &str) -> String {
    format!(
        "return {{ api = 2, game = 'board', {keys},\nmoves = function(game)\n{moves}\nend,\nplay = function(game, move)\n{play}\nend }}"
    )
}

fn act(game: &mut Referee, action: Action) -> Vec<Event> {
    game.apply(game.state().now, action).unwrap_or_else(|stop| panic!("{action}: {stop}"))
}

/// Plays the first legal move until a script fails.
fn first_fault(source: &str) -> Problem {
    let mut game = match Referee::start(Arc::new(Script::inline("test", source).into()), 1) {
        Ok(game) => game,
        Err(mut problems) => return problems.remove(0),
    };
    loop {
        let action = *game.legal_actions().first().unwrap_or_else(|| panic!("no fault in {source}"));
        if let Err(Stop::Fault(problem)) = game.apply(Millis(0), action) {
            return problem;
        }
    }
}

fn goal(game: &Referee) -> &str {
    game.state().hud.goal.as_ref().unwrap().english()
}

#[test]
fn each_fault_has_its_line_and_its_cause() {
    let always = "return { { to = { 1, 1 } } }";
    for (moves, play, line, cause) in [
        ("return nil", PUT, 2, "must return a list of moves, not nil"),
        ("return { to = { 1, 1 } }", PUT, 2, "gaps or named fields"),
        ("return { { 1, 1 } }", PUT, 2, "move 1 has an entry with no name"),
        ("return { { too = { 1, 1 } } }", PUT, 2, "unknown field `too`"),
        (
            "return { { to = { 1, 1 } }, { to = { 9, 1 } } }",
            PUT,
            2,
            "move 2 has `to` at row 9, column 1, which is off",
        ),
        ("return { { to = { 1.5, 1 } } }", PUT, 2, "no cell"),
        ("return { { from = { 1, 1 } } }", PUT, 2, "has `from` and no `to`"),
        ("return { { direction = 'north' } }", PUT, 2, "not up, down, left or right"),
        ("return { { button = 'zap' } }", PUT, 2, "not in `buttons`"),
        (
            "local list = {}; for i = 1, 10001 do list[i] = { to = { 1, 1 } } end; return list",
            PUT,
            2,
            "limit of 10000",
        ),
        ("game:set(1, 1, 1); return {}", PUT, 3, "`game:set` cannot be used in `moves`"),
        ("game.vars.seen = true; return {}", PUT, 3, "`moves` changed `game.vars.seen`"),
        (always, "game.vars.f = print", 6, "`game.vars.f` is a function"),
        (always, "game.vars.a = { b = { 1, print } }", 6, "`game.vars.a.b[2]` is a function"),
        (always, "game.vars.me = game.vars", 6, "`game.vars.me` contains itself"),
        (always, "game.vars.t = setmetatable({}, {})", 6, "has a metatable"),
        (always, "game.vars[{}] = 1", 5, "as a key"),
        (always, "game.vars = 7", 5, "must stay a table"),
        (always, "game.vars.big = ('x'):rep(400000)", 6, "limit of 20000 entries"),
        (always, "game:again()", 5, "this turn never ends"),
        (always, "game:pass()", 6, "passes by itself"),
    ] {
        let problem = first_fault(&source("players = 2, rows = 2, cols = 2", moves, play));
        assert!(problem.message.contains(cause), "{cause}: {}", problem.message);
        assert_eq!((problem.line, problem.file.is_some()), (Some(line), true), "{cause}");
    }
    let passing =
        first_fault(&source("players = 2, on_stuck = function(game) game:pass() end", "return {}", ""));
    assert!(passing.message.contains("never ends") && passing.line == Some(1), "{passing:?}");
}

#[test]
fn faulty_keys_are_named() {
    assert!(
        first_fault("return { game = 'board', moves = print, play = print }")
            .message
            .contains("needs `api = 2`")
    );
    assert!(
        first_fault("return { api = 2, game = 'board', moves = print }").message.contains("function `play`")
    );
    for (keys, cause) in [
        ("players = 7", "`players` must be"),
        ("layout = 'X.'", "has `X`"),
        ("layout = 'X.', legend = { X = 100 }", "for `X`, a kind"),
        ("preview = 'q'", "of `preview`"),
        ("square_colours = 'green'", "#rrggbb"),
        ("opponent = 2", "needs `players = 2`"),
    ] {
        let problem = first_fault(&source(keys, EMPTY_CELLS, PUT));
        assert!(problem.message.contains(cause), "{cause}: {}", problem.message);
    }
}

#[test]
fn with_no_move_one_player_loses_and_two_draw() {
    for (players, status) in [(1, Status::Lost), (2, Status::Drawn)] {
        let mut game = start(&source(&format!("players = {players}, layout = '.#'"), EMPTY_CELLS, PUT), 1);
        assert_eq!(game.check(place(1, 2)), Err(Refusal::NotListed));
        act(&mut game, place(1, 1));
        assert_eq!(game.state().status(), status);
    }
}

#[test]
fn on_stuck_may_pass_or_change_the_board() {
    let only_black = format!("if game:player() == 2 then return {{}} end; {EMPTY_CELLS}");
    let keys = "players = 2, layout = '..', on_stuck = function(game)
        if game:player() == 2 then game:pass() else game:remove(1, 1) end end";
    let mut game = start(&source(keys, &only_black, PUT), 1);
    act(&mut game, place(1, 1));
    assert_eq!((game.state().side_to_move(), game.legal_actions()), (Side::Black, vec![place(1, 2)]));
    act(&mut game, place(1, 2));
    assert_eq!(game.legal_actions(), [place(1, 1)]);
}

#[test]
fn every_shape_of_move_reaches_play() {
    let moves =
        "return { { to = { 1, 2 } }, { to = { row = 1, col = 2.0 } }, { from = { 1, 1 }, to = { 1, 2 } },
        { direction = 'left' }, { button = 'b' }, { button = 'b', to = { 1, 1 } } }";
    let play =
        "game:set_goal(table.concat({ move.from and move.from.col or '-', move.to and move.to.col or '-',
        move.direction or '-', move.button or '-', #game:legal_moves() }, ' '))";
    let mut game = start(&source("layout = '..', buttons = { { id = 'b', uses = 2 } }", moves, play), 1);
    let mut seen = Vec::new();
    for action in game.legal_actions() {
        act(&mut game, action);
        seen.push(goal(&game).to_owned());
    }
    assert_eq!(seen, ["- 2 - - 5", "1 2 - - 5", "- - left - 5", "- - - b 5", "- 1 - b 5"]);
    assert_eq!(game.legal_actions().len(), 3, "the button is used up");
}

#[test]
fn undo_goes_back_to_a_copy_of_vars_and_calls_no_script() {
    let play = "calls = (calls or 0) + 1; game.vars.list = game.vars.list or {}; table.insert(game.vars.list, move.to.col)
        game:set_goal(table.concat(game.vars.list, ',') .. ' after ' .. calls)";
    let mut game = start(&source("layout = '...'", EMPTY_CELLS, play), 1);
    for action in [place(1, 1), place(1, 2), Action::Undo, place(1, 3)] {
        act(&mut game, action);
    }
    assert_eq!(goal(&game), "1,3 after 3");
}

#[test]
fn undos_in_a_row_cost_the_same_each_and_give_back_no_time() {
    let mut game =
        start(&source("players = 2, layout = '.', time_limit = 9000, undos = 500", EMPTY_CELLS, ""), 1);
    for number in 1..=300 {
        // Black thinks for one second, and White for two.
        game.apply(game.state().now + Millis(2000 - number % 2 * 1000), place(1, 1)).unwrap();
    }
    let mut costs = Vec::new();
    for _ in 0..300 {
        let before = game.work();
        act(&mut game, Action::Undo);
        costs.push(game.work() - before);
    }
    assert_eq!(costs[0], costs[299]);
    let left = [Seat::FIRST, Seat::SECOND].map(|seat| game.state().time_left(seat).unwrap().0 / 1000);
    assert_eq!((left, game.state().allowances.left(Allowance::Undo)), ([8850, 8700], Some(200)));
}

#[test]
fn show_marks_the_steps_of_a_move_and_set_kind_keeps_the_tile() {
    let play = "game:set(1, 1, 1); game:show(); game:pack('right'); game:show(); game:set_kind(1, 3, 2)";
    let mut game = start(&source("layout = '...'", EMPTY_CELLS, play), 1);
    let events = act(&mut game, place(1, 1));
    let [Event::Placed(_), Event::Step(first), Event::Step(second)] = &events[..] else {
        panic!("{events:?}")
    };
    assert_eq!(
        [first.codes(), second.codes(), game.state().board.codes()],
        [[[1, 0, 0]], [[0, 0, 1]], [[0, 0, 2]]]
    );
    assert_eq!(game.state().board.tile(Cell::new(1, 3)).unwrap().id, first.tile(Cell::new(1, 1)).unwrap().id);
}

#[test]
fn the_fast_paths_answer_as_the_ordinary_methods_do() {
    // Whole numbers that are floats take the ordinary way.
    let calls = "local seen = {}
        local function note(value)
          if type(value) ~= 'table' then seen[#seen + 1] = tostring(value) return end
          for key, inner in pairs(value) do note(key); note(inner) end
        end
        local one, two = 1 * ONE, 2 * ONE
        note(game:get(one, two)); note(game:get({ 300 * one, two })); note(game:count(two)); note(game:tiles(two))
        note(game:step(one, one, 'down')); note(game:step(one, one, 'up')); note(game:around({ one, one }))
        note(game:longest_line(one, two)); note(game:flanked(one, one)); note(game:flanked(one, one, one))
        note(game:flanking_cells(one)); note(game:set(two, two, one)); game:set_kind(one, two, one)
        game:move(one, one, two, one); game:remove({ row = one, col = 4 }); note(game:grid())
        game.vars.seen = table.concat(seen, ' ')";
    let after = |one: &str| {
        let mut game =
            start(&source("layout = { '1221', '2.#.', '....' }", EMPTY_CELLS, &calls.replace("ONE", one)), 1);
        act(&mut game, place(3, 3));
        (ScriptedState::of(game.state()).vars.clone(), game.state().board.clone())
    };
    assert!(after("1").0.size() > 200);
    assert_eq!(after("1"), after("1.0"));
}

#[test]
fn the_manuals_whole_examples_can_be_played() {
    let tutorial = include_str!("../../../docs/making/board-games.md");
    let blocks =
        |page: &'static str| page.split("```lua\n").skip(1).map(|block| block.split("```").next().unwrap());
    let mut steps = blocks(tutorial);
    let first = steps.next().unwrap().strip_suffix("}\n").unwrap();
    let finished = format!("{first}{}}}", String::from_iter(steps));
    let reference = blocks(include_str!("../../../docs/making/board-reference.md")).next().unwrap();
    for source in [&finished, reference, include_str!("../../cli/starts/game.lua")] {
        let mut game = start(source, 1);
        for number in 0..2000 {
            let legal = game.legal_actions();
            let Some(&action) = legal.get(crate::rules::Rng::for_search(number).below(legal.len())) else {
                break;
            };
            act(&mut game, action);
        }
        assert!(game.state().is_over(), "{source}");
    }
}

#[test]
fn a_beginners_slips_are_named() {
    let no_game = Script::inline("test", "return { api = 2, players = 2,\nmoves = print, play = print }");
    let problems = Referee::start(Arc::new(no_game.into()), 1).err().unwrap();
    let [problem] = &problems[..] else { panic!("{problems:?}") };
    assert_eq!((problem.line, problem.message.as_str()), (Some(2), "`moves` needs `game = \"board\"`"));

    let as_a_pair = first_fault(&source("rows = 2", EMPTY_CELLS, "game:set(move.to[1] + 1, 1, 1)"));
    assert!(as_a_pair.help.unwrap().contains("`.row` and `.col`"));
}

#[test]
fn faulty_names_for_the_sides_are_refused() {
    for (keys, cause) in [
        ("sides = { 'South', 'North' }", "a game with two players"),
        ("players = 2, sides = { 'South' }", "a list of two names"),
        ("players = 2, sides = { 'South', true }", "a name is a text"),
        ("players = 2, sides = { 'South', ('n'):rep(21) }", "limit of 20"),
    ] {
        let problem = first_fault(&source(keys, EMPTY_CELLS, PUT));
        assert!(problem.message.contains(cause), "{problem}");
    }
}
