//! Boards of any shape, and zones.

use super::*;
use crate::model::{Player, SeenBy};

/// A game with these keys that runs `code` as it starts. There, `show` writes cells as text.
fn level(keys: &str, code: &str) -> String {
    format!(
        "local function show(cells) local all = {{}} for i, c in ipairs(cells) do all[i] = c.row .. ',' .. c.col end return table.concat(all, ' ') end
         return {{ api = 3, game = 'board', moves = function() return {{ {{ direction = 'up' }} }} end, play = function() end,
           {keys},
           on_start = function(game) {code}
         end }}"
    )
}

#[track_caller]
fn assert_gives(keys: &str, cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        let game = start(&level(keys, &format!("game:set_goal('=' .. tostring(({expression})))")));
        assert_eq!(&game.state().hud.goal.as_ref().unwrap().english()[1..], *expected, "{expression}");
    }
}

#[track_caller]
fn codes_after(keys: &str, code: &str) -> Vec<Vec<i8>> {
    let game = start(&level(keys, code));
    replayed(&game);
    game.state().board.codes()
}

#[test]
fn the_methods_follow_hexagons_and_leave_out_absent_cells() {
    let keys = "grid = 'hex', layout = { '_ 1 1', '1 1 .', '1 2 1' }";
    assert_gives(
        keys,
        &[
            ("show(game:adjacent(2, 2))", "1,2 1,3 2,1 2,3 3,1 3,2"),
            ("show(game:around(2, 1))", "1,2 2,2 3,1"),
            ("show(game:group(1, 3))", "1,3 1,2 2,2 2,1 3,1"),
            ("game:longest_line(2, 2)", "3"),
            ("game:longest_line(3, 3)", "1"),
            ("show(game:runs(3))", "1,3 2,2 3,1"),
            ("game:get(1, 1) or game:grid()[1][1] or game:step(2, 1, 'up')", "nil"),
            ("show(game:empty_cells())", "2,3"),
            ("show(game:flanking_cells(2))", ""),
            ("#game:cells() .. ' ' .. #game:directions()", "8 6"),
            ("game:distance({ 1, 3 }, { 3, 1 })", "2"),
            ("game:joins({ 2, 2 }, 'top', 'bottom')", "true"),
            ("game:joins({ 3, 3 }, 'top', 'bottom')", "false"),
            ("show(game:jumps(2, 1))", "2,3"),
        ],
    );
    assert_eq!(codes_after(keys, "")[0], [-3, 1, 1]);
    assert_has(&refusal(&level(keys, "game:set(1, 1, 1)")), "where the board has no cell");
}

#[test]
fn a_box_has_its_edges_for_neighbours() {
    assert_gives(
        "grid = 'edges', rows = 1, cols = 2",
        &[
            ("show(game:cells('boxes'))", "2,2 2,4"),
            ("#game:empty_cells('edges')", "7"),
            ("show(game:adjacent(2, 2))", "1,2 2,1 2,3 3,2"),
            ("show(game:adjacent(2, 3))", "2,2 2,4"),
        ],
    );
}

#[test]
fn lines_decide_which_cells_are_neighbours() {
    let ring = "points = { { 1, 1 }, { 1, 3 }, { 2.5, 3.5 }, { 4, 2 }, { 2.5, 0.5 } }, lines = 'loops'";
    let filled =
        |answer: &str| format!("game:set(1, 1, 1) and game:set(1, 5, 1) and game:set(1, 2, 1) and {answer}");
    assert_gives(
        ring,
        &[
            ("show(game:adjacent(1, 1))", "1,2 1,5"),
            ("game:distance({ 1, 1 }, { 1, 4 })", "2"),
            (&filled("game:longest_line(1, 5) .. game:longest_line(1, 1)"), "33"),
            ("game:set(1, 1, 1) and show(game:jumps(1, 2))", "1,5"),
            ("show(game:lines()[1])", "1,1 1,2 1,3 1,4 1,5 1,1"),
        ],
    );
    let mill = "layout = { '1_1_1', '_____', '1___.' }, lines = { { 1, 3, 5 }, { { 1, 1 }, { 3, 1 } } }";
    assert_gives(
        mill,
        &[("show(game:runs(3))", "1,1 1,3 1,5"), ("game:distance({ 1, 1 }, { 3, 5 })", "nil")],
    );
}

