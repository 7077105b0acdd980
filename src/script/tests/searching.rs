//! What a search knows of a game's scripts: the numbers that they drew while they loaded, and tile ids.

use crate::experts::{Advice, Brain, Chooser, Effort, Strength, lookahead_for};
use crate::model::{Action, Millis, Status};
use crate::referee::Referee;
use crate::referee::fixtures::{place, start};
use crate::search::general::Model;

/// One of nine tiles wins: that of the column `PRIZE`, which `top` sets. A wrong one runs `miss`.
fn shells(top: &str, keys: &str, miss: &str) -> String {
    format!(
        "local LAYOUT = '1 1 1 1 1 1 1 1 1' {top}
         return {{ api = 2, game = 'board', layout = LAYOUT, {keys}
           moves = function(game)
             local list = {{}} for i, tile in ipairs(game:tiles()) do list[i] = {{ to = tile }} end return list
           end,
           play = function(game, move) if move.to.col == PRIZE then game:win() else {miss} end end }}"
    )
}

const SECRET: &str = "local PRIZE = math.random(1, 9)";
const RANDOM_LAYOUT: &str =
    "local kinds = {} for i = 1, 9 do kinds[i] = math.random(1, 5) end LAYOUT = table.concat(kinds, ' ')";

fn hint(game: &Referee) -> Advice {
    Chooser::for_hints().choose(game, Effort::Quick).unwrap()
}

fn computer(game: &Referee) -> Action {
    Chooser::for_brain(Brain::Own(Strength::Master)).choose(game, Effort::Quick).unwrap().action().unwrap()
}

/// In how many of 18 games the first move wins.
fn wins(source: &str, choose: fn(&Referee) -> Action) -> usize {
    let is_won = |&seed: &u64| {
        let mut game = start(source, seed);
        game.apply(Millis(0), choose(&game)).unwrap();
        game.state().winning_side().is_none_or(|side| side == crate::model::Side::Black)
            && game.state().status() == Status::Won
    };
    (0..18).filter(is_won).count()
}

#[test]
fn a_number_that_was_drawn_while_loading_and_never_shown_stays_secret() {
    let alone = shells(SECRET, "", "game:lose()");
    let first = hint(&start(&alone, 0));
    assert!(matches!(first, Advice::Best(_)), "{first:?}");
    assert!((1..18).all(|seed| hint(&start(&alone, seed)) == first));
    for source in [
        alone,
        shells(SECRET, "players = 2,", "game:lose()"),
        shells("PRIZE = 1 + math.floor(math.random() * 9)", "", "game:lose()"),
        shells(&format!("{RANDOM_LAYOUT} {SECRET}"), "", "game:lose()"),
        shells(SECRET, "on_start = function(game) game.vars.hidden = PRIZE end,", "game:lose()"),
    ] {
        let wins = wins(&source, computer);
        assert!(wins <= 6, "{wins} wins of {source}");
    }
}

#[test]
fn a_number_that_the_game_shows_is_known() {
    let on_board =
        "local kinds = { 1, 1, 1, 1, 1, 1, 1, 1, 1 } kinds[PRIZE] = 2 LAYOUT = table.concat(kinds, ' ')";
    let in_goal = "on_start = function(game) game:set_goal('Take number ' .. PRIZE) end,";
    for (top, keys) in [
        (format!("{SECRET} {on_board}"), ""),
        (format!("{RANDOM_LAYOUT} {SECRET}"), in_goal),
        (SECRET.into(), "description = 'Take number ' .. PRIZE,"),
        (format!("{RANDOM_LAYOUT} local PRIZE = 4"), ""),
    ] {
        let alone = shells(&top, keys, "game:lose()");
        assert!(matches!(hint(&start(&alone, 3)), Advice::Wins(_)), "{alone}");
        assert_eq!(
            wins(&shells(&top, &format!("players = 2, {keys}"), "game:lose()"), computer),
            18,
            "{alone}"
        );
    }
}

#[test]
fn a_secret_is_known_once_play_has_given_it_away() {
    let source = shells(
        SECRET,
        "",
        "game:set_goal('It is number ' .. PRIZE) if game:moves() == 2 then game:lose() end",
    );
    for seed in 0..6 {
        let mut game = start(&source, seed);
        game.apply(Millis(0), place(1, 1)).unwrap();
        if !game.state().is_over() {
            let Advice::Wins(action) = hint(&game) else { panic!("no proof on seed {seed}") };
            game.apply(Millis(0), action).unwrap();
        }
        assert_eq!(game.state().status(), Status::Won);
    }
}

#[test]
fn positions_that_differ_in_ids_that_a_script_reads_have_different_keys() {
    let source = |ending: &str| {
        format!(
            "return {{ api = 2, game = 'board', layout = '1 1 1',
               moves = function() return {{ {{ to = {{ 1, 1 }} }}, {{ to = {{ 1, 2 }} }} }} end,
               play = function(game, move) game:swap(move.to, {{ 1, move.to.col + 1 }}) {ending} end }}"
        )
    };
    let keys_differ = |source: &str| {
        let mut game = start(source, 0);
        let model = lookahead_for(&game).unwrap().unwrap();
        let before = model.key(game.state());
        game.apply(Millis(0), place(1, 1)).unwrap();
        model.key(game.state()) != before
    };
    let by_ids = source("if game:tiles()[1].id == 3 then game:win() end");
    assert!(keys_differ(&by_ids));
    assert!(!keys_differ(&source("if game:tiles()[1].kind == 3 then game:win() end")));
    assert_eq!(hint(&start(&by_ids, 0)), Advice::Wins(place(1, 2)));
}
