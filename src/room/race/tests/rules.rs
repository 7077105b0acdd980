use super::*;
use crate::model::{Attack, Refusal, Status};
use crate::room::race::Spot;
use crate::room::race::messages::Attempt;

const PLAIN: &str = "layout = '1122\\n3344\\n5566'";

fn refusal_of(keys: &str, names: &[Occupant]) -> String {
    Race::new(level(keys), 1, names, 1).err().unwrap()[0].one_line()
}

#[test]
fn forty_racers_get_one_deal_and_a_live_ranking() {
    let track = Track::of("rows = 4, cols = 6", 40);
    assert!((2..=40).all(|number| track.view(number).board == track.view(1).board));

    let mut track = Track::of(PLAIN, 40);
    track.take_pairs(7, 3).take_pairs(30, 1);
    let places = track.places();
    assert_eq!((places[6], places[29], places[0], places[39]), (1, 2, 3, 3));
    track.take_pairs(30, 3);
    assert_eq!((track.places()[6], track.places()[29], track.tiles(1)), (2, 1, 12));
}

#[test]
fn what_cannot_be_raced_is_refused() {
    assert_eq!(refusal_of(DUEL, &people(7)), "This level is for at most 6 racers.");
    assert_eq!(refusal_of("game = 'gomoku'", &people(2)), "Only a level for one can be raced.");
    let puzzle = Arc::new(Bundle::from(builtin_level("games/sokoban").unwrap()));
    let with_computer = Race::new(puzzle.clone(), 1, &[Occupant::Human, Occupant::Computer(3)], 1);
    assert!(with_computer.is_err() && Race::new(puzzle, 1, &people(2), 1).is_ok());
}

#[test]
fn nobody_has_a_board_or_a_move_during_the_countdown() {
    let mut race = Race::new(level(PLAIN), 1, &people(2), 1).unwrap();
    race.advance(COUNTDOWN - Millis(1));
    let RaceReport::Opened(opening) = race.opening(Some(racer(1))) else { panic!() };
    assert!(opening.board.is_none() && opening.field.iter().all(|seen| seen.silhouette.is_none()));
    let attempt = Attempt { serial: 1, action: pair(1, 1), tiles: [None; 2] };
    assert_eq!(race.receive(racer(1), RaceRequest::Act(attempt)), Err(Refusal::NotYourTurn));
}

#[test]
fn the_first_finish_wins_and_the_rest_get_a_last_call() {
    let mut track = Track::of(PLAIN, 3);
    track.wait(20_000).take_pairs(2, 6).wait(1000).take_pairs(3, 6).take_pairs(1, 1);
    assert_eq!(track.race.clock().closes_at, Some(Millis(40_000)));
    assert!(!track.wait(18_900).race.clock().is_over);
    assert!(track.wait(100).mirror(1).clock().is_over);
    assert_eq!(track.places(), [3, 1, 2]);
    assert_eq!(track.mirror(1).act(pair(1, 3)), Err(Refusal::GameOver));
}

#[test]
fn it_ends_when_no_person_is_left_and_who_gives_up_is_last() {
    let mut track = Track::new(level(PLAIN), vec![Occupant::Human, Occupant::Computer(1)], 0);
    track.take_pairs(1, 4).act(1, Action::Resign);
    assert!(track.race.clock().is_over);
    assert_eq!(track.places(), [2, 1]);
}

#[test]
fn an_attack_goes_to_the_rival_ahead_or_the_chosen_one_or_all() {
    let mut track = Track::of(DUEL, 4);
    track.take_pairs(2, 3).take_pairs(3, 2).take_pairs(4, 1);
    let hits = |track: &Track| [1, 2, 3, 4].map(|number| track.view(number).score / 7000);
    track.act(1, press("flip")).wait(600);
    assert_eq!((hits(&track), track.view(4).score), ([0, 0, 0, 1], 7101));
    track.act(2, press("flip")).wait(600);
    assert_eq!(hits(&track), [0, 0, 1, 1]);
    track.mirror(1).choose_target(Some(racer(2)));
    track.act(1, press("flip")).wait(600);
    assert_eq!(hits(&track), [0, 1, 1, 1]);
    track.act(3, press("all")).wait(600);
    assert_eq!(hits(&track), [1, 2, 1, 2]);
    track.replay().check().unwrap();
}

