//! The menus, as a player meets them.

mod bin;
mod games;
mod lists;
mod model;
mod modes;
mod monkey;
mod opening;
mod packs;
mod saving;
mod sizes;
mod touch;

use std::sync::Arc;

use super::Route;
use super::harness::Harness;
use crate::content::{Bundle, Script, write_atomic};
use crate::model::{Action, Millis};
use crate::referee::Referee;
use crate::replay::{Meta, Occupant, Origin, Recorder, Replay};

const TWO_PAIRS: &str = "return { name = 'Pond', layout = '1122', stars = { 1, 2, 3 } }";

/// At the menu, with the catalog read.
fn new_player() -> Harness {
    let mut app = Harness::new();
    app.until(|app| app.context().catalog().is_some()).send([]);
    app
}

/// Writes these files under `mods/`, and waits until the pack `pack` is listed.
fn install(app: &mut Harness, pack: &str, files: &[(&str, &str)]) {
    for (name, text) in files {
        write_atomic(app.context().home.mods().join(pack).join(name), text).unwrap();
    }
    app.context().rescan();
    app.until(|app| app.context().catalog().is_some_and(|catalog| catalog.pack(pack).is_some())).send([]);
}

/// A game in which the first legal move was made up to `moves` times.
fn played(level: Script, seed: u64, moves: usize) -> Referee {
    let mut referee = Referee::start(Arc::new(Bundle::from(level)), seed).unwrap();
    for _ in 0..moves {
        if let Some(&action) = referee.legal_actions().first() {
            referee.apply(Millis(1000), action).unwrap();
        }
    }
    referee
}

/// Gives the player a win of the level `id`, whatever that level really is.
fn win(app: &mut Harness, id: &str, seed: u64, assisted: bool) {
    let (context, referee) = (app.context(), played(Script::inline(id, TWO_PAIRS), seed, 2));
    context.progress.record(&context.home, &referee, assisted, "").unwrap();
    app.send([]);
}

fn save(app: &mut Harness, referee: &Referee, players: [Occupant; 2]) {
    let meta = Meta { players: players.into(), ..Meta::now(Origin::Played) };
    Recorder::in_home(&app.context().home, referee.bundle(), meta).save(referee).unwrap();
}

fn resigned(source: &str) -> Referee {
    let mut referee = played(Script::inline("level", source), 1, 0);
    referee.apply(Millis(1000), Action::Resign).unwrap();
    referee
}

fn share_of(referee: &Referee) -> Route {
    Route::Share(Arc::new(Replay::of(referee, &Meta::now(Origin::Played))))
}

fn count(app: &Harness, widget: &str) -> usize {
    app.widgets().iter().filter(|(name, _)| name == widget).count()
}

#[test]
fn a_tick_of_the_clock_changes_only_a_small_part_of_the_window() {
    for keys in
        ["rows = 6, cols = 10", "rows = 6, cols = 10, time_limit = 300", "game = 'gomoku', time_limit = 300"]
    {
        for (width, height) in [(1024, 700), (360, 640)] {
            let mut app = Harness::playing(keys);
            app.resize(width, height).send([]);
            if app.has("button.start") {
                app.click("button.start");
            }
            let before = app.wait(5.0).wait(5.0).quads();
            let window = crate::scene::Rect::new(0.0, 0.0, width as f32, height as f32);
            let patch = crate::scene::damage::between(&before, &app.wait(1.0).quads(), window).expect(keys);
            assert!(patch.w * patch.h < 0.1 * window.w * window.h, "{keys}: {patch:?} of {window:?}");
        }
    }
}
