use super::*;
use crate::content::Script;

fn level(keys: &str) -> Arc<Bundle> {
    Arc::new(Script::inline("test", &format!("return {{ {keys} }}")).into())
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
    assert!(problems.unwrap()[0].one_line().contains("broken"));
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
