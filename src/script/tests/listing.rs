//! Listing moves with `add`, and trying one with `game:try`.

use super::*;

/// A game for two whose `moves` is `code`, on its line 2.
fn listing(code: &str) -> String {
    format!(
        "return {{ api = 3, game = 'board', players = 2, layout = '1 . 2\\n. # 2', buttons = {{ {{ id = 'pass' }} }},
         moves = function(game, add) {code}
         end, play = function(game, move) end }}"
    )
}

fn listed(game: &Referee) -> Vec<String> {
    crate::games::scripted::ScriptedState::of(game.state())
        .listed_moves
        .iter()
        .map(Action::to_string)
        .collect()
}

#[test]
fn add_takes_cells_in_every_form_and_lists_of_them() {
    let cases: [(&str, &[&str]); 11] = [
        ("add(1, 2); add({ 2, 1 }); add({ row = 1, col = 2 })", &["place 1 2", "place 2 1"]),
        (
            "add(1, 1, 1, 2); add({ 1, 1 }, 2.0, 1); add(1, 3, { 1, 2 }, nil)",
            &["move 1 1 1 2", "move 1 1 2 1", "move 1 3 1 2"],
        ),
        (
            "add(1, 2, 7); add({ 1, 2 }, 'x'); add(1, 1, 1, 2, 'queen')",
            &["place 1 2 7", "place 1 2 x", "move 1 1 1 2 queen"],
        ),
        ("add('empty')", &["place 1 2", "place 2 1"]),
        ("add('empty', 5)", &["place 1 2 5", "place 2 1 5"]),
        ("add(game:tiles(2)); add({})", &["place 1 3", "place 2 3"]),
        ("add({ 1, 1 }, game:empty_cells())", &["move 1 1 1 2", "move 1 1 2 1"]),
        ("add(game:tiles(2), { { 1, 2 } }, 3)", &["move 1 3 1 2 3", "move 2 3 1 2 3"]),
        ("add { button = 'pass' }; add { { direction = 'up' } }", &["press pass", "go up"]),
        ("add(1, 2); return { { to = { 2, 1 } } }", &["place 1 2", "place 2 1"]),
        ("", &[]),
    ];
    for (code, expected) in cases {
        assert_eq!(listed(&start(&listing(code))), expected, "{code}");
    }
}

#[test]
fn flanking_stands_for_the_cells_where_the_player_to_move_would_flank() {
    let in_row = |code: &str| listed(&start(&listing(code).replace("1 . 2\\n. # 2", ". 1 2 . 2 2 1 .")));
    assert_eq!(in_row("add('flanking')"), ["place 1 4"]);
    assert_eq!(in_row("add('flanking', 'x')"), ["place 1 4 x"]);
}

#[test]
fn a_faulty_move_is_refused_at_the_line_that_adds_it() {
    for (code, cause) in [
        ("add(3, 1)", "`add` was given row 3, column 1, which is off the 2×3 board"),
        ("add()", "`add` needs a place"),
        (
            "add({ 1, 1 }, game:step(1, 1, 'up'))",
            "`add` was given nil where a second cell or a choice belongs",
        ),
        ("add(1, 2, 'two words')", "a choice is a whole number, or one word"),
        ("add(1, 1, 1, 2, 3, 4)", "was given more"),
        ("add { too = { 1, 2 } }", "did you mean `to`?"),
        ("local list = {}; list[1] = list; add(list)", "`add` needs a place"),
        ("while true do add(1, 2) end", "`add` is past the limit of 10000 moves"),
    ] {
        let problem = refusal(&listing(&format!("\n{code}")));
        assert_has(&problem, cause);
        assert_has(&problem, "lake.lua:3");
    }
    let kept = listing("kept = add; add(1, 2)").replace("move) end", "move) kept(2, 1) end");
    assert_has(
        &stop(&mut start(&kept), Action::Place(Cell::new(1, 2))),
        "can be used only while `moves` runs",
    );
}

#[test]
fn an_older_script_is_given_no_add() {
    let level = listing("return { { to = { 1, add == nil and 2 or 3 } } }").replace("api = 3", "api = 2");
    assert_eq!(listed(&start(&level)), ["place 1 2"]);
}

