//! At 200 ms of round trip.

use super::*;
use crate::model::{Event, Refusal};
use crate::room::race::FLIGHT;

fn distant(keys: &str) -> Track {
    Track::new(level(keys), people(2), 100)
}

fn matches_shown(track: &Track, number: u8) -> usize {
    let events = track.news[racer(number).index()].iter().flat_map(|news| match news {
        RaceNews::Changed { after, .. } => &after.events[..],
        _ => &[],
    });
    events.filter(|event| matches!(event, Event::Matched { .. })).count()
}

fn taken(track: &Track, number: u8) -> Vec<Action> {
    track.replay().of_racer(racer(number)).actions.iter().map(|entry| entry.action).collect()
}

#[test]
fn a_match_shows_in_the_next_frame_and_the_next_follows_at_once() {
    // Each pair can go only once the one inside it has, and the tiles above have fallen.
    let mut track = distant("layout = '.2..\\n3123\\n#1##', ring = false, gravity = 'down'");
    let cell = Cell::new;
    assert_eq!(track.act(1, Action::Match(cell(2, 2), cell(3, 2))).view(1).board.codes()[2], [-1, 2, -1, -1]);
    assert_eq!(track.act(1, Action::Match(cell(3, 2), cell(2, 3))).tiles(1), 2);
    assert_eq!(track.act(1, Action::Match(cell(2, 1), cell(2, 4))).tiles(1), 0);
    assert!(taken(&track, 1).is_empty() && !track.view(1).is_over());

    track.wait(200);
    assert!(track.view(1).is_over() && track.refusals(1).is_empty());
    assert_eq!((taken(&track, 1).len(), matches_shown(&track, 1), track.view(1).score), (3, 3, 300));
}

#[test]
fn a_wrong_pair_is_refused_at_once_also_under_alike() {
    let mut track = distant("api = 2, layout = '1955', alike = function(a, b) return a + b == 10 end");
    assert_eq!(track.mirror(1).act(pair(1, 2)), Err(Refusal::NotAlike));
    assert_eq!(track.act(1, pair(1, 1)).tiles(1), 2);
}

#[test]
fn the_race_corrects_what_a_script_forbids() {
    let mut track =
        distant("layout = '1122\\n3344', can_match = function(game, match) return match.kind ~= 1 end");
    assert_eq!(track.act(1, pair(1, 1)).act(1, pair(2, 1)).tiles(1), 4);
    assert_eq!(track.wait(200).view(1).board.codes(), [[1, 1, 2, 2], [0, 0, 4, 4]]);
    assert_eq!(track.refusals(1), ["Forbidden(None)"]);
}

#[test]
fn a_repeat_is_never_taken_twice_even_after_a_restart() {
    let mut track = distant(DUEL);
    let request = RaceRequest::Act(track.mirror(1).attempt(press("flip")).unwrap());
    assert_eq!([request; 2].map(|request| track.race.receive(racer(1), request)), [Ok(()), Ok(())]);
    assert_eq!(taken(&track, 1), [press("flip")]);

    let mut again = Race::new(level(DUEL), 1, &track.names, 1).unwrap();
    track.race.take_deeds().into_iter().for_each(|deed| again.redo(deed).unwrap());
    again.receive(racer(1), request).unwrap();
    track.race = again;
    track.wait(2000);
    assert_eq!((taken(&track, 1).len(), taken(&track, 2).len()), (1, 1));
}

#[test]
fn every_move_that_was_made_before_an_attack_arrived_is_taken_before_it() {
    for moment in (0..100 + 100 + FLIGHT.0).step_by(70) {
        let mut track = distant(DUEL);
        track.act(2, press("ice")).wait(moment).take_pairs(1, 2).wait(1500);
        assert!(track.refusals(1).is_empty(), "at {moment}");
        assert!(matches!(taken(&track, 1)[..], [Action::Match(..), Action::Match(..), Action::Suffer(_)]));
    }
}

#[test]
fn a_move_that_crosses_an_attack_follows_its_tiles() {
    let mut track = distant(DUEL);
    track.act(2, press("flip")).wait(200 + FLIGHT.0 + 50).act(1, pair(1, 1)).wait(300);
    assert!(matches!(taken(&track, 1)[..], [Action::Suffer(_), Action::Match(..)]));
    assert_eq!((track.view(1).board.codes()[0].clone(), track.refusals(1).len()), (vec![2, 2, 0, 0], 0));
}

#[test]
fn an_attack_lands_on_a_racer_who_never_answers() {
    let mut track = Track::of(DUEL, 2);
    track.act(2, press("flip")).mirrors.clear();
    assert_eq!((taken(track.wait(1500), 1).len(), taken(track.wait(100), 1).len()), (0, 1));
}
