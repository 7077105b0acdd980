//! The rules that the campaign, the arcade run and the daily board build in Lua.

use std::collections::BTreeSet;

use super::*;
use crate::model::{Allowance, Effect, Event, Status};

fn pitch(events: &[Event]) -> i8 {
    let pitch = |event: &Event| match event {
        Event::Effect(Effect::Sound { pitch, .. }) => Some(*pitch),
        _ => None,
    };
    events.iter().find_map(pitch).unwrap()
}

#[test]
fn a_combo_rises_in_pitch_and_points_and_ends_with_a_pause() {
    let mut game = shipped("campaign/05_farmyard", 1);
    let played = [1, 1, 4, 5].map(|seconds| {
        let before = game.state().score;
        (pitch(&play_any(&mut game, seconds)), game.state().score - before)
    });
    assert_eq!(played, [(0, 100), (2, 120), (4, 140), (0, 100)]);
}

#[test]
fn a_combo_of_six_earns_a_wand_that_takes_any_pair() {
    let mut game = shipped("campaign/05_farmyard", 1);
    for _ in 0..6 {
        assert_eq!(game.legal_presses(), []);
        play_any(&mut game, 1);
    }
    let (tiles, wand) = (game.state().board.tiles().count(), game.legal_presses()[0]);
    act(&mut game, wand);
    assert_eq!((game.state().board.tiles().count(), game.legal_presses()), (tiles - 2, vec![]));
}

#[test]
fn combo_points_do_not_bring_a_target_nearer() {
    let mut game = shipped("campaign/04_market_day", 1);
    for _ in 0..3 {
        play_any(&mut game, 1);
    }
    assert_eq!((game.state().score, counter(&game, "Combo bonus")), (300, "60".into()));
}

#[test]
fn ice_thaws_beside_a_match() {
    let mut game = shipped("campaign/31_first_frost", 1);
    let ice = |game: &Referee| -> Vec<Cell> {
        game.state().board.tiles().filter(|(_, tile)| tile.is_locked()).map(|(cell, _)| cell).collect()
    };
    assert_eq!(ice(&game).len(), 8);
    while ice(&game).len() > 4 {
        let (before, score, action) = (ice(&game), game.state().score, game.legal_actions()[0]);
        play_any(&mut game, 5);
        let is_beside = |ice: &Cell| action.cells().iter().any(|cell| cell.distance(*ice) == 1);
        assert!(!ice(&game).iter().any(is_beside));
        let cracked = before.iter().filter(|cell| !is_beside(cell)).count() - ice(&game).len();
        assert_eq!(game.state().score - score, 100 - 50 * cracked as i64);
    }
}

#[test]
fn a_bomb_pays_if_matched_and_costs_time_if_not() {
    let lit = || {
        let mut game = shipped("campaign/36_lit_fuse", 1);
        wait(&mut game, 1).unwrap();
        game
    };
    let mut game = lit();
    let limit = game.state().time_limit.unwrap();
    let (bomb, _) = game
        .state()
        .board
        .tiles()
        .find(|(_, tile)| tile.marks().badge.as_deref() == Some("bomb 15"))
        .unwrap();
    let defusing = game.legal_actions().into_iter().find(|action| action.cells().contains(&bomb)).unwrap();
    game.apply(Millis(15_999), defusing).unwrap();
    assert_eq!((game.state().score, game.state().time_limit), (300, Some(limit)));

    let mut game = lit();
    game.apply(Millis(16_000), defusing).unwrap();
    assert_eq!((game.state().score, game.state().time_limit), (100, Some(limit - Millis(8000))));
}

#[test]
fn an_arcade_run_carries_lives_and_hints_through_eleven_gravities() {
    let mut game = shipped("free/arcade", 2);
    let (mut gravities, mut lives_spent) = (vec![game.state().gravity], 0);
    while !game.state().is_over() {
        let events = play_any(&mut game, 1);
        lives_spent += usize::from(events.contains(&Event::Shuffled));
        if events.contains(&Event::Dealt) {
            assert!(!gravities.contains(&game.state().gravity));
            gravities.push(game.state().gravity);
            assert_eq!(game.state().allowances.left(Allowance::Hint), Some(2 + gravities.len() as u32));
        }
    }
    assert_eq!((game.state().status(), gravities.len()), (Status::Won, 11));
    assert!(lives_spent > 0);
    assert_eq!(counter(&game, "Lives"), (2 + 10 - lives_spent).to_string());
    replayed(&game);
}

#[test]
fn each_weekday_has_its_own_twist() {
    let twist = |date| shipped("free/daily", date).state().hud.goal.clone().unwrap().english().to_owned();
    // 3 March 2031 is a Monday, and so are the other two dates.
    assert_eq!((20310303..=20310309).map(twist).collect::<BTreeSet<_>>().len(), 7);
    assert_eq!([20310303, 20280228, 20290101].map(twist), ["A plain board"; 3]);
}
