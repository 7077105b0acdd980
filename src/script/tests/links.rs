//! A board game that borrows the link finder and the dealer.

use super::*;
use crate::model::{Event, Player};

fn duel() -> &'static str {
    let (_, section) =
        include_str!("../../../docs/making/board-reference.md").split_once("\n## Links").unwrap();
    section.split("```lua\n").nth(1).unwrap().split("```").next().unwrap()
}

fn with_keys(keys: &str) -> String {
    duel().replace("rows = 6, cols = 6", keys)
}

fn step(from: (u8, u8), to: (u8, u8)) -> Action {
    Action::Move(from.into(), to.into())
}

#[test]
fn the_manuals_link_game_for_two_is_played_until_the_board_is_clear() {
    let mut game = start(duel());
    assert_eq!(game.state().board.tiles().count(), 36);
    let mut expected = [0; 2];
    for number in 0..18 {
        let events = play_any(&mut game, 1);
        let link = events
            .iter()
            .find_map(|event| if let Event::Matched { link, .. } = event { Some(link) } else { None });
        expected[number % 2] += i64::from(link.unwrap().turns()) + 1;
    }
    let state = game.state();
    assert_eq!(Player::all(2).map(|player| state.score_of(player)).collect::<Vec<_>>(), expected);
    let leaders = Player::all(2).filter(|player| expected[player.index()] == expected[0].max(expected[1]));
    assert!(state.is_over() && state.board.tiles().next().is_none());
    assert!(state.winners().iter().eq(leaders));
    assert_has(&replayed(&game), "Board(");
}

#[test]
fn links_keep_to_the_levels_reach_and_a_stuck_board_is_shuffled() {
    let legal = |keys: &str| start(&with_keys(keys)).legal_actions();
    let (outer, inner) =
        ([step((1, 1), (1, 4)), step((1, 4), (1, 1))], [step((1, 2), (1, 3)), step((1, 3), (1, 2))]);
    assert_eq!(legal("layout = '1 2 2 1'"), [outer, inner].concat());
    assert_eq!(legal("layout = '1 2 2 1', ring = false"), inner);
    assert_eq!(legal("layout = '1 2 2 1', max_turns = 1"), inner);

    let crossed = start(&with_keys("layout = '1 2\\n2 1'"));
    assert!(crossed.opening_events().contains(&Event::Shuffled) && crossed.legal_actions().len() == 4);
    assert_has(&replayed(&crossed), "Order(");
}

#[test]
fn a_deal_leaves_walls_absent_cells_and_zones_alone() {
    let game = start(&with_keys("layout = '7 . #\\n_ . .', zones = { { id = 'tray', size = 2 } }"));
    let codes = game.state().board.codes();
    assert_eq!((codes[0][0], codes[0][2], codes[1][0], &codes[2][..]), (7, -1, -3, &[0, 0][..]));
    assert!(codes[0][1] > 0 && codes[1][1] > 0 && codes[1][2] > 0);
}

#[test]
fn what_cannot_be_dealt_or_linked_is_refused_with_its_cause() {
    assert_has(&refusal(&with_keys("rows = 3, cols = 3")), "odd number of tiles (9)");
    assert_has(&refusal(&with_keys("rows = 2, cols = 2, grid = 'hex'")), "on one flat grid of squares");
    assert_has(&refusal(&duel().replace("tiles = 9", "rows = 9")), "`rows`");
    assert_has(&refusal(&with_keys("max_turns = 9")), "`max_turns`");
    assert_has(&refusal(&duel().replace("deal({ tiles = 9 })", "match(1, 1, 2, 2)")), "needs two tiles");
    assert_has(&refusal(&duel().replace("api = 3", "api = 2")), "with `api = 3` in a board game");
}

#[test]
fn a_shuffle_goes_the_same_way_on_a_copy_of_the_game() {
    use crate::search::general::Model;
    let mut game =
        start(&with_keys("rows = 4, cols = 4").replace("move.to)\n  end", "move.to); game:shuffle()\n  end"));
    let (mut copy, action) = (game.state().clone(), game.legal_actions()[0]);
    crate::experts::lookahead_for(&game).unwrap().unwrap().play(&mut copy, action).unwrap();
    assert!(game.apply(Millis(0), action).unwrap().contains(&Event::Shuffled));
    assert_eq!(copy.board.codes(), game.state().board.codes());
}

#[test]
fn a_shuffle_of_a_cleared_board_lets_the_game_end() {
    let mut game = start(&with_keys("layout = '1 1'").replace("game:win(game:leaders())", "return"));
    play_any(&mut game, 1);
    assert_eq!(game.state().status(), crate::model::Status::Drawn);
}