#[test]
fn a_racer_cannot_send_an_attack_a_hint_or_an_undo_past_the_rules() {
    let mut track = Track::of(DUEL, 2);
    let forged = Action::Suffer(Attack { id: "flip".parse().unwrap(), amount: 9, from: racer(2) });
    track.take_pairs(1, 1).act(1, forged).act(1, pair(2, 1).as_hint().unwrap()).act(1, Action::Undo);
    assert_eq!((track.refusals(1), track.view(1).score), (vec!["NotInThisGame".to_owned(); 3], 100));

    let mut track = Track::of(PLAIN, 2);
    assert_eq!(track.take_pairs(1, 1).act(1, Action::Undo).tiles(1), 12);
}

#[test]
fn a_miniature_has_no_kinds_and_no_shape_where_the_deal_has_secrets() {
    let mut track = Track::of(PLAIN, 2);
    let seen = track.take_pairs(1, 1).mirror(2).field[0].clone();
    assert_eq!(
        seen.silhouette.as_ref().unwrap().rows()[0],
        [Spot::Empty, Spot::Empty, Spot::Tile, Spot::Tile]
    );
    assert_eq!(serde_json::to_string(&seen.silhouette).unwrap(), r#"["..oo","oooo","oooo"]"#);

    let mut track =
        Track::of(&format!("{PLAIN}, on_start = function(game) game:set_cover(3, 1, 'back') end"), 2);
    let seen = track.take_pairs(1, 1).mirror(2).field[0].clone();
    assert_eq!((seen.silhouette, seen.progress.tiles), (None, 10));
}

#[test]
fn a_question_stops_its_board_but_not_the_race() {
    let mut track =
        Track::of(&format!("api = 2, {PLAIN}, on_start = function(game) game:ask('Ready?') end"), 2);
    track.act(2, Action::Answer(1)).wait(5000).take_pairs(2, 6).wait(1000);
    track.act(1, Action::Answer(1)).wait(500).take_pairs(1, 6);
    assert_eq!((track.view(1).now, track.places()), (Millis(500), vec![2, 1]));
    assert_eq!(track.replay().check().unwrap().placings[0].progress.finished_at, Some(Millis(6500)));
}

#[test]
fn a_dead_end_is_shuffled_and_the_time_limit_holds() {
    let mut track = Track::of("layout = '12\\n21', ring = false, time_limit = 5", 2);
    assert!(track.view(1).stuck && !track.wait(700).view(1).stuck);
    assert!(track.wait(4300).race.clock().is_over);
    assert_eq!((track.view(2).status(), track.places()), (Status::Lost, vec![1, 1]));
}

#[test]
fn a_script_that_fails_or_answers_an_attack_ends_the_race_with_its_line() {
    let mut track = Track::of(&DUEL.replace("game:add_score(", "game:attack('back'); print("), 2);
    let fault = track.act(1, press("flip")).wait(600).mirror(1).clock().fault.clone().unwrap();
    assert!(fault.contains("course.lua:5") && fault.contains("cannot be used in `on_attack`"), "{fault}");
    track.replay().check().unwrap();
}

#[test]
fn attacks_belong_to_api_3() {
    let message = refusal_of("api = 2, on_attack = function() end", &people(2));
    assert!(message.contains("on_attack") && message.contains("api = 3"), "{message}");
    let message =
        refusal_of("api = 3, on_start = function(game) game:attack('fog', { amount = 300 }) end", &people(2));
    assert!(message.contains("from 0 to 255"), "{message}");
}

#[test]
fn its_deeds_give_the_race_again() {
    let (mut race, replay) = finished(shipped(), 5, &[5, 4, 5]);
    let names = replay.race.as_ref().unwrap().names.clone();
    let mut again = Race::new(shipped(), 5, &names, 1).unwrap();
    for deed in race.take_deeds() {
        again.redo(deed).unwrap();
    }
    again.redo_wait(race.clock().elapsed);
    assert_eq!(again.replay(&names, 0).to_ron(), replay.to_ron());
}
