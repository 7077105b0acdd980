use std::sync::Arc;

use super::*;
use crate::content::{Bundle, Home};
use crate::experts::at_random::any_of;
use crate::experts::review::{Missing, Mistake, Shortfall};
use crate::games::link::{LinkGame, Position};
use crate::library::catalog;
use crate::model::{Action, Millis, Status};
use crate::referee::Referee;
use crate::referee::fixtures::{pair, start};
use crate::replay::{Meta, Origin};
use crate::rules::Rng;
use crate::search::Verdict;
use crate::search::link::solve;

/// Taking the ones of the top row leaves the bottom row crossed for good.
const TRAP: &str = "api = 2, layout = '1 1 # 3 3\\n2 1 2 1 #', ring = false";
/// About two seconds of a release build.
const MEDIAN_NODES: u64 = 2_500_000;

fn reach(game: &Referee) -> Reach {
    game.level().rules::<LinkGame>().unwrap().reach
}

/// With the share of [`MEDIAN_NODES`] that it took.
fn measured(game: &Referee) -> (Review, f32) {
    let replay = Replay::of(game, &Meta::now(Origin::Played));
    let budget = &mut Budget::nodes(4 * MEDIAN_NODES);
    (review(&replay, &Timeline::of(&replay).unwrap(), reach(game), budget), 4.0 * budget.used())
}

fn played(keys: &str, actions: &[Action]) -> Referee {
    let mut game = start(&format!("return {{ {keys} }}"), 1);
    for &action in actions {
        game.apply(game.state().now + Millis(1000), action).unwrap();
    }
    game
}

fn trapped(hooks: &str) -> Review {
    measured(&played(&format!("{TRAP}, {hooks}"), &[pair(1, 1, 1, 2), pair(1, 4, 1, 5)])).0
}

fn named(review: &Review) -> Option<usize> {
    review.losing_move.map(|mistake| mistake.number)
}

#[test]
fn the_losing_match_is_named_under_scripts_that_cannot_save_the_game() {
    for hooks in [
        "can_match = function() return true end",
        "buttons = { { id = 'zap', name = 'Zap', aim = 'tile' } }, on_button = function(game, at) game:remove(at) end",
        "on_match = function(game) if game:score() > 9000 then game:win() end end",
        "on_settle = function(game) game:set_gravity('none') end, target_score = 400",
        "on_second = function(game) game:add_score(1) end, time_limit = 5",
    ] {
        let review = trapped(hooks);
        assert_eq!((named(&review), review.certainty), (Some(1), Certainty::Decided), "{hooks}");
    }
}

#[test]
fn no_match_is_blamed_if_a_script_or_a_target_could_still_save_the_game() {
    for hooks in [
        "target_score = 200",
        "on_match = function(game) if game:score() == 200 then game:win() end end",
        "on_match = function(game) if game:score() == 200 then game:swap(2, 2, 2, 3) end end",
        "on_stuck = function(game) game:swap(2, 2, 2, 3) end",
        "on_second = function(game) if game:time() == 60 then game:swap(2, 2, 2, 3) end end",
    ] {
        let review = measured(&played(&format!("{TRAP}, {hooks}"), &[pair(1, 1, 1, 2)])).0;
        assert_eq!((review.mistakes, review.certainty), (vec![], Certainty::Decided), "{hooks}");
    }
}

#[test]
fn a_match_that_only_a_script_makes_fatal_is_named() {
    let poison = "layout = '1 1 2 2 3 3', on_match = function(game, match)
        if match.kind == 3 and game:count() > 0 then game:lose() end end";
    let lock = "layout = '1 1 2 2 3 3', on_match = function(game, match)
        if match.kind == 3 and game:count(2) > 0 then game:set_lock(1, 3, 'lock') end end";
    for keys in [poison, lock] {
        let lost = measured(&played(keys, &[pair(1, 1, 1, 2), pair(1, 5, 1, 6)])).0.losing_move.unwrap();
        assert_eq!((lost.number, lost.better), (2, pair(1, 3, 1, 4)));
    }
}

#[test]
fn a_match_is_not_blamed_if_the_scripts_forbid_the_better_one() {
    let review = trapped("can_match = function(_, match) return match.from.row == match.to.row end");
    assert_eq!(review.mistakes, []);
}

#[test]
fn a_match_that_was_made_again_is_named_as_a_match() {
    let game = played(TRAP, &[pair(1, 1, 1, 2), Action::Undo, Action::Redo]);
    assert_eq!(measured(&game).0.losing_move.unwrap().played, pair(1, 1, 1, 2));
}

#[test]
fn a_game_lost_to_the_clock_blames_no_move_and_lists_the_bombs() {
    let mut game = shipped("campaign/36_lit_fuse", &[], 1);
    let plan = game.plans()[0].plan.clone();
    for &(one, other) in &plan[..4] {
        game.apply(game.state().now, Action::Match(one, other)).unwrap();
    }
    game.advance(Millis(600_000)).unwrap();
    let review = measured(&game).0;
    assert_eq!((named(&review), review.certainty), (None, Certainty::Decided));
    assert_eq!(Vec::from_iter(review.penalties.iter().map(|blast| blast.length)), [Millis(8000); 3]);
    let more_time = Some(Millis((285_000 - 24_000) / 4 * 48));
    assert_eq!(review.shortfall, Some(Shortfall::Time { missing: Missing::Pairs(48), more_time }));
}

