//! The computer among three to six players, and what it makes of an evaluation.

use super::{computer, enter, play, play_out};
use crate::experts::Strength;
use crate::model::Player;
use crate::referee::fixtures::{place, start};

const EMPTY_CELLS: &str = "moves = function(game)
    local list = {} for i, cell in ipairs(game:empty_cells()) do list[i] = { to = cell } end return list
  end,";

/// A race to 12. A player steps 1 or 3, or rolls a die of 2 sides, or gives up.
fn race(players: &str, more: &str) -> String {
    format!(
        "return {{ api = 3, game = 'board', players = {players}, layout = '.', {more}
           moves = function()
             local list = {{}}
             for i, way in ipairs({{ 'one', 'quit', 'three', 'roll' }}) do list[i] = {{ to = {{ 1, 1 }}, choice = way }} end
             return list
           end,
           play = function(game, move)
             if move.choice == 'quit' then return game:lose() end
             game:add_score(({{ one = 1, three = 3 }})[move.choice] or game:roll(2))
             if game:score(game:player()) >= 12 then game:win() end
           end }}"
    )
}

const OWN_SCORE: &str = "evaluate = function(game) return game:score(game:player()) end,";

#[test]
fn any_seat_of_up_to_six_plays_for_itself() {
    for (players, evaluation) in (3..=6).flat_map(|players| [(players, ""), (players, OWN_SCORE)]) {
        let mut game = start(&race(&players.to_string(), evaluation), 1);
        // The last player gets a lead that the best moves keep.
        let last = Player::all(players).last().unwrap();
        for _ in 0..2 {
            (1..players).for_each(|_| enter(&mut game, "place 1 1 one"));
            enter(&mut game, "place 1 1 three");
        }
        play_out(&mut game, |player| if player == last { Strength::Expert } else { Strength::Beginner });
        assert_eq!(game.state().winners(), last.into(), "{players} players, {evaluation}");
        assert!(game.state().turn.out().is_empty(), "even a beginner does not give up");
    }
}

#[test]
fn an_evaluation_for_any_number_of_players_serves_two_as_well() {
    let mut game = start(&race("{ 2, 4 }", OWN_SCORE), 1);
    assert_eq!(game.state().turn.players(), 2);
    for _ in 0..4 {
        let action = computer(&game, Strength::Expert);
        assert_eq!(action.to_string(), "place 1 1 three");
        play(&mut game, &[action]);
    }
}

#[test]
fn among_three_every_strength_takes_a_win_and_stops_the_next_player() {
    for evaluation in ["", "evaluate = function() return 0 end,"] {
        let source = |layout: &str| {
            format!(
                "return {{ api = 3, game = 'board', players = 3, layout = '{layout}', {EMPTY_CELLS} {evaluation}
                   play = function(game, move)
                     game:set(move.to, game:player())
                     if game:longest_line(move.to) >= 3 then game:win() end
                   end }}"
            )
        };
        for strength in Strength::ALL {
            assert_eq!(computer(&start(&source("22..\\n....\\n...3"), 1), strength), place(1, 3));
            assert_eq!(computer(&start(&source("22..\\n....\\n11.3"), 1), strength), place(3, 3));
        }
    }
}

#[test]
fn a_move_far_from_every_piece_is_found_on_a_large_board() {
    // Whoever holds the far corner wins when six stones are down.
    for evaluation in [
        "",
        "evaluate = function(game) return game:get(9, 9) == 0 and 0 or game:get(9, 9) == game:player() and 1 or -1 end,",
    ] {
        let source = format!(
            "return {{ api = 3, game = 'board', players = 2, rows = 9, cols = 9, {EMPTY_CELLS} {evaluation}
               on_start = function(game) game:set(1, 1, 2) end,
               play = function(game, move)
                 game:set(move.to, game:player())
                 if game:count() == 6 then game:win(game:get(9, 9) == 1 and 1 or 2) end
               end }}"
        );
        assert_eq!(computer(&start(&source, 1), Strength::Master), place(9, 9), "{evaluation}");
    }
}
