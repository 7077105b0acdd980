//! The computer and hints decide from what their seat sees, and from nothing else.

use std::collections::BTreeSet;

use super::{computer, enter, hint, play};
use crate::experts::{Strength, lookahead_for};
use crate::model::{Action, Cell, Player};
use crate::referee::Referee;
use crate::referee::fixtures::{place, start};
use crate::rules::Rng;
use crate::search::general::Model;

/// What the strengths play that count their playouts. A hint is the same search, for longer.
pub(super) fn answers(game: &Referee) -> [Action; 3] {
    [Strength::Beginner, Strength::Casual, Strength::Club].map(|strength| computer(game, strength))
}

/// The kinds that the player to move thinks may be on `cell`.
fn believed(game: &Referee, cell: (u8, u8)) -> Vec<u8> {
    let (mut model, mut rng) = (lookahead_for(game).unwrap().unwrap(), Rng::for_search(1));
    let mut kind =
        || model.imagine(game.state(), &mut rng).unwrap().board.tile(Cell::from(cell)).unwrap().kind;
    BTreeSet::from_iter((0..300).map(|_| kind())).into_iter().collect()
}

/// Player 1 picks a number from 1 to 4, and `hide` keeps it. Player 2 wins by naming `secret`.
fn guessing(hide: &str, secret: &str, more: &str) -> String {
    format!(
        "return {{ api = 3, game = 'board', players = 2, layout = '. .', {more}
           moves = function(game)
             local list = {{}} for n = 1, 4 do list[n] = {{ to = {{ 1, game:player() }}, choice = n }} end return list
           end,
           play = function(game, move)
             if game:player() == 1 then {hide} else game:win(move.choice == {secret} and 2 or 1) end
           end }}"
    )
}

const IN_A_TILE: &str = "game:set(1, 1, move.choice) game:show_to({ 1, 1 }, 1)";

#[test]
fn another_players_secret_choice_changes_no_move() {
    for source in [
        guessing(IN_A_TILE, "game:get(1, 1)", ""),
        guessing(IN_A_TILE, "game:get(1, 1)", "evaluate = function(game) return game:get(1, 1) end,"),
        guessing("game.vars.hidden = move.choice", "game.vars.hidden", ""),
    ] {
        let after = |choice: u8| {
            let mut game = start(&source, choice.into());
            enter(&mut game, &format!("place 1 1 {choice}"));
            answers(&game)
        };
        assert!((2..=4).all(|choice| after(choice) == after(1)), "{source}");
    }
}

#[test]
fn a_seat_thinks_every_secret_possible_that_the_rules_allow() {
    let by_luck = "game:set(1, 1, game:random(2, 4)) game:show_to({ 1, 1 }, 'nobody')";
    for (hide, possible) in [(IN_A_TILE, vec![1, 2, 3, 4]), (by_luck, vec![2, 3, 4])] {
        let mut game = start(&guessing(hide, "game:get(1, 1)", ""), 1);
        enter(&mut game, "place 1 1 3");
        assert_eq!(believed(&game, (1, 1)), possible);
    }
}

#[test]
fn a_secret_that_is_shown_to_the_seat_is_used() {
    for choice in 1..=4 {
        let hide = "game:set(1, 1, move.choice) game:show_to({ 1, 1 }, 2)";
        let mut game = start(&guessing(hide, "game:get(1, 1)", ""), 1);
        enter(&mut game, &format!("place 1 1 {choice}"));
        assert_eq!(computer(&game, Strength::Beginner).to_string(), format!("place 1 2 {choice}"));
    }
}

/// Three players turn up one of five tiles each, and the tile that was up before goes down again.
/// Whoever turns up the 5 when four moves have been made wins.
fn face_down(layout: &str, shuffle: &str) -> String {
    format!(
        "return {{ api = 3, game = 'board', players = 3, layout = '{layout}',
           on_start = function(game)
             {shuffle}
             for col = 1, 5 do game:show_to({{ 1, col }}, 'nobody') end
           end,
           moves = function() local list = {{}} for col = 1, 5 do list[col] = {{ to = {{ 1, col }} }} end return list end,
           play = function(game, move)
             for col = 1, 5 do game:show_to({{ 1, col }}, col == move.to.col and 'all' or 'nobody') end
             if game:moves() == 5 and game:get(move.to) == 5 then game:win() elseif game:moves() == 5 then game:draw() end
           end }}"
    )
}

