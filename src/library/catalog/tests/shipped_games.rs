//! Rules of the shipped games that their players expect.

use std::sync::Arc;

use super::*;
use crate::content::Bundle;
use crate::model::{Action, Cell, Millis, Status};
use crate::referee::Referee;
use crate::referee::fixtures::{place, start};

fn played(id: &str, seed: u64, actions: impl IntoIterator<Item = Action>) -> Referee {
    let mut game = Referee::start(Arc::new(builtin_level(id).unwrap().into()), seed).unwrap();
    for action in actions {
        game.apply(Millis(0), action).unwrap();
    }
    game
}

#[test]
fn a_number_in_mines_digs_around_itself_once_it_has_its_flags() {
    const GRASS: u8 = 9;
    let flag = |row, col| Action::Press("flag".parse().unwrap(), Some(Cell::new(row, col)));
    assert!(played("games/mines", 1, [place(5, 5)]).check(place(1, 4)).is_err());

    let right = played("games/mines", 1, [place(5, 5), flag(1, 3), place(1, 4)]);
    assert!(right.state().board.tile(Cell::new(2, 3)).is_some_and(|tile| tile.kind < GRASS));
    assert!(right.state().status() == Status::Playing && right.check(place(1, 4)).is_err());

    let wrong = played("games/mines", 1, [place(5, 5), flag(2, 3), place(1, 4)]);
    assert_eq!(wrong.state().status(), Status::Lost);
}

#[test]
fn match_three_says_when_it_deals_again() {
    let swaps = [
        [7, 5, 7, 6],
        [5, 5, 5, 6],
        [5, 2, 5, 1],
        [7, 1, 6, 1],
        [5, 8, 4, 8],
        [3, 3, 3, 4],
        [4, 6, 5, 6],
        [2, 2, 2, 1],
        [1, 4, 1, 5],
        [3, 3, 3, 2],
        [5, 7, 5, 8],
        [7, 8, 7, 7],
        [3, 7, 2, 7],
        [3, 1, 3, 2],
        [7, 7, 6, 7],
    ]
    .map(|[row, col, to_row, to_col]| Action::Move(Cell::new(row, col), Cell::new(to_row, to_col)));
    let message = |count| {
        let game = played("games/match_three", 17, swaps.into_iter().take(count));
        game.state().hud.message_at(game.state().now).map(|(text, _)| text.english().to_owned())
    };
    assert_eq!(message(swaps.len() - 1), None);
    assert!(message(swaps.len()).unwrap().contains("new sweets"));
}

#[test]
fn arcade_has_a_picture_for_every_kind_on_its_largest_board() {
    let options = [("size".into(), "10x18".into())].into();
    let bundle = Bundle { options, ..builtin_level("free/arcade").unwrap().into() };
    let game = Referee::start(Arc::new(bundle), 1).unwrap();
    let (board, theme) = (&game.state().board, crate::theme::Theme::builtin());
    assert!(board.cols() == 18 && board.tiles().all(|(_, tile)| !theme.needs_number(tile.kind)));
}

#[test]
fn square_colours_takes_a_list_of_one() {
    let game = start("return { api = 2, square_colours = { '#102030' } }", 1);
    assert_eq!(game.level().colours.squares, Some([[0x10, 0x20, 0x30]; 2]));
}
