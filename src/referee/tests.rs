use super::fixtures::{pair, place, start};
use super::*;
use crate::games::gomoku::Stage;
use crate::model::{Choice, Finish, Outcome, Seat, Side, Status};

/// A row of three pairs, with these keys besides.
fn three_pairs(keys: &str) -> Referee {
    start(&format!("local count = 0 return {{ layout = '1 1 2 2 3 3', {keys} }}"), 1)
}

fn play(referee: &mut Referee, actions: &[(u32, Action)]) {
    for &(at, action) in actions {
        referee.apply(Millis(at), action).unwrap_or_else(|stop| panic!("{action} at {at}: {stop}"));
    }
}

fn refusal(referee: &mut Referee, at: u32, action: Action) -> Refusal {
    match referee.apply(Millis(at), action) {
        Err(Stop::Refused(refusal)) => refusal,
        other => panic!("{action} gave {other:?}"),
    }
}

#[test]
fn at_one_instant_the_tick_comes_first_then_the_limit_then_the_action() {
    let mut late = three_pairs("time_limit = 2, on_second = function(game) game:add_score(1) end");
    play(&mut late, &[(1999, pair(1, 1, 1, 2))]);
    assert_eq!(refusal(&mut late, 2000, pair(1, 3, 1, 4)), Refusal::GameOver);
    assert_eq!(
        (late.state().score, &late.state().outcome),
        (102, &Some(Outcome::alone(Finish::Lost, Reason::TimeUp)))
    );

    let mut saved = three_pairs("time_limit = 1, on_second = function(game) game:add_time(1) end");
    play(&mut saved, &[(1000, pair(1, 1, 1, 2))]);
    assert_eq!(saved.state().status(), Status::Playing);
}

#[test]
fn running_out_of_time_is_final_and_stops_the_clock() {
    let mut referee = three_pairs("time_limit = 2");
    play(&mut referee, &[(5, pair(1, 1, 1, 2))]);
    assert_eq!(refusal(&mut referee, 9000, Action::Undo), Refusal::GameOver);
    assert_eq!(referee.state().now, Millis(2000));
}

#[test]
fn the_clock_runs_forward_to_24_hours_and_no_further() {
    let mut referee = three_pairs("");
    play(&mut referee, &[(Millis::LIMIT.0, pair(1, 1, 1, 2))]);
    assert_eq!(refusal(&mut referee, Millis::LIMIT.0 + 1, pair(1, 3, 1, 4)), Refusal::ClockLimit);
    assert_eq!(refusal(&mut referee, 5, pair(1, 3, 1, 4)), Refusal::ClockBackwards);
}

#[test]
fn undo_turns_back_a_scripts_own_variables_and_keeps_every_tick() {
    let mut referee = three_pairs(
        "on_match = function(game) count = count + 1 game:add_score(count * 1000) end,
         on_second = function(game) game:add_score(1) end",
    );
    play(&mut referee, &[(1500, pair(1, 1, 1, 2)), (2500, pair(1, 3, 1, 4)), (4500, Action::Undo)]);
    assert_eq!((referee.state().score, referee.state().now), (1104, Millis(4500)));
    play(&mut referee, &[(4500, pair(1, 5, 1, 6))]);
    assert_eq!(referee.state().score, 3204);
    assert_eq!(referee.log().len(), 4);
}

#[test]
fn undo_takes_back_time_bonuses_and_draws() {
    let mut referee = three_pairs(
        "time_limit = 10, on_match = function(game) game:add_time(5) game:add_score(game:random(1, 1000000)) end",
    );
    play(&mut referee, &[(0, pair(1, 1, 1, 2))]);
    let drawn = referee.state().score;
    play(&mut referee, &[(1000, Action::Undo)]);
    assert_eq!((referee.state().score, referee.state().time_limit), (0, Some(Millis(10_000))));
    play(&mut referee, &[(2000, pair(1, 3, 1, 4))]);
    assert_eq!(referee.state().score, drawn);
}

