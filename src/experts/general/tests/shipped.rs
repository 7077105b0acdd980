//! The computer plays the shipped games sensibly.

use std::sync::Arc;

use super::puzzles::follow_hints;
use super::secrets::answers;
use super::{computer, enter, play, play_out};
use crate::content::{Bundle, Script};
use crate::experts::{Strength, lookahead_for};
use crate::library::catalog::builtin_level;
use crate::model::{Action, Player};
use crate::referee::Referee;
use crate::referee::fixtures::place;
use crate::search::general::{self, Solved};
use crate::search::{Budget, Verdict};

/// A shipped game, with `setup` run on its table `level` and then `start` at the end of its `on_start`.
fn staged(name: &str, players: u8, setup: &str, start: &str) -> Referee {
    let source = format!(
        "return {{ api = 3, modifier = 'stage', setup = function(level)
           {setup}
           local start = level.on_start or function() end
           level.on_start = function(game) start(game) {start} end
         end }}"
    );
    let level = builtin_level(&format!("games/{name}")).unwrap();
    let mut bundle = Bundle::new(level, vec![Script::inline("stage", &source)]);
    bundle.set_players(players);
    Referee::start(Arc::new(bundle), 1).unwrap()
}

/// The expert's move for player 1 on a board whose rows are parted by spaces.
fn move_on(name: &str, rows: &str) -> String {
    let setup = format!("level.layout, level.rows, level.cols = '{}'", rows.replace(' ', "\\n"));
    computer(&staged(name, 2, &setup, ""), Strength::Expert).to_string()
}

#[test]
fn in_chess_it_forks_and_leaves_a_guarded_pawn_alone() {
    let fork = "r...k... ........ ........ ...N.... ........ ........ .......P ....K...";
    assert_eq!(move_on("chess", fork), "move 4 4 2 3");
    let guarded = "....k... ........ ..p..... ...p.... ........ ........ ...Q.... ....K...";
    assert_ne!(move_on("chess", guarded), "move 7 4 4 4");
    assert_eq!(
        move_on("chess", &guarded.replace("..p..... ", "........ ").replace("...p....", "...r....")),
        "move 7 4 4 4"
    );
}

#[test]
fn in_xiangqi_a_cannon_takes_a_chariot_over_its_screen() {
    let rows =
        "...g..... ......... .r....... ......... .s....... ......... ......... .C....... ......... ....G....";
    assert_eq!(move_on("xiangqi", rows), "move 8 2 3 2");
}

#[test]
fn in_go_it_opens_away_from_the_edge_and_captures() {
    let mut game = staged("go", 2, "", "");
    enter(&mut game, "place 3 3");
    let Action::Place(point) = computer(&game, Strength::Expert) else { panic!("it passed") };
    assert!([point.row, point.col].iter().all(|line| (2..=8).contains(line)), "{point}");
    assert_eq!(move_on("go", "....... ..111.. .1222.. ..111.. ....... .2...2. ......."), "place 3 6");
}

#[test]
fn in_ludo_it_hits_a_rival_whatever_the_count_of_players() {
    for players in 2..=4 {
        let start = "game:take('yard', { 1, 2 }) game:take('yard', { 1, 30 }) game.vars.die = 3
            game:take(game:zone('yard', 2), { 1, 5 })";
        assert_eq!(
            computer(&staged("ludo", players, "", start), Strength::Expert).to_string(),
            "move 1 2 1 5"
        );
    }
}

#[test]
fn in_crazy_eights_it_keeps_its_eight_for_the_last_card() {
    // It holds the two of hearts and the eight of clubs, and the five of hearts is on the pile.
    let start = "for _, card in ipairs(game:zone('hand')) do game:remove(card) end
        game:fill('hand', { 2, 34 }) game:fill('pile', 5) game.vars.suit = 'hearts'";
    for players in [2, 5] {
        let game = staged("crazy_eights", players, "", start);
        let card = computer(&game, Strength::Master).cells()[0];
        assert_eq!(game.state().board.tile(card).unwrap().kind, 2, "{players} players");
    }
}

#[test]
fn in_crazy_eights_the_other_hands_and_the_deck_change_no_move() {
    // On every seed, player 1 has the same five cards and sees the same pile.
    let deal = "for p = 1, 3 do game:take(game:zone('hand', p), 'deck', 52) end game:take('pile', 'deck', 52)
        game:sort('deck') game:take('deck', 'pile') game:take('deck', 'hand', 5) game:shuffle('deck')
        for p = 2, 3 do game:take('deck', game:zone('hand', p), 5) end game.vars.suit = 'spades'";
    let bundle = staged("crazy_eights", 3, "", deal).bundle().clone();
    let [first, others @ ..] = [1, 2, 3, 4].map(|seed| Referee::start(bundle.clone(), seed).unwrap());
    for other in others {
        assert!(
            other.legal_actions().len() > 4 && other.state().board.codes() != first.state().board.codes()
        );
        assert_eq!(answers(&other), answers(&first));
    }
}

