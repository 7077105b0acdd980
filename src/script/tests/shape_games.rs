//! The rules of Hex, Chinese checkers, Dots and boxes, Mahjong and Triple tile.

use super::*;
use crate::library::catalog::builtin_level;
use crate::model::{Player, Status};
use crate::rules::Rng;

/// The shipped game with these choices. `setup` is the body of a modifier's function of that name.
fn chosen(stem: &str, options: &[(&str, &str)], setup: &str, seed: u64) -> Referee {
    let stage = format!("return {{ api = 3, modifier = 'stage', setup = function(level) {setup} end }}");
    let mut bundle =
        Bundle::new(builtin_level(&format!("games/{stem}")).unwrap(), vec![Script::inline("stage", &stage)]);
    bundle.options.extend(options.iter().map(|&(id, choice)| (id.into(), choice.into())));
    Referee::start(Arc::new(bundle), seed).unwrap_or_else(|problems| panic!("{problems:?}"))
}

/// For `chosen`: runs `code` after the game's own start.
fn after_start(code: &str) -> String {
    format!("local start = level.on_start; level.on_start = function(game) start(game); {code} end")
}

/// For `chosen`: of the legal moves, leaves only the next in the order from which the tiles were dealt.
const FOLLOW_THE_DEAL: &str = "
    local start, moves, order = level.on_start, level.moves
    level.on_start = function(game)
      local find = game.clearing_order
      game.clearing_order = function(...) order = find(...); return order end
      start(game)
    end
    level.moves = function(game)
      local wanted = order[game:moves() + 1]
      local function is(cell, other) return cell == other or cell and other and cell.row == other.row and cell.col == other.col end
      for _, move in ipairs(moves(game)) do
        if is(move.to, wanted[1]) and is(move.from, wanted[2]) then return { move } end
      end
      return {}
    end";

fn place_all(game: &mut Referee, cells: &[(u8, u8)]) {
    for &cell in cells {
        act(game, Action::Place(cell.into()));
    }
}

fn play_out(game: &mut Referee, rng: &mut Rng) {
    while !game.state().is_over() {
        let mut moves = game.legal_actions();
        moves.retain(|action| !action.cells().is_empty());
        act(game, moves[rng.below(moves.len())]);
    }
}

#[test]
fn hex_is_won_by_a_chain_between_the_players_own_sides() {
    let mut game = chosen("hex", &[("size", "7")], "", 1);
    // Red runs down the short diagonal. Blue's stones on the long one do not touch each other.
    for row in 1..=6 {
        place_all(&mut game, &[(row, 8 - row), if row == 4 { (7, 7) } else { (row, row) }]);
    }
    assert!(!game.state().is_over());
    place_all(&mut game, &[(7, 1)]);
    assert_eq!(game.state().winner(), Some(Player::FIRST));
    replayed(&game);

    let mut game = chosen("hex", &[("size", "7")], "", 1);
    (1..=7).for_each(|col| place_all(&mut game, &[(2, col), (5, col)]));
    assert_eq!(game.state().winner(), Some(Player::SECOND));
}

#[test]
fn chinese_checkers_seats_each_player_at_their_own_point_of_the_star() {
    for players in 2..=6 {
        let game = chosen("chinese_checkers", &[("players", &players.to_string())], "", 1);
        let board = &game.state().board;
        assert_eq!((board.cells().count(), board.tiles().count()), (121, 10 * usize::from(players)));
        assert_eq!(game.legal_actions().iter().filter(|action| action.cells().len() == 2).count(), 14);
        for player in Player::all(players) {
            let (middle, topology) = (board.topology().position_of(Cell::new(9, 9)), board.topology());
            let marbles = board.tiles().filter(|(_, tile)| tile.kind == player.number());
            let (x, y) = marbles
                .map(|(cell, _)| topology.position_of(cell))
                .fold((0.0, 0.0), |(x, y), at| (x + at.0 - middle.0, y + at.1 - middle.1));
            let degrees = f32::atan2(-x, y).to_degrees().round().rem_euclid(360.0);
            assert_eq!(degrees, f32::from(topology.seat_of(player)));
        }
    }
}

