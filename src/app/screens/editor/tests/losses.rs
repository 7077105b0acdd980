//! Nothing that the author has made goes without a question, or beyond the bin.

use super::{draft, editing, paste, tap, tiles};
use crate::app::Route;
use crate::app::harness::Harness;
use crate::app::input::{Input, KeyCode};
use crate::content::{Script, write_atomic};
use crate::editor::{Document, OwnPack, Start, drafts, saving, word_list};
use crate::library::bin;
use crate::library::catalog::builtin_level;
use crate::text::Language;

/// At the screen of a pack that has a saved level of each of these sorts.
fn at_pack(starts: &[Start]) -> Harness {
    let mut app = Harness::new();
    for start in starts {
        saving::save(&mut start.document(Language::English), &app.context().home, Language::English).unwrap();
    }
    app.open(Route::Editor).click("my-levels");
    app
}

fn own_levels(app: &mut Harness) -> Vec<String> {
    OwnPack::all(&app.context().home).into_iter().flat_map(|pack| pack.levels).collect()
}

#[test]
fn undo_in_a_restored_draft_goes_back_one_step_and_leaving_asks() {
    let mut app = editing(Start::Link.document(Language::English));
    tap(&mut app, &[(1, 1), (1, 2)]);
    app.open(Route::Editor).click("editor.draft").click("button.undo");
    assert_eq!(tiles(&mut app), 1);
    app.click("button.undo")
        .click("button.back")
        .check_every_size("editor_undone")
        .click("editor.keep_draft");
    app.click("editor.draft").click("button.redo").click("button.redo");
    assert_eq!(tiles(&mut app), 2);

    app.click("button.back").click("editor.discard");
    assert!(!app.has("editor.draft"));
    app.click("bin.title").click("bin.restore").click("button.back").click("editor.draft");
    assert_eq!(tiles(&mut app), 2);
}

#[test]
fn a_word_list_that_is_not_valid_yet_outlasts_escape_and_a_restart() {
    let mut app = editing(Start::Words.document(Language::English));
    app.send([Input::Command('a')]).type_text("half").key(KeyCode::Escape);
    assert!(app.check_every_size("editor_unfinished").shows("The word list is not finished"));
    assert_eq!(app.click("button.share").screen(), "editor_words");
    assert_eq!(app.key(KeyCode::Escape).key(KeyCode::Escape).screen(), "editor_unsaved");

    app.open(Route::Editor).click("editor.draft").type_text("=done").click("button.done");
    assert_eq!(word_list::of(&draft(&mut app)), "half = done");
    app.click("button.undo");
    assert_eq!(draft(&mut app).unfinished(word_list::FIELD), Some("half=done"));
}

#[test]
fn no_field_cuts_or_drops_what_is_typed() {
    let (mut app, long) = (editing(Start::Link.document(Language::English)), "湖".repeat(600));
    paste(app.click("editor.key_description"), &long);
    app.click("editor.key_stars").type_text("800, lots");
    app.open(Route::Editor).click("editor.draft");
    assert!(app.shows("800, lots") && app.shows("not a list of scores"));
    assert_eq!(draft(&mut app).text("description").english(), long);
}

#[test]
fn a_renamed_copy_has_its_new_name_in_every_language() {
    for is_saved_first in [false, true] {
        let mut copy = Document::copy_of(builtin_level("campaign/06_heart").unwrap()).unwrap();
        let mut app = Harness::new();
        if is_saved_first {
            saving::save(&mut copy, &app.context().home, Language::English).unwrap();
        }
        app.until(|app| app.context().catalog().is_some()).open(copy);
        app.click("editor.key_name").send([Input::Command('a')]).type_text("Mine");
        assert_eq!(draft(&mut app).level().unwrap().name.get(Language::Chinese), "Mine");
        assert!(app.language(Language::Chinese).resize(360, 640).shows("Mine"));
    }
}

#[test]
fn the_authors_own_translation_outlasts_a_new_name() {
    let mut app = at_pack(&[Start::Words]);
    let file = app.context().home.file("mods/my-levels/my-words.lua");
    write_atomic(file, "return { name = { en = 'Lake', zh = '我的湖' } }").unwrap();
    app.click("my-words").click("editor.key_name").key(KeyCode::End).type_text("s");
    let name = draft(&mut app).name();
    assert_eq!((name.english(), name.get(Language::Chinese)), ("Lakes", "我的湖"));
}

#[test]
fn a_deleted_level_is_restored_from_the_bin_and_emptying_that_asks() {
    let mut app = at_pack(&[Start::Words, Start::Sokoban, Start::Gomoku]);
    for stem in ["my-words", "my-sokoban"] {
        app.wait(1.0).click(&format!("more {stem}")).click("editor.delete");
    }
    app.wait(9.0).click("button.back").click("bin.title").check_every_size("bin").click("bin.restore");
    assert_eq!(own_levels(&mut app), ["my-puzzle", "my-sokoban"]);

    app.wait(9.0).click("bin.empty").check_every_size("bin_question").key(KeyCode::Enter);
    assert_eq!(bin::entries(&app.context().home).len(), 1);
    app.click("bin.empty").click("bin.erase").check_every_size("bin_empty");
    assert!(bin::entries(&app.context().home).is_empty());
}

#[test]
fn sharing_a_pack_with_an_unsaved_or_broken_level_asks_first() {
    let mut app = at_pack(&[Start::Sokoban, Start::Link]);
    let home = app.context().home.clone();
    let mut room = saving::open(&home, &home.file("mods/my-levels/my-sokoban.lua")).unwrap();
    room.type_only_wording("name", "Cellar").unwrap();
    drafts::keep(&room, &home).unwrap();

    app.click("button.share").check_every_size("editor_unready");
    assert!(app.shows("“My Sokoban” has changes that are not saved") && app.shows("“My level” cannot start"));
    app.click("editor.open_level").click("editor.save").click("button.back").click("button.share");
    assert!(!app.shows("not saved") && app.shows("“My level” cannot start"));
    assert_eq!(app.click("editor.share_anyway").screen(), "editor_share");

    write_atomic(home.file("mods/my-levels/my-level.lua"), "return {}").unwrap();
    assert_eq!(app.click("button.close").click("button.share").screen(), "editor_share");
}

#[test]
fn a_pack_keeps_its_name_until_another_is_typed() {
    let mut app = at_pack(&[Start::Words]);
    let name = |app: &mut Harness| OwnPack::all(&app.context().home)[0].name.english().to_owned();
    app.click("editor.key_name").send([Input::Command('a')]).key(KeyCode::Backspace);
    assert_eq!(name(&mut app), "My levels");
    assert_eq!(name(app.type_text("Mine")), "Mine");
}

#[test]
fn a_draft_from_another_machine_saves_into_its_own_level_here() {
    let mut app = Harness::new();
    let home = app.context().home.clone();
    app.context().open_file("tests/data/editor/laptop_data.zip".as_ref());
    app.open(Route::Editor).click("editor.draft").click("editor.save");
    let saved = Script::from_file(&home.file("mods/my-levels/laptop-lake.lua")).unwrap();
    assert!(saved.source.contains("Laptop lake v2") && drafts::all(&home).is_empty());
    assert_eq!(own_levels(&mut app), ["laptop-lake"]);
}
