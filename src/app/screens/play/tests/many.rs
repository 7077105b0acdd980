//! Games for up to six: their seats, panels, dice, rules and results.

use super::*;
use crate::app::Route;
use crate::app::input::KeyCode;
use crate::content::Script;
use crate::replay::Occupant;

/// A move on the first cell scores, on the second gives up, and on the third wins together with the last player.
fn party(players: &str) -> String {
    format!(
        "api = 3, game = 'board', name = 'Party', players = {players}, rows = 6, cols = 6, time_limit = 300,
         rules = 'Score on the first cell.\\nWin on the third.',
         sides = {{ 'Red', 'Blue', 'Green', 'Yellow', 'Purple', 'Brown' }},
         moves = function() return {{ {{ to = {{ 1, 1 }} }}, {{ to = {{ 1, 2 }} }}, {{ to = {{ 1, 3 }} }} }} end,
         play = function(game, move)
           if move.to.col == 1 then game:add_score(100 + game:roll(20))
           elseif move.to.col == 2 then game:lose()
           else game:win({{ game:player(), game:players() }}) end
         end"
    )
}

#[test]
fn the_count_and_each_seat_are_chosen_before_the_game_and_remembered() {
    let level = Script::inline("party", &format!("return {{ {} }}", party("{ 2, 6 }")));
    let mut app = Harness::new();
    app.context().start(level.clone());
    let stepper = app.send([]).widget("option.players");
    assert!(app.has("seat.2") && !app.has("seat.3"));
    app.click_at(stepper.at(0.97, 0.5)).click_at(stepper.at(0.97, 0.5)).click("seat.3").click("seat.2");
    assert_eq!(app.widget("option.players"), stepper);
    app.check_every_size("seating").click("rulebook.title").check_every_size("rules");
    assert!(app.shows("Score on the first cell. Win on the third."));
    app.key(KeyCode::Escape).click("seat.2").click("button.start").wait(1.0);
    assert!(app.type_text("p").click("rulebook.title").shows("Win on the third."));
    app.key(KeyCode::Escape).click("button.resign");

    let file = crate::host::storage::list(&app.context().home.replays()).unwrap().remove(0);
    let (person, computer) = (Occupant::Human, Occupant::Computer(2));
    assert_eq!(Replay::read(file).unwrap().players, [person.clone(), computer.clone(), person, computer]);
    app.context().start(level);
    assert_eq!(app.send([]).quad_texts().iter().filter(|text| *text == "Person").count(), 2);
}

#[test]
fn six_panels_leave_the_board_large_and_tell_scores_who_is_out_and_who_won() {
    let mut app = started(&party("6"));
    app.resize(360, 640).click_cells(&[(1, 1)]).wait(2.0).click_cells(&[(1, 2)]).wait(2.0);
    let score = saved(&mut app).score_of(crate::model::Player::FIRST);
    assert!(app.widget("board").w >= 320.0);
    for words in ["Green to move", "Blue is out.", "Out", "Brown", &score.to_string(), "4:58"] {
        assert!(app.shows(words), "{words} is not among {:?}", app.texts());
    }
    assert_nothing_is_cut(app.check_every_size("six"));
    see_result(app.click_cells(&[(1, 3)]));
    assert!(app.shows("Green and Brown win") && app.shows(&format!("Red {score} ·")), "{:?}", app.texts());
    assert_nothing_is_cut(app.check_every_size("six_result"));
    assert!(app.open(Route::Library).until(|app| app.shows("6 players")).shows("Player 3 and"));
}

#[test]
fn a_die_tumbles_and_comes_to_rest_on_what_was_rolled() {
    let mut app = started(&party("3"));
    app.click_cells(&[(1, 1)]);
    let rolled = (saved(&mut app).score_of(crate::model::Player::FIRST) - 100).to_string();
    let shows_roll = |app: &Harness| !app.places_of(&rolled).is_empty();
    assert!(!shows_roll(app.wait(0.1)));
    assert!(shows_roll(app.wait(1.0)));
    assert!(!shows_roll(app.type_text("u").wait(1.0)));

    app.context().settings.reduced_motion = true;
    assert!(shows_roll(app.click_cells(&[(1, 1)])));
}

#[test]
fn the_computer_can_have_both_seats_of_a_game_for_two() {
    let mut app = Harness::new();
    app.context().start(Script::inline("party", &format!("return {{ {} }}", party("2"))));
    let stepper = app.send([]).widget("custom.you_play");
    assert!(app.click_at(stepper.at(0.5, 0.5)).shows("Only watch"));
    app.click("button.start");
    assert_eq!(app.quad_texts().iter().filter(|text| text.starts_with("Computer")).count(), 2);
}