#[test]
fn a_tile_is_free_when_nothing_overlaps_it_from_above() {
    let layers = "layers = { { '1111', '1111' }, '2', { layout = '3', shift = { 0, 2.5 }, height = 1 } }";
    assert_gives(layers, &[("show(game:free_tiles())", "1,1 1,4 2,1 2,4 3,1 4,1")]);
    assert_gives(
        &format!("{layers}, free = 'side'"),
        &[
            ("show(game:free_tiles())", "1,1 2,1 3,1 4,1"),
            ("game:remove(4, 1) or game:is_free(2, 4)", "true"),
            ("game:step(2, 1, 'down')", "nil"),
            ("#game:clearing_order(2)", "5"),
        ],
    );
    assert_gives("layers = { '1', '1' }", &[("game:clearing_order(2)", "nil")]);
}

#[test]
fn pieces_pile_up_on_a_place_and_sink_into_gaps() {
    let keys = "layout = '1 2 3 .', stack = 2";
    let piled = "game:move({ 1, 2 }, { 1, 1 })";
    assert_eq!(codes_after(keys, piled), [[1, 0, 3, 0], [2, 0, 0, 0]]);
    assert_eq!(codes_after(keys, &format!("{piled} game:move(1, 1, 1, 4)")), [[2, 0, 3, 1], [0; 4]]);
    assert_gives(
        keys,
        &[
            (&format!("{piled} or show(game:pile(2, 1)) .. '/' .. game:pile(2, 1).row"), "1,1 2,1/1"),
            (&format!("{piled} or show(game:tiles()) .. '/' .. game:count(2)"), "1,1 1,3 2,1/1"),
            (&format!("{piled} or game:remove(1, 1) or show(game:empty_cells())"), "1,2 1,4"),
        ],
    );
    assert_has(&refusal(&level(keys, &format!("{piled} game:move(1, 3, 1, 1)"))), "full: `stack` is 2");
}

#[test]
fn each_player_has_a_copy_of_the_board() {
    assert_gives(
        "players = 2, boards = 'each', layout = { '1 .', '. .' }, regions = { port = { { 2, 2 } } }",
        &[
            ("show({ game:on_board(2, { 1, 2 }), game:on_board(1, { 4, 1 }) })", "3,2 2,1"),
            ("game:owner(3, 1) .. game:get(3, 1) .. game:size()", "212"),
            ("show(game:cells('port'))", "2,2 4,2"),
            ("#game:group(2, 2)", "3"),
        ],
    );
}

const CARDS: &str =
    "players = 2, layout = '. .', zones = { { id = 'deck', size = 5, shape = 'pile', seen_by = 'nobody' },
    { id = 'hand', size = 3, shape = 'fan', owner = 'each' }, { id = 'tray', size = 2 } }";

#[test]
fn cards_are_dealt_and_played_between_zones() {
    let dealt = "game:fill('deck', { 1, 2, 3, 4, 5 }) game:take('deck', 'hand', 2) game:take('deck', game:zone('hand', 2))";
    let after = |code: &str| codes_after(CARDS, &format!("{dealt} {code}"))[1..].to_vec();
    assert_eq!(after(""), [&[1, 2, 0, 0, 0][..], &[5, 4, 0], &[3, 0, 0], &[0, 0]]);
    assert_eq!(
        after("game:move(game:zone('hand')[1], game:zone('deck'))")[..2],
        [&[1, 2, 5, 0, 0][..], &[0, 4, 0]]
    );
    assert_eq!(after("game:remove(3, 1) game:close_up('hand')")[1], [4, 0, 0]);
    assert_eq!(after("game:sort('hand')")[1], [4, 5, 0]);
    assert_eq!(after("assert(game:take('deck', 'hand', 9) == 1)")[1], [5, 4, 2]);
    after("assert(game:top('deck').kind == 2 and game:zone_of(4, 1) == 'hand' and game:owner(4, 1) == 2)");

    let board = start(&level(CARDS, "")).state().board.clone();
    let hand = board.topology().zone_at(Cell::new(4, 3)).unwrap();
    assert_eq!((hand.owner, hand.seen_by), (Some(Player::SECOND), SeenBy::Owner));
}

#[test]
fn the_boards_own_methods_stay_out_of_zones() {
    let filled = |answer: &str| format!("game:fill('deck', 7, 3) or {answer}");
    assert_gives(
        CARDS,
        &[
            (&filled("#game:tiles() + game:count() + #game:runs(1) + game:count_pattern({ 7 })"), "0"),
            (&filled("#game:empty_cells() .. #game:cells() .. #game:grid() .. #game:lines('down')"), "2212"),
            (&filled("#game:ray(1, 1, 'down') .. #game:around(1, 1) .. #game:neighbours(2, 1)"), "010"),
            (&filled("game:pack('up')"), "false"),
        ],
    );
}

