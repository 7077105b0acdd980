//! The example packs do what their descriptions say.

use std::collections::BTreeSet;

use super::*;
use crate::library::catalog;
use crate::model::{Face, Seat, Status};

fn face_texts(game: &Referee) -> BTreeSet<String> {
    let text = |face: &Option<Face>| match face {
        Some(Face::Text(text)) => text.english().to_owned(),
        other => panic!("{other:?}"),
    };
    game.state().board.tiles().map(|(_, tile)| text(&tile.marks().face)).collect()
}

/// A shipped lesson with another list in it, as a teacher would write it.
fn lesson(list: &str) -> Result<Referee, Vec<String>> {
    let mut script = catalog::builtin_level("words/animals").unwrap();
    let ((before, _), (_, after)) =
        (script.source.split_once("[[").unwrap(), script.source.split_once("]]").unwrap());
    script.source = format!("{before}[[\n{list}]]{after}");
    try_start(script.into())
}

#[test]
fn a_teacher_changes_only_the_list() {
    let game = lesson("钥匙　＝　key\r\n\n  ice cream=冰淇淋 \n3 + 4 = 7\n").unwrap();
    assert_eq!(
        face_texts(&game),
        ["钥匙", "key", "ice cream", "冰淇淋", "3 + 4", "7"].map(String::from).into()
    );
    assert_eq!(
        face_texts(&lesson("3 + 4 = 7\n2 + 5 = 7").unwrap()).len(),
        2,
        "either sum would fit either 7"
    );
    let problem = lesson("猫 = cat\n狗 dog").err().unwrap().remove(0);
    assert_has(&problem, "animals.lua");
    assert_has(&problem, "write \"狗 dog\" as `one side = the other side`");
}

#[test]
fn the_whole_mahjong_set_is_dealt_and_any_two_flowers_match() {
    let game = shipped("flowers/flowers", 1);
    let board = &game.state().board;
    let count = |kind| board.tiles().filter(|(_, tile)| tile.kind == kind).count();
    assert_eq!((1..=36).filter(|&kind| count(kind) == 4).count(), 34);
    assert!((41..=48).all(|kind| count(kind) == 1));
    assert!(
        board.are_alike(41, 44)
            && board.are_alike(45, 47)
            && !board.are_alike(44, 45)
            && !board.are_alike(1, 2)
    );
}

fn with_items(level: &str) -> Referee {
    let home = crate::content::Home::in_memory();
    try_start(catalog::bundle(&home, level, &["items".into()]).unwrap()).unwrap()
}

#[test]
fn combos_earn_a_freeze_that_stops_the_clock_and_then_a_mirror() {
    let mut game = with_items("classic");
    for _ in 0..8 {
        play_any(&mut game, 1);
    }
    let left = game.state().time_left(Seat::FIRST);
    act(&mut game, press("freeze", None));
    wait(&mut game, 10).unwrap();
    assert_eq!(game.state().time_left(Seat::FIRST), left);

    let mut expected = game.state().board.codes();
    expected[..2].iter_mut().for_each(|row| row.reverse());
    act(&mut game, press("mirror", None));
    assert_eq!(game.state().board.codes(), expected);
}

#[test]
fn a_bomb_leaves_every_tile_a_partner_under_alike_too() {
    let mut game = with_items("make_ten/make_ten");
    act(&mut game, press("bomb", Some((3, 3))));
    let board = &game.state().board;
    let kinds: Vec<_> = board.tiles().map(|(_, tile)| tile.kind).collect();
    assert!(kinds.len() <= 42 && board.alike().unwrap().pair_up(&kinds).1.is_empty());
}

#[test]
fn the_descent_offers_three_perks_between_boards_that_grow() {
    let mut game = shipped("descent/descent", 1);
    let mut sizes = vec![game.state().board.tiles().count()];
    while !game.state().is_over() {
        let choices = game.state().question().map(|question| question.choices.len());
        play_any(&mut game, 0);
        if let Some(choices) = choices {
            assert_eq!(choices, 3);
            sizes.push(game.state().board.tiles().count());
        }
    }
    assert_eq!((game.state().status(), sizes), (Status::Won, vec![16, 24, 36, 48, 70, 96]));
    replayed(&game);
}

#[test]
fn a_story_level_opens_and_ends_with_a_card_and_its_replay_carries_its_files() {
    let mut game = shipped("moon_rabbit/1_garden", 1);
    let mut cards = 0;
    while !game.state().is_over() {
        cards += game.state().question().iter().filter(|card| card.picture.is_some()).count();
        play_any(&mut game, 1);
    }
    assert_eq!((cards, game.state().status(), game.state().time_limit), (2, Status::Won, None));
    let text = replayed(&game);
    assert_has(&text, "\"art/rabbit.svg\": Text(");
    assert_has(&text, "\"sounds/gong.ogg\": Base64(");
}
