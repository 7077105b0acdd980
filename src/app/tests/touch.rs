//! Fingers, on a phone.

use super::*;
use crate::app::input::{Input, KeyCode, MouseButton};
use crate::scene::Point;

#[test]
fn a_swipe_turns_the_page_and_presses_nothing() {
    let mut app = new_player();
    app.resize(360, 640).click("menu.campaign");
    let level = app.widget("campaign/01_first_links");
    app.drag(level.at(0.9, 0.5), level.at(0.1, 0.5));
    assert!(app.screen() == "levels" && app.shows("Chapter 2"));
    app.drag(Point::new(60.0, 300.0), Point::new(300.0, 310.0));
    assert!(app.shows("Chapter 1"));
}

#[test]
fn a_drag_scrolls_a_form_and_switches_nothing() {
    let mut app = new_player();
    app.resize(640, 360).click("menu.settings");
    assert!(!app.has("settings.move_numbers"));
    let (before, start) = (app.context().settings.clone(), app.widget("settings.mute").center());
    app.drag(start, start.moved(0.0, -170.0));
    assert_eq!(app.context().settings, before);
    assert!(!app.has("settings.theme"));
    assert!(app.click("settings.move_numbers").context().settings.move_numbers);
}

#[test]
fn the_keyboard_brings_what_it_reaches_into_view() {
    let mut app = new_player();
    app.resize(640, 360).click("menu.settings");
    for _ in 0..8 {
        app.key(KeyCode::Tab);
    }
    assert!(app.has("settings.move_numbers"));
    assert!(app.key(KeyCode::Enter).context().settings.move_numbers);
}

#[test]
fn the_small_turns_of_a_trackpad_add_up_to_one_page() {
    let mut app = new_player();
    app.click("menu.campaign").send([Input::Wheel(-0.25); 3]);
    assert!(app.shows("Chapter 1"));
    assert!(app.send([Input::Wheel(-0.25); 2]).shows("Chapter 2"));
}

fn tap(app: &mut Harness, at: Point) -> &mut Harness {
    app.send([Input::Touch(at), Input::Release(MouseButton::Left, at), Input::PointerGone])
}

#[test]
fn a_pinch_places_no_stone_however_its_first_finger_moved() {
    let mut app = Harness::playing("game = 'gomoku', size = 11");
    let point = app.resize(360, 640).cell(6, 6);
    app.send([Input::Touch(point), Input::Move(point.moved(1.0, 0.0))]).wait(0.2);
    app.send([Input::PointerGone, Input::Pinch { center: point, shift: Point::default(), scale: 1.0 }]);
    assert!(app.shows("Move 1"));

    let slipped = point.moved(9.0, 0.0);
    app.send([Input::Touch(point), Input::Move(slipped), Input::Release(MouseButton::Left, slipped)]);
    assert!(app.shows("Move 2"));
    let point = app.cell(2, 2);
    app.send([Input::Touch(point)]).wait(1.0).send([Input::Release(MouseButton::Left, point)]);
    assert!(app.shows("Move 3"));
}

#[test]
fn a_double_tap_does_not_go_through_to_the_next_screen() {
    let mut app = new_player();
    app.resize(360, 640).click("menu.settings").open(Route::Statistics);
    let back = app.widget("button.back").center();
    assert_eq!(tap(&mut app, back).screen(), "settings");
    assert_eq!(app.widget("button.back").center(), back);
    assert_eq!(tap(app.wait(0.15), back).screen(), "settings");
    assert_eq!(tap(app.wait(0.5), back).screen(), "menu");
}

#[test]
fn two_quick_taps_on_one_screen_both_count() {
    let mut app = new_player();
    let mute = app.resize(360, 640).click("menu.settings").widget("settings.mute").center();
    assert!(tap(&mut app, mute).context().settings.muted);
    assert!(!tap(app.wait(0.1), mute).context().settings.muted);
}

#[test]
fn composed_text_shows_as_it_is_typed_and_the_caret_steps_over_whole_letters() {
    let mut app = new_player();
    app.click("menu.replays").click("library.search").type_text("a");
    assert!(app.send([Input::Composing]).type_text("xiong").shows("axiong"));
    app.send([Input::Composing]).type_text("熊").send([Input::Composed, Input::Composing]).type_text("mao");
    assert!(app.shows("a熊mao"));
    app.send([Input::Composing, Input::Composed]).type_text("e\u{301}👨\u{200d}👩\u{200d}👧z");
    app.key(KeyCode::Left).key(KeyCode::Backspace).key(KeyCode::Left).type_text("-");
    assert!(app.shows("a熊-e\u{301}z"), "{:?}", app.texts());
}
