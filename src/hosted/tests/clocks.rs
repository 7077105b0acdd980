use std::time::Duration;

use super::*;
use crate::content::Script;
use crate::hosted::GuestId;
use crate::model::{Millis, Reason, Seat};
use crate::wire::{Stage, Terms};

fn timed(seconds: u32) -> World {
    World::of(Script::inline("test", GOMOKU).into(), Terms { clock: Some(seconds), ..Terms::default() })
}

fn left(person: &mut Person) -> [u32; 2] {
    [Seat::FIRST, Seat::SECOND].map(|seat| person.view().time_left(seat).unwrap().0)
}

#[test]
fn the_room_keeps_the_clocks_with_nobody_there_and_the_replay_holds_them() {
    let world = timed(20);
    let [mut ann, mut bo] = pair(&world);
    world.wait(3000);
    assert_eq!((left(&mut bo), ann.act(place(1, 1))), ([17_000, 20_000], None));
    world.cut();
    assert!(!world.room(|room| room.is_idle()));
    world.wait(20_000);
    assert!(world.room(|room| room.is_idle()));
    world.restart(0);
    bo.come_back(&world);
    let state = bo.replay().unwrap().check().unwrap().state;
    assert_eq!(
        (state.outcome.unwrap().reason(), state.now, bo.lobby().stage),
        (&Reason::TimeUp, Millis(23_000), Stage::Over)
    );
}

#[test]
fn a_restart_charges_no_clock_for_the_gap_or_for_the_way_back() {
    let world = timed(60);
    let [mut ann, mut bo] = pair(&world);
    world.wait(2000);
    assert_eq!(ann.act(place(1, 1)), None);
    world.wait(6000);
    world.restart(3_600_000);
    ann.come_back(&world);
    world.wait(10_000);
    assert_eq!(left(&mut ann), [58_000, 54_000]);
    bo.come_back(&world);
    world.wait(1000);
    assert_eq!((bo.act(place(2, 2)), left(&mut ann)), (None, [58_000, 53_000]));
}

#[test]
fn after_a_restart_the_clock_does_not_wait_for_ever_for_a_player_who_stays_away() {
    let world = timed(10);
    let [mut ann, _] = pair(&world);
    assert_eq!(ann.act(place(1, 1)), None);
    world.restart(0);
    ann.come_back(&world);
    world.wait(30_000);
    world.wait(10_000);
    assert_eq!(ann.lobby().stage, Stage::Over);
}

#[test]
fn lag_is_refunded_up_to_half_a_second_a_turn() {
    for (lag, charged) in [(200, 800), (60_000, 500)] {
        let world = timed(60);
        let [mut ann, mut bo] = pair(&world);
        world.room(|room| room.note_lag(GuestId(2), Duration::from_millis(lag)));
        assert_eq!(ann.act(place(1, 1)), None);
        world.wait(1000);
        assert_eq!((bo.act(place(2, 2)), left(&mut ann)), (None, [60_000, 60_000 - charged]));
    }
}

#[test]
fn an_untimed_game_goes_on_for_weeks() {
    let world = World::new(GOMOKU);
    let mut people = pair(&world);
    for turn in 0..9_u8 {
        world.wait(60_000);
        world.wait(3 * 24 * 3_600_000);
        assert_eq!(people[usize::from(turn % 2)].act(place(1 + turn % 2, 1 + turn / 2)), None);
    }
    assert_eq!(people[0].replay().unwrap().check().unwrap().state.now, Millis(9 * 60_000));
}
