//! How short share codes are, and that they hold the whole replay all the same.

use std::sync::Arc;

use super::{complaint, record};
use crate::library::catalog::builtin_level;
use crate::model::{Action, Millis};
use crate::referee::Referee;
use crate::referee::fixtures::{LEVELS, mutate_bytes, play_at_random, random_game, shipped_positions};
use crate::replay::share::CHAT_CHARACTERS;
use crate::replay::{Replay, packed_actions};
use crate::rules::Rng;

/// At a person's uneven pace, in which no two waits are alike. `choose` picks among the legal moves.
fn played(level: &str, moves: usize, choose: impl Fn(&Referee, &mut Rng) -> usize) -> Replay {
    let mut referee = Referee::start(Arc::new(builtin_level(level).unwrap().into()), 7).unwrap();
    let mut rng = Rng::for_search(1);
    while referee.log().len() < moves && !referee.has_ended() {
        let is_stuck = referee.legal_actions().is_empty();
        let action =
            if is_stuck { Action::Shuffle } else { referee.legal_actions()[choose(&referee, &mut rng)] };
        referee.apply(referee.state().now + Millis(300 + rng.below(1500) as u32), action).unwrap();
    }
    record(&referee)
}

fn at_random(referee: &Referee, rng: &mut Rng) -> usize {
    rng.below(referee.legal_actions().len())
}

/// A way to play 2048 that makes for a longer game than chance does.
fn cornering(referee: &Referee, rng: &mut Rng) -> usize {
    let count = referee.legal_actions().len();
    // The moves are listed as up, down, left and right. Keeping off one side is most of the skill.
    if count == 1 { 0 } else { 1 + rng.below(count - 1) }
}

#[track_caller]
fn code_of(replay: &Replay) -> String {
    let code = replay.share_code();
    assert!(code.starts_with("lianlian2:"), "{}", replay.to_ron());
    assert_eq!(Replay::from_text(&code).unwrap().0.to_ron(), replay.to_ron());
    code
}

#[test]
fn the_code_of_a_long_game_is_under_a_third_of_its_whole_ron_packed() {
    for (level, replay, least_moves) in [
        ("2048", played("games/2048", 600, cornering), 150),
        ("arcade", played("free/arcade", 600, at_random), 400),
    ] {
        let (code, plain) = (code_of(&replay).len(), replay.plain_code().len());
        println!("{level}: {} actions, {code} characters, and {plain} in version 1", replay.actions.len());
        assert!(replay.actions.len() >= least_moves && code * 3 < plain);
    }
}

#[test]
fn ordinary_games_fit_a_chat_message() {
    let levels = ["classic", "gomoku", "campaign/01_first_links", "campaign/34_igloo", "free/daily"];
    for level in levels.into_iter().chain(["words/animals", "games/2048"]) {
        let replay = played(level, 60, at_random);
        let (code, plain) = (code_of(&replay).len(), replay.plain_code().len());
        println!("{level}: {} actions, {code} characters, and {plain} in version 1", replay.actions.len());
        assert!(code < CHAT_CHARACTERS, "{level}: {code}");
    }
}

#[test]
fn a_code_holds_the_edits_of_a_script_that_the_dictionary_knows() {
    let mut level = builtin_level("games/2048").unwrap();
    level.source = level.source.replace("local GOAL = 11", "local GOAL = 3");
    let game = play_at_random(Referee::start(Arc::new(level.into()), 1).unwrap(), 60, |_| ());
    let received = Replay::from_text(&code_of(&record(&game))).unwrap().0;
    assert!(received.bundle.level.source.contains("local GOAL = 3") && received.check().is_ok());
}

#[test]
fn every_kind_of_action_comes_back_with_its_hash() {
    for source in LEVELS {
        code_of(&record(&random_game(source, 3, 40, |_| ())));
    }
    for referee in shipped_positions().skip(1).step_by(2) {
        code_of(&record(&referee));
    }
}

#[test]
fn an_edited_replay_is_not_made_valid_by_sharing_it() {
    let sound = record(&random_game(LEVELS[1], 5, 14, |_| ()));
    let (mut quicker, mut richer) = (sound.clone(), sound);
    quicker.actions.last_mut().unwrap().at.0 += 1;
    richer.result.score += 100;
    assert!(complaint(&quicker.share_code()).unwrap().contains("differs from the record"));
    assert!(complaint(&richer.share_code()).unwrap().contains("the score is"));
}

#[test]
fn damaged_actions_never_panic() {
    let actions = record(&random_game(LEVELS[0], 5, 60, |_| ())).actions;
    let (shapes, bytes) = packed_actions::pack(&[actions]);
    let mut rng = Rng::for_search(1);
    let unpacked = (0..500).map(|_| packed_actions::unpack(&shapes, &mutate_bytes(&bytes, &mut rng), 1));
    assert!(unpacked.filter(Option::is_none).count() > 100);
    assert_eq!(packed_actions::unpack(&shapes, &[0xff; 4096], 1), None);
}
