//! Players with secrets at one screen.

use std::sync::Arc;

use super::*;
use crate::app::Route;
use crate::app::input::KeyCode;
use crate::content::Script;
use crate::experts::Brain;
use crate::play::Launch;

/// Each player has a tile that only they see. The fourth move ends the game.
const SECRETS: &str = "api = 3, game = 'board', players = 3, layout = '4 5 6 .', time_limit = 60,
    faces = { [4] = 'ace', [5] = 'king', [6] = 'jack' }, sides = { 'Ann', 'Bo', 'Cy' },
    on_start = function(game) for player = 1, 3 do game:show_to({ 1, player }, player) end end,
    moves = function() return { { to = { 1, 4 } } } end,
    play = function(game) if game:moves() == 4 then game:win() end end";

fn secrets_shown(app: &Harness) -> Vec<&'static str> {
    ["ace", "king", "jack"].into_iter().filter(|word| app.tile(word).is_some()).collect()
}

/// Fails if any frame until the card shows more than `holders`, or if the card shows anything.
#[track_caller]
fn wait_for_card(app: &mut Harness, holders: &str, next: &str) {
    for _ in 0..12 {
        assert!(secrets_shown(app).iter().all(|word| *word == holders), "{:?}", secrets_shown(app));
        app.wait(0.25);
    }
    assert!(app.screen() == "pass" && app.shows(&format!("I am {next}")), "{:?}", app.texts());
    assert_eq!(secrets_shown(app), [""; 0]);
}

fn only_replay(app: &mut Harness) -> std::path::PathBuf {
    crate::host::storage::list(&app.context().home.replays()).unwrap().remove(0)
}

#[test]
fn nobody_sees_the_next_players_view_before_they_take_the_device() {
    let mut app = Harness::playing(SECRETS);
    wait_for_card(&mut app, "", "Ann");
    app.check_every_size("pass").click("device.take").wait(1.0);
    assert_eq!(secrets_shown(&app), ["ace"]);
    // The mover sees the move, but cannot make the next player's.
    app.click_cells(&[(1, 4), (1, 4)]);
    assert_eq!((secrets_shown(&app), moves_made(&mut app).len()), (vec!["ace"], 1));
    wait_for_card(&mut app, "ace", "Bo");
    assert!(app.wait(90.0).key(KeyCode::Enter).shows("1:00") && secrets_shown(&app) == ["king"]);

    wait_for_card(app.type_text("u"), "king", "Ann");
    assert_eq!(secrets_shown(app.click("device.take")), ["ace"]);
    wait_for_card(app.type_text("p").click("button.resume"), "", "Ann");
}

#[test]
fn a_game_that_is_left_and_continued_shows_nothing_until_it_is_taken() {
    let mut app = started(SECRETS);
    app.click("device.take").wait(1.0).click_cells(&[(1, 4)]).wait(1.0).wait(2.0).click("button.exit");
    let file = only_replay(&mut app);
    app.context().watch_file(&file);
    app.until(|app| app.screen() == "viewer");
    assert!(
        secrets_shown(app.wait(5.0)).is_empty() && !app.has("perspective.title") && !app.has("viewer.review")
    );
    app.key(KeyCode::Escape).context().continue_game(&crate::replay::file_name(&file));
    wait_for_card(app.send([]), "", "Bo");
    assert_eq!(secrets_shown(app.click("device.take")), ["king"]);
    assert_eq!(app.screen(), "play");
}

#[test]
fn against_the_computer_only_the_players_own_view_is_shown_and_afterwards_any() {
    let level = Script::inline("level", &format!("return {{ {SECRETS} }}"));
    let brains = vec![Brain::own(1), None, Brain::own(1)];
    let mut app = Harness::new();
    app.launch(Launch { brains, ..Launch::new(Arc::new(level.into()), 1).unwrap() });
    let sees_own_until = |app: &mut Harness, words: &'static str| {
        app.until(|app| {
            assert!(app.screen() != "pass" && secrets_shown(app).iter().all(|word| *word == "king"));
            app.shows(words)
        });
    };
    sees_own_until(&mut app, "Bo to move");
    assert_eq!(secrets_shown(app.wait(1.0)), ["king"]);
    sees_own_until(app.click_cells(&[(1, 4)]), "Ann wins");

    app.wait(3.0).click("button.watch").until(|app| app.screen() == "viewer").wait(9.0).wait(1.0);
    app.check_every_size("viewer_perspective");
    for shown in [&["ace", "king", "jack"][..], &["ace"], &["king"], &["jack"], &[]] {
        assert_eq!(secrets_shown(&app), shown);
        app.click("perspective.title");
    }
    assert_eq!(secrets_shown(app.type_text("o")), ["ace"]);
    let replay = Replay::read(only_replay(&mut app)).unwrap();
    assert!(app.open(Route::Share(Arc::new(replay))).check_every_size("share_perspective").shows("See all"));
}