#[test]
fn a_modifier_that_wraps_moves_gets_a_list_however_the_level_makes_it() {
    let drop_the_first = "return { api = 2, modifier = 'fewer', setup = function(level)
        local moves = level.moves
        level.moves = function(...) local list = moves(...); table.remove(list, 1); return list end
      end }";
    let level = listing("add('empty'); add(1, 1, 1, 2, 'queen'); return { { button = 'pass' } }");
    let game = try_start(bundle(&level, &[drop_the_first])).unwrap();
    assert_eq!(listed(&game), ["place 2 1", "move 1 1 1 2 queen", "press pass"]);
    let game =
        try_start(bundle(&level, &[drop_the_first, &drop_the_first.replace("fewer", "least")])).unwrap();
    assert_eq!(listed(&game), ["move 1 1 1 2 queen", "press pass"]);
}

#[test]
fn what_a_try_changes_is_put_back_even_after_an_error() {
    let game = start(&listing(
        "local function take(game, row, col) game:remove(row, col); return game:count(2), game:position() end
         local before = game:position()
         local left, after = game:try(take, 1, 3)
         local inner = game:try(function() take(game, 1, 3); return game:try(take, 2, 3) + 10 * game:count(2) end)
         assert(not pcall(game.try, game, function() take(game, 1, 3); game:win(); error('no') end))
         assert(before == game:position() and before ~= after and not pcall(game.remove, game, 1, 1))
         add(1, 2, left); add(2, 1, inner)",
    ));
    assert_eq!(listed(&game), ["place 1 2 1", "place 2 1 10"]);
    assert!(!game.state().is_over() && game.state().board.codes() == [[1, 0, 2], [0, -1, 2]]);
}

#[test]
fn a_try_that_cannot_be_made_says_why() {
    for (code, cause) in [
        ("game:try(function()\ngame:remove(9, 9) end)", "lake.lua:3"),
        ("game:try(1)", "`game:try` needs a function, not 1"),
        ("game.try(print)", "with a colon"),
        (
            "local function again() game:try(again) end again()",
            "past the limit of 16 tries inside each other",
        ),
        ("coroutine.wrap(function() game:try(print) end)()", "cannot be used in a coroutine"),
        ("game:try(function() while true do end end)", "past the limit of 30000000 instructions"),
    ] {
        assert_has(&refusal(&listing(code)), cause);
    }
    assert_has(&refusal(&on_start("game:try(print)").replace("{ ", "{ api = 3, ")), "only in a board game");
}

#[test]
fn scripts_can_look_along_a_line_and_count_the_room_of_a_group() {
    let level = listing(
        "add(1, 2, table.concat({ game:look(1, 1, { 0, 1 }) }, '_'))
         add(1, 2, table.concat({ game:look({ 1, 1 }, 'down') }, '_') .. 'x')
         add(1, 2, table.concat({ game:liberties(2, 3) }, '-'))
         add(1, 2, game:influence(1))",
    );
    assert_eq!(listed(&start(&level)), ["place 1 2 1_2", "place 1 2 1x", "place 1 2 1-2", "place 1 2 1"]);
    assert_has(&refusal(&listing("game:look(1, 1, { 0, 0 })")), "needs a direction");
}

#[test]
fn a_move_goes_from_each_tile_of_a_zone_and_to_a_zone_as_a_whole() {
    let with_cards = |count: u8, code: &str| {
        let keys = format!(
            "zones = {{ {{ id = 'hand', size = 3 }} }}, on_start = function(game) game:fill('hand', 5, {count}) end, play"
        );
        listed(&start(&listing(&format!("local hand = game:zone('hand'); {code}")).replacen(
            "play =",
            &format!("{keys} ="),
            1,
        )))
    };
    assert_eq!(with_cards(2, "add(hand, { 1, 2 })"), ["move 3 1 1 2", "move 3 2 1 2"]);
    assert_eq!(with_cards(2, "add(hand); add({ 1, 1 }, hand)"), ["place 3 1", "move 1 1 3 1"]);
    assert_eq!(
        with_cards(1, "game:try(function() game:remove(hand); add(game:zone('hand'), { 1, 2 }) end)"),
        [""; 0]
    );
}
