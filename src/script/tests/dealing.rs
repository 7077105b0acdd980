//! New deals, `alike` and gravities with passes: every board must still be one that can be cleared.

use super::*;
use crate::model::{Board, Status};
use crate::rules::Gravity;

fn size(game: &Referee) -> (u8, u8) {
    (game.state().board.rows(), game.state().board.cols())
}

fn clear_small(game: &mut Referee) {
    act(game, pair(1, 1, 1, 2));
    act(game, pair(2, 1, 2, 2));
}

const SECOND_BOARD: &str = "on_clear = function(game) if game:size() == 2 then game:deal({ rows = 4, tiles = { 8, 9 }, gravity = 'up' }) end end";

#[test]
fn a_hook_can_deal_again_and_undo_goes_back_across_it() {
    let mut game = start(&api_2(SECOND_BOARD));
    clear_small(&mut game);
    assert_eq!(
        (size(&game), game.state().status(), game.state().gravity),
        ((4, 3), Status::Playing, Gravity::Up)
    );
    assert!(game.state().board.tiles().all(|(_, tile)| tile.kind >= 8 && tile.id > 4));
    let second = game.state().board.clone();
    act(&mut game, Action::Undo);
    assert_eq!(size(&game), (2, 3));
    act(&mut game, Action::Redo);
    assert_eq!(game.state().board, second);
    replayed(&game);
}