const SHUFFLE: &str = "for col = 5, 2, -1 do game:swap({ 1, col }, { 1, game:random(1, col) }) end";

#[test]
fn neither_the_seed_nor_a_hidden_layout_changes_a_move() {
    let dealt = |seed| start(&face_down("1 2 3 4 5", SHUFFLE), seed);
    let first = answers(&dealt(0));
    assert!((1..4).all(|seed| answers(&dealt(seed)) == first));
    assert_eq!(hint(&dealt(0)), hint(&dealt(1)));

    let after_a_move = |layout: &str| {
        let mut game = start(&face_down(layout, ""), 0);
        play(&mut game, &[place(1, 1)]);
        answers(&game)
    };
    for layout in ["1 5 4 3 2", "1 3 5 2 4"] {
        assert_eq!(after_a_move(layout), after_a_move("1 2 3 4 5"));
    }
}

#[test]
fn a_seat_remembers_what_it_saw_and_counts_what_is_left() {
    for seed in 0..5 {
        let mut game = start(&face_down("1 2 3 4 5", SHUFFLE), seed);
        let kinds: Vec<u8> = game.state().board.tiles().map(|(_, tile)| tile.kind).collect();
        play(&mut game, &[place(1, 1), place(1, 2), place(1, 3)]);
        assert_eq!(believed(&game, (1, 1)), [kinds[0]]);
        assert_eq!(believed(&game, (1, 5)), [kinds[3].min(kinds[4]), kinds[3].max(kinds[4])]);

        play(&mut game, &[place(1, 4)]);
        let action = computer(&game, Strength::Beginner);
        play(&mut game, &[action]);
        assert_eq!(game.state().winners(), Player::SECOND.into(), "seed {seed}");
    }
}

#[test]
fn a_stone_that_was_run_into_is_there_in_every_guess_and_none_is_where_it_cannot_be() {
    // White's board is rows 5 to 8. Black runs into White's first stone.
    let mut game = super::newcomers("final/dark_hex");
    play(&mut game, &[place(1, 1), place(7, 2), place(2, 2), place(8, 4), place(3, 2)]);
    let (model, rng) = (&mut lookahead_for(&game).unwrap().unwrap(), &mut Rng::for_search(1));
    let mut others = std::collections::BTreeSet::new();
    for _ in 0..300 {
        let guess = model.imagine(game.state(), rng).unwrap();
        let white = guess.board.tiles().filter(|(cell, tile)| cell.row > 4 && tile.kind == 2);
        let white = Vec::from_iter(white.map(|(cell, _)| (cell.row, cell.col)));
        assert!(white.len() == 2 && white.contains(&(7, 2)), "{white:?}");
        others.extend(white);
    }
    assert!(others.len() > 6 && !others.contains(&(5, 1)) && !others.contains(&(6, 2)), "{others:?}");
}

#[test]
fn a_hasty_belief_takes_far_less_work_and_leaves_none_for_the_search() {
    let mut game = super::newcomers("final/dark_hex");
    play(&mut game, &[place(1, 1), place(7, 2), place(2, 2), place(8, 4), place(3, 2)]);
    let work_of_guesses = |model: &mut dyn Model| {
        let (before, rng) = (model.instructions(), &mut Rng::for_search(1));
        for _ in 0..50 {
            let guess = model.imagine(game.state(), rng).unwrap();
            assert_eq!(guess.board.tile(Cell::new(7, 2)).unwrap().kind, 2);
        }
        model.instructions() - before
    };
    let [mut careful, mut hasty] = [(); 2].map(|()| lookahead_for(&game).unwrap().unwrap());
    hasty.guess_hastily(&mut Rng::for_search(1)).unwrap();
    assert!(4 * hasty.instructions() < work_of_guesses(&mut careful));
    assert_eq!(work_of_guesses(&mut hasty), 0);
}
