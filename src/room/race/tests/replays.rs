use super::*;
use crate::model::Attack;
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Waits};
use crate::room::Rerun;
use crate::room::race::{Measure, RaceRerun};

fn duel() -> Track {
    let mut track = Track::of(DUEL, 3);
    track.take_pairs(2, 2).wait(1000).act(1, press("all")).wait(1000).take_pairs(3, 6).wait(15_000);
    track
}

fn failure(text: &str) -> (String, String) {
    let problem = Replay::parse(text).and_then(|replay| replay.check().map(drop)).unwrap_err();
    (problem.message, problem.excerpt.unwrap_or_default())
}

#[test]
fn one_replay_holds_every_board_and_names_the_racers() {
    let replay = duel().replay();
    let placings = replay.check().unwrap().placings;
    let told: Vec<_> = placings.iter().map(|it| (it.name.clone(), it.place, it.progress.tiles)).collect();
    let named = |name: &str| Occupant::Named(name.into());
    assert_eq!(told, [(named("P1"), 3, 12), (named("P2"), 2, 8), (named("P3"), 1, 0)]);
    assert!(replay.format == 3 && replay.is_finished());

    let winners = Replay::parse(&replay.of_winner().to_ron()).unwrap();
    assert_eq!(winners.check().unwrap().state.board.tiles().count(), 0);
    assert_eq!(winners.of_racer(racer(1)).to_ron(), replay.to_ron());
    assert!(winners.share_code().starts_with("lianlian2:"));
    assert_eq!(Replay::from_text(&winners.share_code()).unwrap().0.to_ron(), winners.to_ron());
}

#[test]
fn a_level_of_api_1_is_raced_in_format_3() {
    let (_, replay) = finished(level("rows = 2, cols = 4, tiles = 2"), 1, &[5, 1]);
    let text = replay.to_ron();
    assert!(text.contains("format: 3") && Replay::parse(&text).unwrap().check().is_ok());
}

#[test]
fn an_edit_to_a_rival_is_found_at_its_line() {
    let text = duel().replay().to_ron();
    let (message, line) = failure(&text.replacen("Match((1, 3), (1, 4))", "Match((2, 3), (2, 4))", 1));
    assert!(message.starts_with("on the board of racer 2, action 2"), "{message}");
    assert!(line.contains("(2, 3)"), "{line}");
    for (from, to, cause) in [
        ("places: [3, 2, 1]", "places: [1, 2, 3]", "the places differ"),
        ("is_over: true", "is_over: false", "the race's clock"),
        ("places: [3, 2, 1]", "places: [3, 2]", "one place"),
        ("own: 1", "own: 2", "one board for each racer"),
    ] {
        let (message, _) = failure(&text.replace(from, to));
        assert!(message.contains(cause), "{message}");
    }
}

/// Each board of it verifies alone.
fn forged(sent_at: &[u32], landed_at: &[u32], from: u8) -> Replay {
    let play = |times: &[u32], action| {
        let mut game = Referee::start(level(DUEL), 1).unwrap();
        game.enter_race();
        times.iter().for_each(|&at| drop(game.apply(Millis(at), action).unwrap()));
        game
    };
    let attack = Attack { id: "flip".parse().unwrap(), amount: 7, from: racer(from) };
    let boards = [play(sent_at, press("flip")), play(landed_at, Action::Suffer(attack))];
    let (meta, waits) = (Meta::now(Origin::Played), Waits::default());
    Replay::of_race(
        &[(&boards[0], &waits), (&boards[1], &waits)],
        Measure::TilesLeft,
        &meta,
        Millis(9000),
        true,
    )
}

#[test]
fn each_attack_must_have_been_sent_before_it_landed() {
    forged(&[1000, 1100], &[1600, 1700], 1).check().unwrap();
    for unsent in [forged(&[], &[1600], 1), forged(&[2000], &[1600], 1), forged(&[1000], &[1600, 1700], 1)] {
        let (message, line) = failure(&unsent.to_ron());
        assert!(
            message.ends_with("is an attack that racer 1 had not sent") && line.contains("Suffer"),
            "{message}"
        );
    }
    assert!(forged(&[1000], &[1600], 2).check().is_err());
}

#[test]
fn an_attacked_board_does_not_pass_for_a_game_of_its_own() {
    let mut board = duel().replay().of_racer(racer(3));
    assert!(board.resume().is_err());
    board.race = None;
    let (message, _) = failure(&board.to_ron());
    assert!(message.contains("all from racer 1") && message.contains("refused"), "{message}");
}

#[test]
fn a_rerun_has_every_board_at_any_time() {
    let replay = duel().replay();
    let rerun = RaceRerun::of(&replay).unwrap().unwrap();
    let tiles =
        |time| Vec::from_iter(rerun.field_at(Millis(time)).map(|(_, glimpse)| glimpse.board.tiles().count()));
    assert_eq!([tiles(500), tiles(2000)], [[12, 8, 12], [12, 8, 0]]);
    assert!(Rerun::of(&replay.of_racer(racer(2))).unwrap().divergence.is_none());
}
