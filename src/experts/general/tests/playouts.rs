//! Playouts take shortcuts only where those leave the game as it is.

use super::{changed, computer, newcomers, think};
use crate::experts::{Strength, lookahead_for};
use crate::model::Action;
use crate::referee::Referee;
use crate::referee::fixtures::{place, start};
use crate::rules::Rng;
use crate::search::Budget;
use crate::search::general::{Model, Prospect, Thinker};

/// A game on 5 by 5. `list` runs at the top of `moves`, and `more` after a stone is placed.
fn placing(top: &str, list: &str, more: &str, keys: &str) -> Referee {
    let source = format!(
        "{top} return {{ api = 3, game = 'board', players = 2, rows = 5, cols = 5, {keys}
           moves = function(game)
             {list}
             local list = {{}} for i, cell in ipairs(game:empty_cells()) do list[i] = {{ to = cell }} end return list
           end,
           play = function(game, move) game:set(move.to, game:player()) {more} end }}"
    );
    start(&source, 1)
}

struct Decided {
    action: Action,
    prospect: Prospect,
    instructions: u64,
}

fn decide(game: &Referee, strength: Strength) -> Decided {
    let mut model = lookahead_for(game).unwrap().unwrap();
    let (budget, rng) = (&mut Budget::nodes(u64::MAX), &mut Rng::for_search(3));
    let decision = Thinker::default().choose(&mut model, game.state(), strength, budget, rng).unwrap();
    assert_eq!(decision.fault, None);
    Decided { action: decision.action, prospect: decision.prospect, instructions: model.instructions() }
}

const MIDDLE_WINS: &str = "on_stuck = function(game) game:win(game:get(3, 3) == 1 and 1 or 2) end,";

#[test]
fn moves_that_can_be_forecast_are_not_asked_for() {
    let filling = decide(&placing("", "", "", MIDDLE_WINS), Strength::Club);
    // The same game, but it ends by listing no move while two cells are still empty.
    let ending_early =
        decide(&placing("", "if game:count() == 23 then return {} end", "", MIDDLE_WINS), Strength::Club);
    assert_eq!((filling.action, ending_early.action), (place(3, 3), place(3, 3)));
    let (cheap, dear) = (filling.instructions, ending_early.instructions);
    assert!(2 * cheap < dear, "{cheap} instructions against {dear}");
}

#[test]
fn a_game_that_ends_by_listing_no_move_is_not_played_past_its_end() {
    let more = "assert(game:count() <= 10)";
    let decision =
        decide(&placing("", "if game:count() == 10 then return {} end", more, MIDDLE_WINS), Strength::Club);
    assert_eq!(decision.action, place(3, 3));
}

#[test]
fn vars_are_right_in_every_playout_and_constants_stay_as_they_are() {
    let keys = format!("on_start = function(game) game.vars.stones = {{ 0 }} end, {MIDDLE_WINS}");
    let count = "local stones = game.vars.stones stones[1] = stones[1] + 1";
    let by_counting = format!("{count} assert(stones[1] == game:count())");
    let by_constant =
        format!("{count} assert(NONE[1] == 0) if game:count() % 2 == 0 then game.vars.stones = NONE end");
    for more in [by_counting, by_constant] {
        let decision = decide(&placing("local NONE = { 0 }", "", &more, &keys), Strength::Club);
        assert_eq!(decision.action, place(3, 3));
    }
}

#[test]
fn a_win_some_moves_away_is_proved_for_one_of_three_players() {
    // Each takes 1 or 2 of the stones, but the second and the third only 1. The last stone wins.
    let nim = |stones: u8| {
        let source = format!(
            "return {{ api = 3, game = 'board', players = 3, layout = '. .',
               on_start = function(game) game.vars.left = {stones} end,
               moves = function(game) return {{ {{ to = {{ 1, 1 }} }}, game:player() == 1 and {{ to = {{ 1, 2 }} }} or nil }} end,
               play = function(game, move)
                 game.vars.left = game.vars.left - move.to.col
                 if game.vars.left <= 0 then game:win() end
               end }}"
        );
        start(&source, 1)
    };
    let decision = decide(&nim(13), Strength::Master);
    assert_eq!(decision.prospect, Prospect::Win);
    assert_eq!(computer(&nim(7), Strength::Master), place(1, 1));
    assert_eq!(computer(&nim(6), Strength::Master), place(1, 2));
}

/// Whether a search comes to trust its forecast of the moves, and how many finishes it finds.
fn shortcuts_in(game: &Referee) -> (bool, usize) {
    let mut thinker = Thinker::default();
    think(&mut thinker, game, 150_000);
    thinker.shortcuts()
}

#[test]
fn the_moves_are_forecast_where_a_few_squares_decide_them_and_nowhere_else() {
    for name in ["tuning/hex", "tuning/breakthrough", "tuning/connect_four", "tuning/dots_and_boxes"] {
        assert!(shortcuts_in(&newcomers(name)).0, "{name}");
    }
    for name in ["reversi", "checkers"] {
        assert!(!shortcuts_in(&changed(name, "level.evaluate = nil")).0, "{name}");
    }
}

#[test]
fn short_lines_become_finishes_and_long_chains_do_not() {
    // Each of 69 lines can be finished at each of its cells, by each player.
    assert!((100..=69 * 4 * 2).contains(&shortcuts_in(&newcomers("tuning/connect_four")).1));
    assert_eq!(shortcuts_in(&newcomers("tuning/hex")).1, 0);
}

#[test]
fn a_script_that_hangs_on_a_board_that_no_game_reaches_is_not_blamed() {
    let more = "while game:count() < game:moves() do end
                if game:longest_line(move.to) >= 4 then game:win() end";
    let mut game = placing("", "", more, "");
    super::play(&mut game, &[place(3, 2), place(1, 1), place(3, 3), place(5, 5)]);
    assert_eq!(decide(&game, Strength::Casual).action.cells().len(), 1);
}

#[test]
fn a_choice_that_comes_after_a_throw_is_made_knowing_the_throw() {
    // The first cell gives a sure draw. After the second a die is thrown, and its player wins by naming it.
    let source = "return { api = 3, game = 'board', players = 2, layout = '. . . .',
        moves = function(game, add) if game.vars.die then add('empty') else add(1, 1) add(1, 2) end end,
        play = function(game, move)
          if game.vars.die then
            if move.to.col == game.vars.die then game:win() else game:lose() end
          elseif move.to.col == 1 then game:draw()
          else game.vars.die = game:roll(4) game:again() end
        end }";
    assert_eq!(computer(&start(source, 1), Strength::Master), place(1, 2));
}

#[test]
fn every_game_of_the_benchmark_is_played_to_its_end() {
    let tuning =
        ["hex", "breakthrough", "connect_four", "dots_and_boxes", "pig"].map(|name| format!("tuning/{name}"));
    let held_out = ["y", "clobber", "mancala", "einstein", "dark_hex"].map(|name| format!("final/{name}"));
    for name in tuning.iter().chain(&held_out) {
        let (mut game, mut thinkers) = (newcomers(name), [Thinker::default(), Thinker::default()]);
        while !game.state().is_over() {
            let (action, _) = think(&mut thinkers[game.state().player().index()], &game, 3000);
            super::play(&mut game, &[action]);
        }
    }
}
