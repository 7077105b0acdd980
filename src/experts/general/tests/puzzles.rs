//! Hints in puzzles that are too large to search through, and a game's own suggestions.

use super::{computer, hint, play};
use crate::experts::{Advice, Chooser, Effort, Strength};
use crate::model::Status;
use crate::referee::Referee;
use crate::referee::fixtures::{place, start};

/// Follows the hints to the end. Each must be sure to win.
pub(super) fn follow_hints(game: &mut Referee) {
    let mut hints = Chooser::for_hints();
    while !game.state().is_over() {
        let advice = hints.choose(game, Effort::Repeatable).unwrap();
        let Advice::Wins(action) = advice else { panic!("{advice:?} after {} moves", game.state().moves) };
        play(game, &[action]);
    }
    assert_eq!(game.state().status(), Status::Won);
}

/// 36 tiles are taken one by one. It is lost unless the last of the first row goes before its first.
fn clearing(more: &str) -> Referee {
    let source = format!(
        "return {{ api = 3, game = 'board', rows = 6, cols = 6, {more}
           on_start = function(game) for _, cell in ipairs(game:empty_cells()) do game:set(cell, 1) end end,
           moves = function(game)
             local list = {{}} for i, tile in ipairs(game:tiles()) do list[i] = {{ to = tile }} end return list
           end,
           play = function(game, move)
             game:remove(move.to)
             if game:get(1, 1) == 0 and game:get(1, 6) == 1 then game.vars.is_spoilt = true end
             if game:count() == 0 and not game.vars.is_spoilt then game:win() end
           end }}"
    );
    start(&source, 1)
}

#[test]
fn a_mistake_that_shows_only_at_the_end_does_not_trap_the_solver() {
    let mut game = clearing("");
    assert!(matches!(hint(&game), Advice::Wins(_)));
    follow_hints(&mut game);
}

#[test]
fn suggestions_are_a_proof_only_if_they_win() {
    let from_the_end =
        "suggest = function(game) local tiles = game:tiles() return { to = tiles[#tiles] } end,";
    assert_eq!(hint(&clearing(from_the_end)), Advice::Wins(place(6, 6)));
    let mut misled = clearing("suggest = function(game) return { to = game:tiles()[1] } end,");
    follow_hints(&mut misled);
}

#[test]
fn a_weak_computer_strays_from_suggestions_in_api_3_only() {
    let strays = |api: u8, strength: Strength| {
        let source = format!(
            "return {{ api = {api}, game = 'board', players = 2, rows = 1, cols = 9, play = function() end,
               moves = function() local list = {{}} for col = 1, 9 do list[col] = {{ to = {{ 1, col }} }} end return list end,
               suggest = function() return {{ to = {{ 1, 1 }} }} end }}"
        );
        (0..12).any(|seed| computer(&start(&source, seed), strength) != place(1, 1))
    };
    assert!(strays(3, Strength::Beginner) && !strays(3, Strength::Expert) && !strays(2, Strength::Beginner));
}
