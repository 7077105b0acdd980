//! The computer learns a game from the editor.

use super::*;
use crate::content::{LearnedFile, Script};
use crate::editor::binning;
use crate::library::bin;

fn sums() -> Document {
    Document::copy_of(Script::inline("sums", include_str!("../../../../../tests/data/poor_advice.lua")))
        .unwrap()
}

fn has_learned(app: &mut Harness) -> bool {
    let pack = OwnPack::all(&app.context().home).remove(0);
    LearnedFile::of(&Script::from_file(&pack.file_of("sums")).unwrap()).unwrap().is_some()
}

#[test]
fn stopping_keeps_nothing_and_a_finished_course_stays_with_its_level_even_through_the_bin() {
    let mut app = editing(sums());
    assert_eq!(app.click("learning.title").screen(), "editor_learning");
    app.wait(0.1).click("learning.stop");
    assert!(app.screen() == "editor" && !has_learned(&mut app));

    app.click("learning.title").until(|app| app.has("learning.again"));
    // A busy machine may fit too few games into a course to prove anything.
    for _ in 0..10 {
        if !has_learned(&mut app) {
            app.click("learning.again").until(|app| app.has("learning.again"));
        }
    }
    assert!(app.shows("is saved") && has_learned(&mut app));
    app.wait(9.0).check_every_size("editor_learning").click("button.done");

    let home = app.context().home.clone();
    binning::delete_level(&home, &mut OwnPack::all(&home).remove(0), "sums").unwrap();
    binning::restore(&home, &bin::entries(&home)[0], Language::English).unwrap();
    assert!(has_learned(&mut app));
}

#[test]
fn a_level_for_one_has_nothing_to_learn() {
    assert!(!editing(Start::Layers.document(Language::English)).has("learning.title"));
}