#[test]
fn spent_allowances_stay_spent_with_hooks_or_without() {
    for hook in ["", "on_match = function() end"] {
        let mut referee = three_pairs(&format!("shuffles = 1, hints = 1, undos = 2, {hook}"));
        let hint = pair(1, 3, 1, 4).as_hint().unwrap();
        play(&mut referee, &[(0, pair(1, 1, 1, 2)), (1, hint), (2, Action::Shuffle)]);
        play(&mut referee, &[(3, Action::Undo), (4, Action::Undo)]);
        assert_eq!(referee.state().board.codes(), [[1, 1, 2, 2, 3, 3]]);
        assert_eq!(refusal(&mut referee, 5, Action::Shuffle), Refusal::NoneLeft(Allowance::Shuffle));
        assert_eq!(refusal(&mut referee, 5, hint), Refusal::NoneLeft(Allowance::Hint));
        play(&mut referee, &[(6, Action::Redo)]);
        assert_eq!(refusal(&mut referee, 7, Action::Undo), Refusal::NoneLeft(Allowance::Undo));
    }
}

#[test]
fn an_undo_that_would_end_the_game_is_refused_and_costs_nothing() {
    let mut referee =
        three_pairs("time_limit = 2, undos = 1, on_match = function(game) game:add_time(9) end");
    play(&mut referee, &[(1000, pair(1, 1, 1, 2))]);
    referee.advance(Millis(5000)).unwrap();
    let before = referee.state().clone();
    assert_eq!(refusal(&mut referee, 5000, Action::Undo), Refusal::UndoWouldEnd);
    assert_eq!((referee.state(), referee.log().len()), (&before, 1));
}

#[test]
fn undo_reopens_a_lost_link_game_but_not_a_won_one() {
    let mut referee = three_pairs("move_limit = 1");
    play(&mut referee, &[(0, pair(1, 1, 1, 2)), (0, Action::Undo)]);
    assert_eq!(referee.state().status(), Status::Playing);

    let mut referee = three_pairs("target_score = 100");
    play(&mut referee, &[(0, pair(1, 1, 1, 2))]);
    assert_eq!(refusal(&mut referee, 0, Action::Undo), Refusal::GameOver);
}

#[test]
fn undos_stop_at_the_limit_of_playing_again() {
    let mut referee = three_pairs("on_second = function() end");
    play(&mut referee, &[(0, pair(1, 1, 1, 2)), (0, pair(1, 3, 1, 4))]);
    referee.retraced = MAX_RETRACED - 1;
    play(&mut referee, &[(1000, Action::Undo)]);
    assert_eq!(refusal(&mut referee, 1000, Action::Undo), Refusal::UndoLimit);
}

#[test]
fn redo_goes_forward_through_the_undos_until_another_move_is_made() {
    let mut referee = start("return { game = 'gomoku' }", 0);
    assert_eq!(refusal(&mut referee, 0, Action::Undo), Refusal::NothingToUndo);
    play(
        &mut referee,
        &[place(1, 1), place(2, 2), Action::Undo, Action::Undo, Action::Redo].map(|it| (0, it)),
    );
    assert_eq!(referee.standing_moves().collect::<Vec<_>>(), [place(1, 1)]);
    play(&mut referee, &[(0, place(3, 3))]);
    assert_eq!(refusal(&mut referee, 0, Action::Redo), Refusal::NothingToRedo);
}

#[test]
fn undo_reopens_a_finished_gomoku_game_for_the_side_that_won() {
    let mut referee = start("return { game = 'gomoku' }", 0);
    let stones = (1..=5).flat_map(|col| [(0, place(1, col)), (0, place(2, col))]);
    play(&mut referee, &stones.take(9).collect::<Vec<_>>());
    assert_eq!(referee.state().winning_side(), Some(Side::Black));
    play(&mut referee, &[(0, Action::Undo)]);
    assert_eq!((referee.state().status(), referee.state().side_to_move()), (Status::Playing, Side::Black));
}

#[test]
fn each_gomoku_player_has_a_clock_of_their_own() {
    let mut referee = start("return { game = 'gomoku', time_limit = 10 }", 0);
    play(&mut referee, &[(9000, place(1, 1)), (18_000, place(2, 2))]);
    referee.advance(Millis(18_999)).unwrap();
    assert_eq!(referee.state().status(), Status::Playing);
    referee.advance(Millis(60_000)).unwrap();
    assert_eq!(referee.state().outcome, Some(Outcome::won_by(Side::White, Reason::TimeUp)));
    assert_eq!(referee.state().now, Millis(19_000));
}

