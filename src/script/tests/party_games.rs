//! The rules of Ludo, Crazy Eights and Sea Battle.

use super::*;
use crate::library::catalog::builtin_level;
use crate::model::{Player, Status};
use crate::referee::fixtures::place;
use crate::rules::Rng;

/// The shipped game, after `code` has run at its start. A die then shows each of `rolls` in turn.
fn staged(stem: &str, players: u8, code: &str, rolls: &str) -> Referee {
    let stage = format!(
        "return {{ api = 3, modifier = 'stage', setup = function(level)
          local start, rolls = level.on_start, {{ {rolls} }}
          level.on_start = function(game)
            start(game)
            if #rolls > 0 then game.roll = function() return table.remove(rolls, 1) end end
            {code}
          end
        end }}"
    );
    let mut bundle =
        Bundle::new(builtin_level(&format!("games/{stem}")).unwrap(), vec![Script::inline("stage", &stage)]);
    bundle.set_players(players);
    try_start(bundle).unwrap()
}

fn lines(game: &Referee) -> Vec<String> {
    game.legal_actions().iter().map(Action::to_string).collect()
}

fn count_in(game: &Referee, id: &str, owner: Option<Player>) -> usize {
    let board = &game.state().board;
    let (first, _) = board.topology().zones().find(|(_, zone)| zone.id == id && zone.owner == owner).unwrap();
    board.pile(first).len()
}

#[test]
fn each_is_played_to_a_win_by_every_count_of_players() {
    let counts = [("ludo", 2..=4), ("crazy_eights", 2..=5), ("sea_battle", 2..=2)];
    for (stem, players) in
        counts.into_iter().flat_map(|(stem, counts)| counts.map(move |count| (stem, count)))
    {
        let (mut game, mut rng) = (staged(stem, players, "", ""), Rng::for_search(players.into()));
        let tiles = game.state().board.tiles().count();
        while !game.state().is_over() && game.log().len() < 4000 {
            let legal = game.legal_actions();
            act(&mut game, legal[rng.below(legal.len())]);
        }
        let state = game.state();
        assert_eq!((state.status(), state.winners().iter().count()), (Status::Won, 1), "{stem} {players}");
        assert_eq!(state.board.tiles().count(), tiles, "{stem} {players}");
    }
}

#[test]
fn in_ludo_a_six_enters_and_rolls_again_and_a_piece_that_is_hit_goes_back() {
    let rivals = "game:take(game:zone('yard', 2), { 1, 4 }, 2)";
    let mut game = staged("ludo", 2, rivals, "6, 3");
    act(&mut game, press("roll", None));
    assert!(lines(&game).iter().all(|line| line.ends_with(" 1 1")) && lines(&game).len() == 4);
    play_any(&mut game, 0);
    act(&mut game, press("roll", None));
    assert_eq!(lines(&game), ["move 1 1 1 4"]);
    play_any(&mut game, 0);
    assert_eq!((count_in(&game, "yard", Some(Player::SECOND)), game.state().player()), (4, Player::SECOND));
}

#[test]
fn in_ludo_home_takes_the_exact_number_and_the_fourth_piece_wins() {
    let mut game = staged(
        "ludo",
        2,
        "game:take('yard', { 2, 6 }, 3) game:set_score(3) game:take('yard', { 1, 50 })",
        "2, 1, 6, 4, 1, 5",
    );
    act(&mut game, press("roll", None));
    assert_eq!(lines(&game), ["move 1 50 2 1"]);
    play_any(&mut game, 0);
    for _ in 0..3 {
        act(&mut game, press("roll", None));
    }
    assert_eq!(lines(&game), ["move 2 1 2 5"]);
    play_any(&mut game, 0);
    act(&mut game, press("roll", None));
    act(&mut game, press("roll", None));
    assert_eq!((game.state().player(), game.state().is_over()), (Player::SECOND, false));

    let mut game = staged(
        "ludo",
        2,
        "game:take('yard', { 2, 6 }, 3) game:set_score(3) game:take('yard', { 2, 5 })",
        "1",
    );
    act(&mut game, press("roll", None));
    play_any(&mut game, 0);
    assert_eq!(game.state().winner(), Some(Player::FIRST));
}

#[test]
fn in_crazy_eights_a_card_follows_suit_or_rank_and_an_eight_names_a_suit() {
    // The five of hearts is on the pile. Player 1 has the two of hearts, the five and eight of clubs, and a spade.
    let deal = "for p, kinds in ipairs({ { 2, 31, 34, 40 }, { 3, 14 } }) do
          for _, card in ipairs(game:zone('hand', p)) do game:remove(card) end
          game:fill(game:zone('hand', p), kinds)
        end
        game:fill('pile', 5) game.vars.suit = 'hearts'";
    let mut game = staged("crazy_eights", 2, deal, "");
    let legal = game.legal_actions();
    let played = |action: &Action| game.state().board.tile(action.cells()[0]).unwrap().kind;
    assert_eq!(Vec::from_iter(legal.iter().map(played)), [2, 31, 34, 34, 34, 34]);
    act(&mut game, legal[5]);
    assert!(
        matches!(game.legal_actions()[..], [Action::Place(_)]),
        "with no spade, the only move is to draw"
    );
    play_any(&mut game, 0);
    assert_eq!((count_in(&game, "hand", Some(Player::SECOND)), game.legal_actions().len()), (3, 1));
}

#[test]
fn in_crazy_eights_the_pile_becomes_the_deck_but_for_its_top() {
    let mut game = staged("crazy_eights", 2, "game:take('deck', 'pile', 52) game:fill('hand', 8)", "");
    play_any(&mut game, 0);
    assert_eq!((count_in(&game, "pile", None), count_in(&game, "deck", None)), (1, 38));
}

#[test]
fn in_sea_battle_ships_do_not_touch_a_hit_fires_again_and_a_sunk_ship_scores() {
    let mut game = staged("sea_battle", 2, "", "");
    let across = |row, col| Action::PlaceAs(Cell::new(row, col), "across".parse().unwrap());
    assert!(game.check(across(1, 7)).is_err() && game.check(across(11, 1)).is_err());
    for row in (1..20).step_by(2) {
        act(&mut game, across(row, 1));
        assert!(game.check(across(row + 1, 2)).is_err());
    }
    act(&mut game, place(19, 1));
    assert_eq!((game.state().player(), game.state().scores[0]), (Player::FIRST, 0));
    act(&mut game, place(19, 2));
    assert_eq!(game.state().scores[0], 1);
    assert!(game.check(place(20, 3)).is_err() && game.check(place(1, 1)).is_err());
    act(&mut game, place(20, 10));
    assert_eq!(game.state().player(), Player::SECOND);
}
