//! Cards that hold the game until they are answered.

use super::*;
use crate::model::Status;

const GIFT: &str = "time_limit = 10,
  on_start = function(game) game:ask('Once upon a time'); game:ask('Gift?', { 'Time', 'Points' }, { id = 'gift' }) end,
  on_answer = function(game, answer) if answer.id == 'gift' then game:add_score(answer.index) end end";

fn showing(game: &Referee) -> Option<&str> {
    game.state().question().map(|question| question.text.english())
}

#[test]
fn cards_come_in_order_and_hold_the_clock_and_every_move() {
    let mut game = start(&api_2(GIFT));
    wait(&mut game, 60).unwrap();
    assert_eq!((showing(&game), game.state().now), (Some("Once upon a time"), Millis(0)));
    assert_eq!(stop(&mut game, pair(1, 1, 1, 2)), "Answer the question first.");
    assert_eq!(stop(&mut game, Action::Answer(2)), "That is not one of the choices.");
    act(&mut game, Action::Answer(1));
    assert_eq!(game.legal_actions(), [Action::Answer(1), Action::Answer(2)]);
    act(&mut game, Action::Answer(2));
    wait(&mut game, 3).unwrap();
    assert_eq!((showing(&game), game.state().score, game.state().now), (None, 2, Millis(3000)));
    assert_eq!(stop(&mut game, Action::Answer(1)), "There is no question to answer.");
    replayed(&game);
}

#[test]
fn undo_asks_again_and_gives_back_no_time() {
    let mut game = start(&api_2(GIFT));
    act(&mut game, Action::Answer(1));
    act(&mut game, Action::Answer(2));
    wait(&mut game, 3).unwrap();
    act(&mut game, Action::Undo);
    assert_eq!((showing(&game), game.state().score, game.state().now), (Some("Gift?"), 0, Millis(3000)));
    act(&mut game, Action::Answer(1));
    wait(&mut game, 60).unwrap();
    assert_eq!((game.state().status(), game.state().now), (Status::Lost, Millis(10_000)));
    replayed(&game);
}

#[test]
fn a_question_at_the_last_second_can_still_buy_time() {
    let mut game = start(&api_2(
        "time_limit = 2, on_second = function(game) if game:time_left() == 0 then game:ask('More?', { 'Yes', 'No' }) end end,
         on_answer = function(game, answer) if answer.index == 1 then game:add_time(1) end end",
    ));
    for (answer, status) in [(1, Status::Playing), (2, Status::Lost)] {
        wait(&mut game, 30).unwrap();
        act(&mut game, Action::Answer(answer));
        assert_eq!(game.state().status(), status);
    }
    assert_eq!(game.state().now, Millis(3000));
    replayed(&game);
}

#[test]
fn a_line_made_before_a_question_still_wins() {
    let mut game = start(
        "return { api = 2, game = 'gomoku', layout = { 'XXXX.', '.....', '.....', '.....', '.....' },
      on_place = function(game) game:ask('Well played') end }",
    );
    act(&mut game, Action::Place(Cell::new(1, 5)));
    act(&mut game, Action::Answer(1));
    assert_eq!(game.state().winning_side(), Some(crate::model::Side::Black));
}

#[test]
fn only_the_script_that_asked_hears_the_answer() {
    let other = "return { api = 2, modifier = 'other', on_answer = function() error('overheard') end }";
    let mut game = try_start(bundle(&api_2(GIFT), &[other])).unwrap();
    act(&mut game, Action::Answer(1));
    assert_eq!(showing(&game), Some("Gift?"));
}

#[test]
fn endless_questions_stop_with_their_line_and_the_replay_is_kept() {
    let mut game = start(&api_2(
        "on_start = function(game) game:ask('?') end,\non_answer = function(game) game:ask('?') end",
    ));
    while game.apply(Millis(0), Action::Answer(1)).is_ok() {}
    assert_has(
        &game.fault().unwrap().one_line(),
        "lake.lua:2: `game:ask` is past the limit of 200 questions",
    );
    replayed(&game);
    assert_has(
        &refusal(&api_2("on_start = function(game) while true do game:ask('?') end end")),
        "16 questions waiting",
    );
}
