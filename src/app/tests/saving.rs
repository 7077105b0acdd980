//! Playing on while the player's folder cannot be written.

use crate::app::Route;
use crate::app::harness::Harness;
use crate::app::input::{Input, KeyCode};
use crate::app::saving::Risk;
use crate::content::{BackupZip, Home, write_atomic};
use crate::host::storage;
use crate::library::catalog::find_level;
use crate::library::progress::Progress;
use crate::play::Launch;

const WARNING: &str = "Your latest changes are not saved.";

/// A window whose writes fail, and its folder as any other program sees it.
fn failing_window() -> (Harness, Home) {
    let mut app = Harness::new();
    let stored = app.context().home.for_another_window();
    for name in ["north", "south"] {
        write_atomic(stored.mods().join(name).join("one.lua"), "return { layout = '1122' }").unwrap();
    }
    stored.fail_writes(true);
    (app, stored)
}

fn win(app: &mut Harness, id: &str) {
    let level = find_level(&app.context().home, id).unwrap();
    let launch: Launch = app.context().launch(level, Some(1)).unwrap();
    app.launch(launch);
    if app.has("button.start") {
        app.click("button.start");
    }
    app.click_cells(&[(1, 1), (1, 2), (1, 3), (1, 4)]).wait(5.0).wait(5.0);
    assert_eq!(app.screen(), "won");
}

fn replay_count(home: &Home) -> usize {
    storage::list(&home.replays()).unwrap_or_default().len()
}

fn has_result(home: &Home, id: &str) -> bool {
    format!("{:?}", Progress::load(home).0).contains(id)
}

#[test]
fn a_win_is_saved_by_itself_once_there_is_room_and_the_warning_stays_until_then() {
    let (mut app, stored) = failing_window();
    win(&mut app, "north/one");
    assert!(app.wait(600.0).shows(WARNING) && !app.is_still());
    assert!(!has_result(&stored, "north/one") && has_result(&app.context().home, "north/one"));
    app.check_every_size("unsaved").click("saving.open").check_every_size("unsaved_dialog");
    assert!(app.shows("Storage is full."));

    stored.fail_writes(false);
    assert!(!app.wait(16.0).shows(WARNING) && app.shows("Everything has been saved"));
    assert!(has_result(&stored, "north/one") && replay_count(&stored) == 1);
}

#[test]
fn quitting_saves_what_it_can_and_otherwise_asks() {
    let (mut app, stored) = failing_window();
    win(&mut app, "north/one");
    app.send([Input::Command('q')]);
    assert!(app.screen() == "saving" && app.has("saving.quit_anyway"));
    assert_eq!(app.key(KeyCode::Escape).screen(), "won");

    stored.fail_writes(false);
    app.send([Input::Command('q')]);
    assert!(has_result(&stored, "north/one") && replay_count(&stored) == 1);
}

#[test]
fn an_unsaved_win_is_merged_with_what_another_window_has_saved_since() {
    let (mut app, stored) = failing_window();
    win(&mut app, "north/one");
    stored.fail_writes(false);
    let mut other = Harness::new();
    other.context().home = stored.clone();
    win(&mut other, "south/one");

    assert!(!app.wait(16.0).shows(WARNING));
    assert!(has_result(&stored, "north/one") && has_result(&stored, "south/one"));
    assert!(format!("{:?}", app.context().progress).contains("south/one"));
}

#[test]
fn a_pack_is_called_installed_only_when_it_is_stored() {
    let (mut app, stored) = failing_window();
    let pack = storage::memory_folder().join("garden");
    write_atomic(pack.join("one.lua"), "return { layout = '11' }").unwrap();
    app.context().open_file(&pack);
    assert!(!app.send([]).shows("Installed") && app.shows("This is not saved yet"));
    assert!(
        find_level(&app.context().home, "garden/one").is_ok() && find_level(&stored, "garden/one").is_err()
    );

    stored.fail_writes(false);
    assert!(app.wait(16.0).shows("Installed") && find_level(&stored, "garden/one").is_ok());
}

#[test]
fn the_export_holds_the_unsaved_files_and_goes_where_the_player_says() {
    let (mut app, _) = failing_window();
    win(&mut app, "north/one");
    let stick = storage::memory_folder();
    app.click("saving.open").click("saving.folder").send([Input::Command('a')]);
    app.type_text(&stick.to_string_lossy()).click("backup.export").until(|app| app.has("share.copy_path"));

    let mut elsewhere = Harness::new();
    let zip = BackupZip::open(&storage::list(&stick).unwrap()[0]).unwrap();
    elsewhere.context().import_data(zip);
    let home = &elsewhere.context().home;
    assert!(has_result(home, "north/one") && replay_count(home) == 1);
}

#[test]
fn a_browser_that_may_forget_is_named_on_the_menu_until_the_player_has_read_why() {
    let mut app = Harness::new();
    app.context().saving.risk = Some(Risk::Frame);
    assert!(app.send([]).check_every_size("at_risk").shows("may delete"));
    assert!(!app.open(Route::Statistics).shows("may delete"));
    app.key(KeyCode::Escape).click("saving.open").check_every_size("at_risk_dialog");
    assert!(app.has("backup.export") && app.has("saving.own_tab"));
    assert!(!app.click("button.close").shows("may delete"));
}

#[test]
fn the_back_button_goes_up_one_screen_even_from_a_game() {
    let mut app = Harness::playing("layout = '1122'");
    app.click_cells(&[(1, 1), (1, 2)]).open(Route::Settings);
    assert_eq!(app.send([Input::Back]).screen(), "pause");
    assert_eq!(app.send([Input::Back]).screen(), "menu");
    assert_eq!(replay_count(&app.context().home), 1);
}