#[test]
fn a_game_lost_to_the_move_limit_names_the_shuffle_or_the_match_that_wasted_a_move() {
    let mut game = played("layout = '1 1 2 2', move_limit = 2", &[Action::Shuffle]);
    game.apply(Millis(2000), game.legal_actions()[0]).unwrap();
    let review = measured(&game).0;
    assert_eq!(review.losing_move.map(|lost| lost.played), Some(Action::Shuffle));
    assert_eq!(review.shortfall, Some(Shortfall::Moves { missing: Missing::Pairs(1) }));

    let coins = "layout = '1 1 2 2 3 3 4 4', move_limit = 2, target_score = 700,
        score_match = function(_, match) return 100 * match.kind end";
    let review = measured(&played(coins, &[pair(1, 7, 1, 8), pair(1, 1, 1, 2)])).0;
    assert_eq!(review.losing_move.map(|lost| (lost.number, lost.better)), Some((2, pair(1, 5, 1, 6))));
    assert_eq!(review.shortfall, Some(Shortfall::Moves { missing: Missing::Points(200) }));
}

fn shipped(level: &str, modifiers: &[&str], seed: u64) -> Referee {
    let modifiers: Vec<_> = modifiers.iter().map(ToString::to_string).collect();
    let bundle: Bundle = catalog::bundle(&Home::in_memory(), level, &modifiers).unwrap();
    Referee::start(Arc::new(bundle), seed).unwrap()
}

/// The first game in which matching at random, once a second, ends in a dead end or a loss.
fn lost_at_random(level: &str, modifiers: &[&str]) -> Referee {
    let play = |seed| {
        let (mut game, rng) = (shipped(level, modifiers, seed), &mut Rng::for_search(seed));
        while let Some(action) = any_of(&game.legal_actions(), rng) {
            game.apply(game.state().now + Millis(1000), action).ok()?;
        }
        (game.state().status() != Status::Won).then_some(game)
    };
    (1..200).find_map(play).unwrap_or_else(|| panic!("{level} is never lost"))
}

/// Checks a named match without trials: by the plain solver, on the boards that the game really had.
fn assert_is_right(game: &Referee, mistake: Mistake) {
    let replay = Replay::of(game, &Meta::now(Origin::Played));
    let before = &Timeline::of(&replay).unwrap().frames[mistake.frame - 1].state;
    let is_solvable_after = |action| {
        let board = crate::experts::link::step::plain_board_after(before, Some(action));
        let verdict =
            solve(&Position::new(&board, reach(game), before.gravity), &mut Budget::nodes(9_000_000));
        assert!(verdict != Verdict::Unknown);
        verdict != Verdict::Unsolvable
    };
    assert_eq!((is_solvable_after(mistake.better), is_solvable_after(mistake.played)), (true, false));
}

#[test]
fn the_losing_match_is_named_in_the_shipped_modes_and_under_modifiers() {
    let games: [(&str, &[&str]); 7] = [
        ("campaign/20_shelves", &[]),
        ("campaign/35_avalanche", &[]),
        ("campaign/39_volcano", &[]),
        ("campaign/45_pagoda", &[]),
        ("free/daily", &[]),
        ("free/arcade", &[]),
        ("campaign/29_maze", &["face_down", "bombs", "items"]),
    ];
    let mut shares = Vec::new();
    for (level, modifiers) in games {
        let game = lost_at_random(level, modifiers);
        let (review, share) = measured(&game);
        assert!(review.losing_move.is_some(), "{level}: {review:?}");
        for &mistake in review.mistakes.iter().filter(|mistake| mistake.kind == MistakeKind::Fatal) {
            assert_is_right(&game, mistake);
        }
        shares.push(share);
    }
    shares.sort_by(f32::total_cmp);
    assert!(shares[shares.len() / 2] < 1.0, "{shares:?}");
}

#[test]
fn in_arcade_the_losing_match_is_in_the_last_life_and_earlier_lives_are_listed() {
    let review = measured(&lost_at_random("free/arcade", &[])).0;
    assert!(review.mistakes.len() > 2 && review.losing_move == review.mistakes.last().copied(), "{review:?}");
}

#[test]
fn where_no_loss_can_be_proved_the_last_win_that_was_found_is_shown_and_no_move_is_blamed() {
    let review = measured(&lost_at_random("campaign/43_treasure", &[])).0;
    assert_eq!((review.losing_move, review.certainty), (None, Certainty::Undecided));
    assert_eq!(Vec::from_iter(review.mistakes.iter().map(|mistake| mistake.kind)), [MistakeKind::MissedWin]);
}
