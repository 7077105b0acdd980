use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::*;
use crate::content::{Bundle, Script};
use crate::model::{Action, Millis, Status};
use crate::referee::Referee;

fn level(keys: &str) -> Arc<Bundle> {
    Arc::new(Script::inline("test", &format!("return {{ {keys} }}")).into())
}

fn solution(level: Arc<Bundle>, seed: u64) -> Option<Referee> {
    crate::experts::solution::solution(level, seed, &AtomicBool::new(false))
}

#[test]
fn the_bot_presses_buttons_and_answers_questions() {
    let keys = "api = 2, rows = 10, cols = 14, buttons = { { id = 'zap', aim = 'tile' }, { id = 'ask' } },
        on_button = function(game, press) if press.id == 'ask' then game:ask('Which?', { 'a', 'b' }) end end";
    let games = [play_once(level(keys), 1, Millis(10)), play(level(keys), 1, Style::Random, Millis(10))];
    for game in games {
        let moves: Vec<_> = game.unwrap().standing_moves().collect();
        assert!(moves.iter().any(|action| matches!(action, Action::Press(_, Some(_)))));
        assert!(moves.iter().any(|action| matches!(action, Action::Answer(_))));
    }
}

#[test]
fn hints_do_not_steer_the_bot_around_a_fault() {
    let keys = "layout = '1 1 2 2', on_match = function(game, match)
        if match.kind == 1 and game:count() > 0 then error('broken') end
    end";
    assert!(play(level(keys), 1, Style::Hints, Millis(10)).is_err());
}

#[test]
fn a_solution_wins_at_its_pace_or_within_the_time_limit() {
    assert_eq!(solution(level(""), 1).unwrap().state().now, Millis(25 * 700));
    assert!(solution(level("time_limit = 5, gravity = 'down'"), 1).unwrap().state().now < Millis(5000));
    assert!(solution(level("layout = '1 2\\n2 1', shuffles = 0"), 1).is_none());
}

#[test]
fn only_the_hints_style_shuffles() {
    let status = |style| play(level("layout = '1 2\\n2 1'"), 1, style, Millis(10)).unwrap().state().status();
    assert_eq!((status(Style::Hints), status(Style::Random)), (Status::Won, Status::Playing));
}

#[test]
fn other_ways_are_tried_where_hints_lose() {
    let in_order = "layout = '3 3 2 2 1 1 4 4', on_match = function(game, match)
        if match.kind * 100 ~= game:score() then game:lose('out of order') end
    end";
    assert!(is_won(&play(level(in_order), 1, Style::Hints, Millis(10)).unwrap()));
}

#[test]
fn gomoku_is_played_to_its_end() {
    assert!(play(level("game = 'gomoku', size = 7"), 1, Style::Hints, Millis(10)).unwrap().state().is_over());
}

#[test]
fn a_failing_script_is_reported() {
    let problems =
        play(level("on_match = function() error('broken') end"), 1, Style::Random, Millis(10)).err();
    assert!(problems.unwrap().problems[0].one_line().contains("broken"));
}

#[test]
fn a_survey_tells_what_can_be_reached() {
    let found =
        survey(level("layout = '1 1 2 2', time_limit = 9, target_score = 900, stars = { 200, 201 }"), 3);
    let expected = Survey {
        seeds: 3,
        solvable: 3,
        proved: true,
        unsolved_seed: None,
        difficulty: 0.0,
        seconds_per_pair: Some(4.5),
        best_score: 200,
        target_reached: Some(false),
        stars_reached: vec![(200, true), (201, false)],
    };
    assert_eq!(found.unwrap(), expected);
    let hopeless = survey(level("layout = '1 2\\n2 1'"), 2).unwrap();
    assert!(hopeless.proved);
    assert_eq!((hopeless.solvable, hopeless.unsolved_seed, hopeless.difficulty), (0, Some(0), 1.0));
}
