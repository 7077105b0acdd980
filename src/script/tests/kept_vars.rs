//! The copies of `game.vars` that undo and the viewer keep.

use super::*;
use crate::games::scripted::ScriptedState;
use crate::games::scripted::{Datum, Entries};
use crate::model::Direction;
use crate::replay::Timeline;
use crate::rules::State;

const LEFT: Action = Action::Go(Direction::Left);

/// `play` is on line 3.
fn game(opening: &str, play: &str) -> Referee {
    start(&format!(
        "return {{ api = 2, game = 'board', layout = '1 .', on_start = function(game) {opening} end,
           moves = function() return {{ {{ direction = 'left' }} }} end,
           play = function(game) {play} end }}"
    ))
}

fn table_in<'a>(state: &'a State, path: &[&str]) -> &'a Entries {
    let inner =
        |table: &'a Entries, name: &&str| table.table_at(&Datum::String(name.as_bytes().into())).unwrap();
    path.iter().fold(ScriptedState::of(state).vars.of(0).unwrap(), inner)
}

#[test]
fn a_table_that_a_move_leaves_alone_is_shared_by_all_states() {
    let mut game = game(
        "local big = {} for i = 1, 500 do big[i] = i end game.vars.world = { big = big, n = 0 }",
        "game.vars.world.n = game.vars.world.n + 1",
    );
    for _ in 0..5 {
        act(&mut game, LEFT);
    }
    let timeline = Timeline::of(&Replay::of(&game, &Meta::now(Origin::Played))).unwrap();
    let frames = timeline.frames.iter().map(|frame| &frame.state).collect();
    for states in [game.earlier_states().chain([game.state()]).collect::<Vec<_>>(), frames] {
        assert_eq!(states.len(), 6);
        for pair in states.windows(2) {
            assert!(table_in(pair[0], &["world", "big"]).is(table_in(pair[1], &["world", "big"])));
            assert_ne!(table_in(pair[0], &["world"]), table_in(pair[1], &["world"]));
        }
    }
}

#[test]
fn the_copies_that_are_kept_have_a_limit_and_those_that_are_dropped_do_not_count() {
    let mut game = game("", "game.vars.text = ('x'):rep(1000):rep(300) .. game:moves()");
    for _ in 0..20 {
        act(&mut game, LEFT);
        act(&mut game, Action::Undo);
    }
    // 894 copies of 300 KB are just under 256 MiB.
    for _ in 0..894 {
        act(&mut game, LEFT);
    }
    assert_has(
        &stop(&mut game, LEFT),
        "lake.lua:3: the copies of `game.vars` that this game keeps are past the limit of 256 MiB",
    );
    assert_eq!(game.state().moves, 894);
}
