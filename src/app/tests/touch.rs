//! Fingers, on a phone.

use super::*;
use crate::app::input::{Input, KeyCode};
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
