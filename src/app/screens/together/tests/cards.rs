//! A game with secrets in a room.

use super::*;
use crate::scene::Sprite;

#[test]
fn each_seat_of_crazy_eights_is_drawn_its_own_hand_only() {
    let server = TestServer::start();
    let (mut ann, link) = hosted(&server, invite_to_level("games/crazy_eights"));
    let mut bo = guest("Bo", &link);
    let faces_in_sight = |app: &mut Harness, name: &str| {
        app.reaches("play").until(|app| app.context().themes.loading().is_none()).wait(9.0).wait(1.0);
        let path = |sprite| match sprite {
            Sprite::Picture { picture, .. } | Sprite::Turned { picture, .. } => {
                Some(picture.0.path.to_string())
            }
            _ => None,
        };
        Vec::from_iter(app.check_every_size(name).quads().into_iter().filter_map(|quad| path(quad.sprite)))
    };
    let (of_ann, of_bo) = (faces_in_sight(&mut ann, "room_cards_1"), faces_in_sight(&mut bo, "room_cards_2"));
    let only_in = |one: &[String], other: &[String]| one.iter().filter(|face| !other.contains(face)).count();
    assert_eq!((only_in(&of_ann, &of_bo), only_in(&of_bo, &of_ann)), (7, 7));
    assert!(ann.shows("Your turn") && !bo.shows("Your turn") && bo.shows("Player 1 to move"));
}