#[test]
fn a_shuffle_moves_the_kinds_and_leaves_the_ids() {
    let keys = "zones = { { id = 'deck', size = 20, shape = 'pile' } }";
    let game = start(&level(keys, "for kind = 1, 20 do game:fill('deck', kind) end game:shuffle('deck')"));
    let (ids, mut kinds): (Vec<_>, Vec<_>) =
        game.state().board.tiles().map(|(_, tile)| (tile.id, tile.kind)).unzip();
    assert!(ids.is_sorted() && !kinds.is_sorted());
    kinds.sort_unstable();
    assert_eq!((kinds, game.state().board.rows()), (Vec::from_iter(1..=20), 0));
    replayed(&game);
}

#[test]
fn a_malformed_board_or_zone_is_refused_at_its_line() {
    let long_row = format!("'{}'", "1".repeat(48));
    for (keys, line, words) in [
        ("grid = 'hexagon'", 3, "must be one of square, hex, edges"),
        ("layout = '_ _'", 3, "has no cell at all"),
        ("grid = 'edges', layout = '. .'", 3, "odd number"),
        ("grid = 'edges', rows = 24", 3, "from 1 to 23"),
        ("layers = { '1 1',\n'1 q' }", 4, "in layer 2, row 1 of `layers` has `q`"),
        ("layers = { '11', { layout = '1', height = 1 } }", 3, "layers 1 and 2 that overlap"),
        (&format!("layers = {{ {} }}", [&*long_row; 13].join(",")), 3, "limit of 600 cells"),
        ("layers = { '1' }, rows = 2", 3, "cannot be used with `layers`"),
        ("points = { { 1, 1 }, { 1 } }", 3, "for point 2 of row 1"),
        ("points = { { 1, 1 }, { 1, 1 } }", 3, "on one spot"),
        ("points = { { 1, 1 } }, lines = { { 1, 2 } }", 3, "row 1, column 2 in line 1"),
        ("regions = { goal = { { 9, 9 } } }", 3, "in `goal`"),
        ("region_colours = { tpo = '#ffffff' }", 3, "no region `tpo`"),
        ("stack = 17", 3, "from 1 to 16"),
        ("rows = 20, cols = 20, stack = 2", 3, "limit of 250 cells"),
        ("players = 2, facing = { 0, 45 }", 3, "steps of 90 degrees"),
        ("board_picture = 'none.svg'", 3, "none.svg"),
        ("board_margin = 1", 3, "needs a `board_picture`"),
        (
            "zones = { { id = \"a\", size = 1 },\n{ id = \"b\", size = 251 } }",
            4,
            "in zone 2, `size` is from 1",
        ),
        ("zones = { { id = 'a', size = 1, shape = 'pil' } }", 3, "did you mean `pile`?"),
        ("zones = { { id = 'a', size = 1, owner = 2 } }", 3, "a player from 1 to 1"),
        ("zones = { { id = 'a', size = 1, seen_by = 'owner' } }", 3, "needs an `owner`"),
        ("zones = { { id = 'a', size = 1 }, { id = 'a', size = 1 } }", 3, "the same `id`"),
    ] {
        let problem = refusal(&level(keys, ""));
        assert_has(&problem, &format!("lake.lua:{line}"));
        assert_has(&problem, words);
    }
    for (code, words) in [
        ("game:zone('hnad')", "did you mean `hand`?"),
        ("game:zone('hand', 3)", "belongs to player 3"),
        ("game:fill('tray', 1, 3)", "the zone `tray` full"),
        ("game:cells('goal')", "no region `goal`"),
    ] {
        assert_has(&refusal(&level(CARDS, code)), words);
    }
}

#[test]
fn a_script_of_api_2_sees_none_of_this() {
    let old = |keys: &str, code: &str| level(keys, code).replace("api = 3", "api = 2");
    assert_has(&refusal(&old("grid = 'hex'", "")), "add `api = 3`");
    assert_has(&refusal(&old("layout = '_ .'", "")), "To leave a cell out");
    start(&old("layout = '_ .', legend = { _ = 2 }", "assert(game.zone == nil and game:count(2, 'x') == 1)"));
}
