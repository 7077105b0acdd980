//! Installing and sharing, as the window asks and tells.

use std::path::PathBuf;

use crate::app::harness::Harness;
use crate::content::{Files, Pack};
use crate::library::catalog;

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
