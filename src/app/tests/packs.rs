//! Installing and sharing, as the window asks and tells.

use std::path::{Path, PathBuf};

use crate::app::harness::Harness;
use crate::app::route::{Route, Work};
use crate::content::{Files, Home, Pack, Script, write_atomic};
use crate::editor::OwnPack;
use crate::editor::sharing::Parcel;
use crate::host::storage;
use crate::library::catalog;
use crate::model::Media;
use crate::text::Language;
use crate::theme::{photo, steady_wav};

fn zip(app: &mut Harness, name: &str, files: &[(&str, &str)]) -> PathBuf {
    let path = app.context().home.file("downloads").join(name);
    let files = Files::in_memory(String::new(), files.iter().map(|&(path, text)| (path.to_owned(), text)));
    Pack { id: String::new(), builtin: false, files }.write_zip(&path).unwrap();
    path
}

fn drop_on(app: &mut Harness, name: &str, files: &[(&str, &str)]) {
    let path = zip(app, name, files);
    app.context().install_pack(&path);
    app.send([]);
}

fn source(app: &mut Harness, level: &str) -> String {
    catalog::find_level(&app.context().home, level).unwrap().source
}

#[test]
fn the_window_asks_before_a_downgrade() {
    let mut app = Harness::new();
    let (old, new) = ("return { rows = 2 }", "return { rows = 4 }");
    drop_on(
        &mut app,
        "frost.zip",
        &[("pack.ron", r#"(uid: "1", name: "Frost", version: "2")"#), ("a.lua", new)],
    );
    assert_eq!(app.screen(), "menu");
    for (answer, kept) in [("packs.keep_mine", new), ("packs.replace", old)] {
        drop_on(
            &mut app,
            "old.zip",
            &[("pack.ron", r#"(uid: "1", name: "Frost", version: "1")"#), ("a.lua", old)],
        );
        assert!(app.shows("You have a newer copy: Frost 2."));
        app.check_every_size("downgrade").wait(1.0).click(answer);
        assert_eq!((source(&mut app, "frost/a"), app.screen()), (kept.into(), "menu".into()));
    }
}

#[test]
fn the_window_asks_about_a_namesake_that_may_be_an_update() {
    let mut app = Harness::new();
    let levels = ["return { rows = 2 }", "return { rows = 4 }", "return { rows = 6 }"];
    drop_on(&mut app, "my-level.zip", &[("my-level.lua", levels[0])]);
    drop_on(&mut app, "my-level.zip", &[("my-level.lua", levels[1])]);
    app.check_every_size("namesake").wait(1.0).click("packs.keep_both");
    drop_on(&mut app, "my-level (1).zip", &[("my-level.lua", levels[2])]);
    app.wait(1.0).click("packs.replace");
    let held = ["my-level/my-level", "my-level-2/my-level"].map(|level| source(&mut app, level));
    assert_eq!(held, [levels[2], levels[1]]);
}

#[test]
fn share_lists_the_files_that_go_along_and_names_the_games_own_sides() {
    let source =
        "return { api = 2, game = 'board', players = 2, rows = 3, cols = 3, sides = { 'South', 'North' },
        faces = { { picture = 'art/cat.jpg' } }, name = 'P' .. 1,
        moves = function(game) return { { to = { 1, 1 } } } end, play = function(game) game:win() end }";
    let media = ["art/cat.jpg", "passport.jpg"].map(|path| Media::new(path, photo(8, 8, 1)));
    let level = Script { media: media.into_iter().collect(), ..Script::inline("duel", source) };
    let mut app = Harness::new();
    app.open(super::share_of(&super::played(level, 1, 1))).check_every_size("share_files");
    assert!(app.shows("South wins") && app.shows("Files that go along: 2"), "{:?}", app.texts());
    assert!(app.shows("art/cat.jpg") && app.shows("duel.lua") && !app.shows("passport"));
}

#[test]
fn sharing_an_own_pack_shows_what_is_left_out() {
    let mut app = Harness::new();
    let mut pack = OwnPack::new(&app.context().home, Language::English);
    pack.add(&Script::inline("a", "return {}"), "lake").unwrap();
    write_atomic(pack.folder.join("tax.pdf"), "%PDF").unwrap();
    app.open(Route::ShareWork(Box::new(Work::Pack(pack)))).check_every_size("share_pack");
    assert!(app.shows("lake.lua") && app.shows("Left out: 1") && app.shows("tax.pdf"), "{:?}", app.texts());
}

#[test]
fn a_level_that_is_shared_alone_stays_one_pack_through_edits_and_renames() {
    let (author, friend) = (Home::in_memory(), Home::in_memory());
    let send = |level: &Script, name: &str, file: &Path| {
        let zip = Parcel::of_level(level, name, Some(file)).unwrap().write_in(&friend.file("in")).unwrap();
        catalog::install(&friend, &zip).unwrap().levels().next().unwrap().script.id.clone()
    };
    let (first, edited) =
        (Script::inline("a", "return { rows = 2 }"), Script::inline("a", "return { rows = 4 }"));
    let file = OwnPack::new(&author, Language::English).add(&first, "My level").unwrap();
    let strangers = OwnPack::new(&Home::in_memory(), Language::English).add(&edited, "My level").unwrap();
    assert_eq!(send(&first, "My level", &file), "my-level/my-level");
    assert_eq!(send(&edited, "My level", &strangers), "my-level-2/my-level");
    assert_eq!(send(&edited, "Lake", &file), "my-level/my-level");
}

#[test]
fn an_idle_window_does_not_keep_writing_a_replays_pictures() {
    let source =
        "return { api = 2, layout = '1122', faces = { { picture = 'a.jpg' }, { picture = 'b.jpg' } },
        on_win = function(game) game:sound('c.wav') end }";
    let media = [("a.jpg", photo(900, 700, 1)), ("b.jpg", photo(700, 900, 1)), ("c.wav", steady_wav(30_000))];
    let media = media.into_iter().map(|(path, bytes)| Media::new(path, bytes)).collect();
    let mut app = Harness::new();
    app.play(Script { media, ..Script::inline("pond", source) }, 1).until(|app| app.has("board"));
    app.until(|app| app.context().themes.loading().is_none())
        .wait(1.0)
        .click_cells(&[(1, 1), (1, 2)])
        .wait(0.1);
    let file = storage::list(&app.context().home.replays()).unwrap().remove(0);
    let saved = storage::metadata(&file).unwrap();
    let mut saves_within = |seconds| {
        (0..seconds).for_each(|_| _ = app.wait(1.0));
        storage::metadata(&file).unwrap() != saved
    };
    assert!((160_000..400_000).contains(&saved.len), "{saved:?}");
    assert_eq!((saves_within(12), saves_within(30)), (false, true));
}
