//! Faces, floors, literal marks, and the pictures that a replay carries.

use super::*;
use crate::model::{Face, Mark, Media};

fn face(game: &Referee, row: u8, col: u8) -> Option<Face> {
    game.state().board.tile(Cell::new(row, col)).unwrap().marks().face.clone()
}

fn words(text: &str) -> Option<Face> {
    Some(Face::Text(text.into()))
}

fn with_files(keys: &str, files: &[Media]) -> Result<Referee, Vec<String>> {
    try_start(
        Script { media: files.iter().cloned().collect(), ..Script::inline("lake", &api_2(keys)) }.into(),
    )
}

#[test]
fn tiles_take_their_faces_in_turn_and_still_match_by_kind() {
    let mut game = start(&api_2(
        "faces = { [1] = { '猫', 'cat' }, [7] = 49 },
      on_match = function(game) game:set(1, 1, 7); game:set_face(2, 1, { theme = 9 }) end",
    ));
    assert_eq!([face(&game, 1, 1), face(&game, 1, 2), face(&game, 2, 1)], [words("猫"), words("cat"), None]);
    act(&mut game, pair(1, 1, 1, 2));
    assert_eq!([face(&game, 1, 1), face(&game, 2, 1)], [words("49"), Some(Face::Theme(9))]);
    replayed(&game);
}

#[test]
fn a_mark_can_stay_a_word_and_a_floor_stays_under_its_cell() {
    let mut game = start(&api_2("on_start = function(game) game:set_badge({ 2, 1 }, { text = 'key' }); game:set_floor(1, 1, 'star') end,
      on_match = function(game) assert(game:floor(1, 1) == 'star' and game:floor(1, 2) == nil) end"));
    act(&mut game, pair(1, 1, 1, 2));
    let board = &game.state().board;
    assert_eq!(board.tile(Cell::new(2, 1)).unwrap().marks().badge, Some(Mark::Literal("key".into())));
    assert_eq!(board.floor(Cell::new(1, 1)), Some(&Mark::Named("star".into())));
}

#[test]
fn a_faulty_face_is_named() {
    let egg = [Media::new("art/egg.svg", &b"<svg/>"[..])];
    for (keys, cause) in [
        (
            "faces = { { picture = 'art/eg.svg' } }",
            "no picture `art/eg.svg` in the pack; did you mean `art/egg.svg`?",
        ),
        ("faces = { { pictur = 'art/egg.svg' } }", "for kind 1, a face is a text"),
        ("faces = { [100] = 'a' }", "there is no kind 100"),
        ("on_start = function(game) game:sound('gong.ogg') end", "no sound `gong.ogg`"),
    ] {
        let problem = with_files(keys, &egg).err().unwrap().remove(0);
        assert_has(&problem, "lake.lua:1");
        assert_has(&problem, cause);
    }
}

#[test]
fn the_players_of_a_card_game_are_numbered_and_no_card_stands_for_them() {
    let game = start(
        "return { api = 3, game = 'board', players = 2, look = 'cards', faces = { 'Ace', 'Two' }, moves = function() end, play = print }",
    );
    assert_eq!(
        game.level().sides.of(crate::model::Player::SECOND, crate::text::Language::English),
        "Player 2"
    );
    assert!(game.level().pieces.iter().all(Option::is_none));
}

#[test]
fn names_for_a_screen_reader_are_checked() {
    let refused = |keys: &str| refusal(&format!("return {{ layout = '11', {keys} }}"));
    assert_has(&refused("api = 2, kind_names = { 'Cat' }"), "needs `api = 3`");
    assert_has(&refused("api = 3, kind_names = { [0] = 'Cat' }"), "there is no kind 0");
    assert_has(&refused("api = 3, kind_names = { true }"), "the name of kind 1 is a text");
    assert_has(&refused("api = 3, picture_names = { ['cat.png'] = 'Cat' }"), "there is no picture `cat.png`");
    assert_has(&refused("api = 3, picture_names = { 'Cat' }"), "it is a table by path");
}