#[test]
fn swap2_trades_colours_and_undo_trades_them_back() {
    let mut referee = start("return { game = 'gomoku', opening = 'swap2' }", 0);
    let turn = |referee: &Referee| {
        let state = referee.state();
        (Stage::of(state), state.turn.seat(), Side::of(state.turn.player_of(Seat::FIRST)))
    };
    play(&mut referee, &[place(1, 1), place(2, 2), place(3, 3)].map(|it| (0, it)));
    assert_eq!(refusal(&mut referee, 0, place(4, 4)), Refusal::ChooseFirst);
    play(&mut referee, &[(0, Action::Choose(Choice::Black))]);
    assert_eq!(turn(&referee), (Stage::Play, Seat::FIRST, Side::White));
    play(&mut referee, &[(0, Action::Undo)]);
    assert_eq!(turn(&referee), (Stage::FirstChoice, Seat::SECOND, Side::Black));
    play(&mut referee, &[Action::Choose(Choice::TwoMore), place(4, 4), place(5, 6)].map(|it| (0, it)));
    assert_eq!(refusal(&mut referee, 0, Action::Choose(Choice::TwoMore)), Refusal::NoChoice);
    play(&mut referee, &[(0, Action::Choose(Choice::Black))]);
    assert_eq!(turn(&referee), (Stage::Play, Seat::SECOND, Side::Black));
}

#[test]
fn a_script_that_fails_leaves_the_game_as_it_was_and_halts_it() {
    let mut referee = three_pairs("on_match = function(game) game:add_score(5) error('boom') end");
    let before = referee.state().clone();
    assert!(matches!(referee.apply(Millis(0), pair(1, 1, 1, 2)), Err(Stop::Fault(_))));
    assert_eq!((referee.state(), referee.log()), (&before, &[][..]));
    assert!(matches!(referee.apply(Millis(0), Action::Resign), Err(Stop::Fault(_))));
}

#[test]
fn a_win_on_time_tells_scripts_who_won() {
    let on_win = "on_win = function(game) game:add_score(game:time_left(game:winner())) end";
    let mut referee = start(&format!("return {{ game = 'gomoku', time_limit = 9, {on_win} }}"), 1);
    play(&mut referee, &[(2000, place(1, 1))]);
    referee.advance(Millis(60_000)).unwrap();
    assert_eq!((referee.state().winning_side(), referee.state().score), (Some(Side::Black), 7));
}

#[test]
fn one_undo_pays_for_a_turn_against_the_levels_computer() {
    let mut referee = start("return { game = 'gomoku', opponent = 2, undos = 1 }", 1);
    play(&mut referee, &[(1, place(1, 1)), (2, place(2, 2)), (3, Action::Undo), (4, Action::Undo)]);
    assert_eq!((referee.state().moves, referee.state().now), (0, Millis(4)));
    play(&mut referee, &[(5, place(1, 1)), (6, place(2, 2))]);
    assert_eq!(refusal(&mut referee, 7, Action::Undo), Refusal::NoneLeft(Allowance::Undo));
}

#[test]
fn undo_leaves_thinking_time_with_whoever_spent_it() {
    for hooks in ["", "on_second = function() end"] {
        let mut referee = start(&format!("return {{ game = 'gomoku', time_limit = 10, {hooks} }}"), 1);
        let left = |referee: &Referee| {
            [Seat::FIRST, Seat::SECOND].map(|seat| referee.state().time_left(seat).unwrap().0)
        };
        play(&mut referee, &[(6000, place(1, 1)), (13_000, place(2, 2)), (14_000, Action::Undo)]);
        assert_eq!(left(&referee), [3000, 3000]);
        play(&mut referee, &[(16_000, Action::Undo)]);
        referee.advance(Millis(16_500)).unwrap();
        assert_eq!(left(&referee), [2500, 1000]);
    }
}