#[test]
fn a_replay_holds_what_scripts_were_dealt_and_outlives_the_dealer() {
    let bundle = Arc::new(bundle(&api_2(SECOND_BOARD), &[]));
    let mut ours = Referee::start(bundle.clone(), 7).unwrap();
    clear_small(&mut ours);
    // Another dealer gave only nines.
    let nines = Board::from_codes(&vec![vec![9; 3]; 4]).unwrap();
    let other_deals = ours
        .script_deals()
        .into_keys()
        .map(|key| (key, ron::from_str(r#"Board(["9 9 9", "9 9 9", "9 9 9", "9 9 9"])"#).unwrap()))
        .collect();
    let mut other = Referee::start_on(bundle, 7, ours.dealt().clone(), other_deals).unwrap();
    clear_small(&mut other);
    assert_eq!(other.state().board.codes(), nines.codes());
    assert_has(&replayed(&other), "9 9 9");
}

#[test]
fn on_stuck_can_spend_a_life_and_is_told_once_about_each_board() {
    let level = |body| {
        format!(
            "return {{ api = 2, layout = '1 2\\n2 1', on_second = function() end, on_stuck = function(game) game:add_score(1); {body} end }}"
        )
    };
    let game = start(&level("assert(game:shuffle())"));
    assert_eq!((game.state().stuck, game.state().score, game.state().moves), (false, 1, 0));
    replayed(&game);

    let mut game = start(&level(""));
    wait(&mut game, 5).unwrap();
    assert_eq!((game.state().stuck, game.state().score), (true, 1));
    assert_has(
        &refusal(&level("game:swap(1, 1, 1, 2); game:swap(2, 1, 2, 2)")),
        "lake.lua:1: `on_stuck` is past the limit of 100 calls",
    );
}

#[test]
fn the_players_shuffle_has_a_hook() {
    let mut game = start(&api_2("on_shuffle = function(game) game:add_score(-5) end"));
    act(&mut game, Action::Shuffle);
    assert_eq!(game.state().score, -5);
}

#[test]
fn an_impossible_deal_is_an_error_with_its_line() {
    for (keys, cause) in [
        ("rows = 3, cols = 3", "odd number of tiles"),
        ("rows = 49", "`rows` must be a whole number from 1 to 48"),
        ("colls = 4", "did you mean `cols`?"),
        ("layout = '#####\\n#?#?#\\n#####'", "no deal was found"),
    ] {
        let problem = refusal(&api_2(&format!("\non_start = function(game) game:deal({{ {keys} }}) end")));
        assert_has(&problem, "lake.lua:2: `game:deal` failed");
        assert_has(&problem, cause);
    }
    assert_has(&refusal("return { ring = false,\nlayout = '? # ?' }"), "lake.lua:2: no deal was found");
}

/// Plays the dealer's own way to clear each of several deals, and one shuffle of each.
fn assert_dealers_plan_wins(keys: &str) {
    for seed in 0..12 {
        let mut game =
            Referee::start(Arc::new(bundle(&format!("return {{ api = 2, {keys} }}"), &[])), seed).unwrap();
        if seed % 2 == 1 {
            let first = game.legal_actions()[0];
            act(&mut game, first);
            act(&mut game, Action::Shuffle);
        }
        for (one, other) in game.plans().last().unwrap().plan.clone() {
            act(&mut game, Action::Match(one, other));
        }
        assert_eq!(game.state().status(), Status::Won, "{keys} on seed {seed}");
    }
}

#[test]
fn the_dealer_follows_alike() {
    let make_ten = "tiles = 9, alike = function(a, b) return a + b == 10 end";
    assert_dealers_plan_wins(&format!("rows = 6, cols = 8, {make_ten}"));
    assert_dealers_plan_wins(&format!(
        "layout = '1 ? ? 1\\n? ? ? ?\\n? 3 7 ?', gravity = 'down', {make_ten}"
    ));
    assert_dealers_plan_wins(
        "rows = 6, cols = 8, tiles = 24, alike = function(a, b) return a == b or a > 20 end",
    );
    // So hard that no random arrangement clears, and the board is built from a solution.
    assert_dealers_plan_wins(
        "rows = 4, cols = 10, max_turns = 0, tiles = 40, alike = function(a, b) return a + b == 41 end",
    );
}

#[test]
fn alike_is_asked_once_about_each_pair_and_decides_what_matches() {
    let mut game = start("local calls = 0 return { api = 2, layout = '1 9 1\\n9 5 5',
      alike = function(a, b) assert(a <= b); calls = calls + 1; return a + b == 10 end,
      on_match = function(game, match) game:set_score(100 * calls + 10 * match.kind + match.other_kind) end }");
    assert_eq!(stop(&mut game, pair(1, 1, 1, 3)), "Those two do not go together.");
    act(&mut game, pair(1, 2, 1, 1));
    assert_eq!(game.state().score, 691);
    assert_has(
        &refusal("return { api = 2, tiles = 6, alike = function(a, b) return a + b == 10 end }"),
        "matches kind 1 with no kind in `tiles`",
    );
}

const CORNERS: &str = "{ { 'up', 'top' }, { 'down', 'bottom' }, { 'left', 'left' }, { direction = 'right', region = 'right' } }";

#[test]
fn passes_slide_their_own_regions() {
    let settled = |gravity: &str| {
        let level = format!(
            "return {{ api = 2, layout = {{ '....', '.11.', '.22.', '....' }}, gravity = {gravity},
          on_start = function(game) game:set_gravity(game:gravity()); game:settle() end }}"
        );
        start(&level).state().board.codes()
    };
    let drawn = |text| Board::drawn(text).codes();
    assert_eq!(settled("{ { 'left', 'top' }, { 'right', 'bottom' } }"), drawn("....\n11..\n..22\n...."));
    assert_eq!(settled(CORNERS), drawn("1..1\n....\n....\n2..2"));
    assert_eq!(settled("{ 'down_right' }"), drawn("....\n....\n..11\n..22"));
    assert_eq!(settled("{ { 'up', { cols = { 3, 3 } } } }"), drawn("..1.\n.12.\n.2..\n...."));
    assert_has(&refusal(&api_2("gravity = { { 'dwn', 'top' } }")), "in pass 1, the direction is one of");
}

#[test]
fn the_dealer_follows_passes_that_cross() {
    for gravity in [CORNERS, "{ 'down', 'left' }", "{ 'down_left' }"] {
        assert_dealers_plan_wins(&format!("rows = 6, cols = 8, tiles = 12, gravity = {gravity}"));
    }
}
