//! The screens on which things are deleted lead to the bin, and a double tap there does one thing.

use crate::app::Route;
use crate::app::harness::Harness;
use crate::content::{Script, write_atomic};
use crate::editor::{Start, saving};
use crate::library::bin;
use crate::library::replays::Library;
use crate::text::Language;

fn double_tap<'a>(app: &'a mut Harness, widget: &str) -> &'a mut Harness {
    let place = app.wait(1.0).widget(widget).center();
    app.click_at(place).wait(0.15).click_at(place)
}

fn binned(app: &mut Harness) -> usize {
    bin::entries(&app.context().home).len()
}

fn replays(app: &mut Harness) -> usize {
    Library::scan(&app.context().home).rows.len()
}

#[test]
fn a_double_tap_deletes_one_replay_and_restores_one() {
    let mut app = Harness::new();
    for seed in 1..=3 {
        app.play(Script::inline("level", "return { layout = '11' }"), seed);
        app.click_cells(&[(1, 1), (1, 2)]).wait(5.0);
    }
    app.open(Route::Library).check_every_size("bin_replays");
    assert_eq!(replays(&mut app), 3);
    double_tap(&mut app, "library.delete");
    assert_eq!((replays(&mut app), binned(&mut app)), (2, 1));
    double_tap(app.wait(1.0).click("library.delete"), "library.confirm");
    assert_eq!((replays(&mut app), binned(&mut app)), (1, 2));
    double_tap(app.click("bin.title"), "bin.restore");
    assert_eq!((replays(&mut app), binned(&mut app)), (2, 1));
}

#[test]
fn a_double_tap_uninstalls_one_pack_and_the_mods_screen_lists_it_again_once_it_is_restored() {
    let mut app = Harness::new();
    for name in ["mods/one.lua", "mods/two.lua"] {
        write_atomic(app.context().home.file(name), "return {}").unwrap();
    }
    let is_listed = |app: &mut Harness| app.context().catalog().is_some_and(|all| all.pack("one").is_some());
    app.open(Route::Mods).until(is_listed).send([]).check_every_size("bin_mods");
    double_tap(&mut app, "mods.remove").until(|app| !is_listed(app));
    assert_eq!(binned(&mut app), 1);
    app.click("bin.title").click("bin.restore").click("button.back").until(is_listed);
}

#[test]
fn a_double_tap_deletes_one_level() {
    let mut app = Harness::new();
    for _ in 0..9 {
        let mut level = Start::Link.document(Language::English);
        saving::save(&mut level, &app.context().home, Language::English).unwrap();
    }
    app.open(Route::Editor).click("my-levels").click("more my-level");
    assert_eq!(binned(double_tap(&mut app, "editor.delete")), 1);
}
