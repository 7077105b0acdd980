//! The play screen as a player meets it, with a fake clock and no display.

mod cards;
mod choices;
mod classics;
mod device;
mod games;
mod hands;
mod listed;
mod many;
mod pairs;
mod ranking;
mod results;
mod views;

use crate::app::harness::Harness;
use crate::library::catalog::builtin_level;
use crate::model::Action;
use crate::replay::Replay;
use crate::rules::State;
use crate::text::Language;

/// With the goal card dismissed and the tiles dealt.
fn started(keys: &str) -> Harness {
    let mut app = Harness::playing(keys);
    start(&mut app);
    app
}

fn started_level(id: &str) -> Harness {
    let mut app = Harness::new();
    app.play(builtin_level(id).unwrap(), 1);
    start(&mut app);
    app
}

fn start(app: &mut Harness) {
    app.until(|app| app.screen() != "loading");
    if app.screen() == "goal" {
        app.click("button.start");
    }
    app.wait(1.0);
}

/// The game as its replay has it. There must be only one.
fn saved(app: &mut Harness) -> State {
    let files = crate::host::storage::list(&app.context().home.replays()).unwrap();
    let [file] = &files[..] else { panic!("there are {} replays", files.len()) };
    Replay::read(file).unwrap().resume().unwrap().state().clone()
}

fn moves_made(app: &mut Harness) -> Vec<Action> {
    let Ok(files) = crate::host::storage::list(&app.context().home.replays()) else { return Vec::new() };
    Replay::read(&files[0]).unwrap().resume().unwrap().standing_moves().collect()
}

/// As `run` writes them.
fn lines_played(app: &mut Harness) -> Vec<String> {
    moves_made(app).iter().map(Action::to_string).collect()
}

/// Fails if any text is cut short, on a phone held either way or in a window, in either language.
#[track_caller]
fn assert_nothing_is_cut(app: &mut Harness) {
    for language in [Language::Chinese, Language::English] {
        for (width, height) in [(360, 640), (640, 360), (1024, 700)] {
            let texts = app.language(language).resize(width, height).texts();
            assert!(!texts.iter().any(|text| text.ends_with('…')), "{texts:?} at {width}×{height}");
        }
    }
}

/// Waits for the celebration, and for the result to count up.
fn see_result(app: &mut Harness) -> &mut Harness {
    app.wait(3.0).wait(3.0).wait(1.0)
}
