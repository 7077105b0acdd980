//! Whose secrets a picture shows.

use super::*;
use crate::export::film::{Film, Pace};
use crate::model::Player;
use crate::room::Perspective;
use crate::scene::Sprite;

const TWO_SECRETS: &str =
    "return { api = 3, game = 'board', players = 2, layout = '1 . 2', faces = { 'ace', 'king' },
    sides = { { colour = '#ff0000' }, { colour = '#0000ff' } },
    on_start = function(game) game:show_to({ 1, 1 }, 1) game:show_to({ 1, 3 }, 2) end,
    moves = function() return { { to = { 1, 2 } } } end,
    play = function(game) if game:player() == 2 then game:win() end end }";

/// The words on the tiles in any shot of the film of that many moves.
fn seen(moves: usize, perspective: Option<Perspective>) -> Result<Vec<String>, String> {
    let play = |_: &Referee, count| (count < moves).then_some(Action::Place(Cell::new(1, 2)));
    let (replay, look) =
        (recorded(level(TWO_SECRETS), Millis(500), play), ExportLook { perspective, ..look() });
    let recording = Recording::new(&replay, &look).map_err(|problem| problem.message)?;
    let pace = Pace { shortest_gap: 0.5, longest_gap: 0.5, longest_film: 9.0, step: 0.2 };
    let mut words = std::collections::BTreeSet::new();
    let note = |_, quads: &[crate::scene::Quad]| {
        for quad in quads {
            if let Sprite::Label { text, .. } = &quad.sprite {
                words.insert(text.to_string());
            }
        }
        Ok(0)
    };
    Film::new(&recording, 1.0, &pace).for_each_shot(usize::MAX, &|_| true, note).unwrap();
    Ok(words.into_iter().collect())
}

#[test]
fn a_finished_game_shows_everything_or_any_players_view() {
    assert_eq!(seen(2, None).unwrap(), ["ace", "king"]);
    assert_eq!(seen(2, Some(Perspective::Player(Player::FIRST))).unwrap(), ["ace"]);
    assert_eq!(seen(2, Some(Perspective::Player(Player::SECOND))).unwrap(), ["king"]);
    assert_eq!(seen(2, Some(Perspective::Public)).unwrap(), [""; 0]);
    let third = Perspective::Player(Player::try_from(3).unwrap());
    assert_eq!(seen(2, Some(third)).unwrap_err(), "there is no player 3 in this game for 2");
}

#[test]
fn an_unfinished_game_shows_only_what_all_may_see() {
    assert_eq!(seen(1, None).unwrap(), [""; 0]);
    for perspective in [Perspective::Everything, Perspective::Player(Player::FIRST)] {
        assert!(seen(1, Some(perspective)).unwrap_err().contains("not over"));
    }
}