#[test]
fn a_marble_that_stays_at_home_cannot_keep_another_player_from_winning() {
    let filled = "for _, cell in ipairs(game:cells('d')) do game:set(cell, 1) end
        game:set(1, 13, 2); game:move({ 4, 10 }, { 5, 10 }); game:set(9, 9, 2)";
    let mut game = chosen("chinese_checkers", &[], &after_start(filled), 1);
    act(&mut game, Action::Move(Cell::new(5, 10), Cell::new(4, 10)));
    assert_eq!(game.state().winner(), Some(Player::FIRST));
}

#[test]
fn the_fourth_side_of_a_box_scores_it_and_keeps_the_turn() {
    let mut game = chosen("dots_and_boxes", &[("size", "3"), ("players", "3")], "", 1);
    place_all(&mut game, &[(1, 2), (2, 1), (3, 2), (1, 4), (2, 5), (3, 4), (2, 3)]);
    assert_eq!((&game.state().scores[..3], game.state().player()), (&[2, 0, 0][..], Player::FIRST));
    play_out(&mut game, &mut Rng::for_search(1));
    let (state, best) = (game.state(), game.state().scores.into_iter().max().unwrap());
    assert_eq!(state.scores.iter().sum::<i64>(), 9);
    assert!(
        Player::all(3).all(|player| state.winners().contains(player) == (state.score_of(player) == best))
    );
    replayed(&game);
}

#[test]
fn each_deal_of_mahjong_and_triple_tile_can_be_cleared() {
    let mahjong = [("turtle", 144), ("pagoda", 94), ("butterfly", 70), ("courtyard", 90), ("hill", 64)];
    let heaps = [("small", 36), ("medium", 72), ("large", 126)];
    for (stem, option, choices) in [("mahjong", "layout", &mahjong[..]), ("triple_tile", "heap", &heaps)] {
        for (&(choice, tiles), seed) in choices.iter().flat_map(|choice| [(choice, 1), (choice, 2)]) {
            let mut game = chosen(stem, &[(option, choice)], FOLLOW_THE_DEAL, seed);
            assert_eq!(game.state().board.tiles().count(), tiles, "{choice}");
            play_out(&mut game, &mut Rng::for_search(seed));
            assert_eq!(
                (game.state().status(), game.state().board.tiles().count()),
                (Status::Won, 0),
                "{choice}"
            );
        }
    }
}

#[test]
fn the_turtle_has_four_tiles_of_each_kind_and_thirty_five_that_are_free() {
    let game = shipped("games/mahjong", 3);
    let board = &game.state().board;
    assert!((1..=36).all(|kind| board.tiles().filter(|(_, tile)| tile.kind == kind).count() == 4));
    assert_eq!(board.tiles().filter(|&(cell, _)| board.is_free(cell)).count(), 35);
}

#[test]
fn mahjong_offers_a_shuffle_when_no_pair_is_left() {
    let stuck = "for _, tile in ipairs(game:tiles()) do game:remove(tile) end
        for col, kind in ipairs({ 1, 2, 1, 2 }) do game:set(1, col, kind) end";
    let mut game = chosen("mahjong", &[], &after_start(stuck), 1);
    assert!(game.legal_actions().iter().all(|action| action.cells().is_empty()));
    act(&mut game, press("mix", None));
    play_out(&mut game, &mut Rng::for_search(1));
    assert_eq!(game.state().status(), Status::Won);
}

#[test]
fn a_seventh_tile_loses_triple_tile_unless_it_makes_a_triple() {
    for (kind, status, tray) in
        [(2, Status::Playing, [1, 1, 3, 3, 0, 0, 0]), (4, Status::Lost, [1, 1, 2, 2, 3, 3, 4])]
    {
        let staged = format!("game:fill('tray', {{ 1, 1, 2, 2, 3, 3 }}); game:set(16, 1, {kind})");
        let mut game = chosen("triple_tile", &[], &after_start(&staged), 1);
        place_all(&mut game, &[(16, 1)]);
        assert_eq!(
            (game.state().status(), game.state().board.codes().pop().unwrap()),
            (status, tray.to_vec())
        );
    }
}