/// Player 1 has ships across these rows from the left edge, and player 2 has scattered its own.
fn sea_battle(rows: [u8; 5]) -> Referee {
    let mut game = staged("sea_battle", 2, "", "");
    rows.iter().for_each(|row| enter(&mut game, &format!("place {row} 1 across")));
    enter(&mut game, "press scatter");
    for target in game.legal_actions() {
        if game.state().player() == Player::FIRST {
            play(&mut game, &[target]);
        }
    }
    game
}

#[test]
fn in_sea_battle_it_does_not_see_the_ships_and_follows_up_a_hit() {
    let (mut one, mut other) = (sea_battle([1, 3, 5, 7, 9]), sea_battle([1, 10, 8, 6, 4]));
    assert_eq!(answers(&one), answers(&other));
    for game in [&mut one, &mut other] {
        play(game, &[place(1, 1), place(1, 2)]);
        assert_eq!(computer(game, Strength::Expert), place(1, 3));
    }
    assert_eq!(answers(&one), answers(&other));
}

#[test]
fn hints_solve_sudoku_also_after_a_wrong_digit() {
    let mut game = staged("sudoku", 1, "", "");
    let some_digits = game.legal_actions();
    play(&mut game, &[some_digits[0], some_digits[some_digits.len() - 1]]);
    follow_hints(&mut game);
}

#[test]
fn hints_clear_mahjong_and_triple_tile() {
    for (name, seed) in
        ["mahjong", "triple_tile"].into_iter().flat_map(|name| (1..=4).map(move |seed| (name, seed)))
    {
        let mut game =
            Referee::start(Arc::new(builtin_level(&format!("games/{name}")).unwrap().into()), seed).unwrap();
        // About what fits in a second.
        let budget = &mut Budget::nodes(1_500_000);
        let solved = general::solve(&mut lookahead_for(&game).unwrap().unwrap(), game.state(), budget);
        let Ok(Solved::Verdict(Verdict::Solvable(line))) = solved else {
            panic!("{name}, {seed}: {solved:?}")
        };
        let (begun, _) = line.split_at(line.len() / 2);
        play(&mut game, begun);
        follow_hints(&mut game);
    }
}

#[test]
fn in_hex_a_stronger_player_wins_from_the_second_seat() {
    let mut game = staged("hex", 2, "level.rows, level.cols = 7, 7", "");
    play_out(
        &mut game,
        |player| if player == Player::SECOND { Strength::Master } else { Strength::Beginner },
    );
    assert_eq!(game.state().winner(), Some(Player::SECOND));
}

#[test]
fn in_dots_and_boxes_it_takes_a_whole_chain() {
    for players in [2, 4] {
        // Three sides of the first box, and two of each other box in the top row.
        let start = "for _, edge in ipairs({ { 1, 2 }, { 2, 1 }, { 3, 2 }, { 1, 4 }, { 3, 4 }, { 1, 6 }, { 3, 6 } }) do
              game:set(edge, 1)
            end";
        let mut game = staged("dots_and_boxes", players, "level.rows, level.cols = 3, 3", start);
        while game.state().player() == Player::FIRST {
            let action = computer(&game, Strength::Master);
            play(&mut game, &[action]);
        }
        assert_eq!(game.state().scores[0], 3, "{players} players");
    }
}

#[test]
fn chinese_checkers_is_played_to_its_end() {
    for players in [2, 3] {
        let mut game = staged("chinese_checkers", players, "", "");
        play_out(
            &mut game,
            |player| if player == Player::SECOND { Strength::Casual } else { Strength::Beginner },
        );
        assert_eq!(game.state().winner(), Some(Player::SECOND), "{players} players");
    }
}

#[test]
fn in_dots_and_boxes_it_gives_away_the_shortest_chain() {
    // The chains are of one box, in the top left corner, and of two, three and three.
    let start = "game:set(2, 3, 1) game:set(1, 6, 1)
        for row = 3, 7, 2 do for col = 2, 6, 2 do game:set(row, col, 1) end end";
    let game = staged("dots_and_boxes", 2, "level.rows, level.cols = 3, 3", start);
    assert!([place(1, 2), place(2, 1)].contains(&computer(&game, Strength::Expert)));
}
