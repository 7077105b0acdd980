//! Nothing that the author has made is gone in one step.

use std::path::{Path, PathBuf};

use super::number;
use crate::content::{Home, MIB, Script, read_text, write_atomic};
use crate::editor::{Document, OwnPack, Start, binning, drafts, modifiers, saving, word_list};
use crate::host::storage;
use crate::library::bin::{self, Sort};
use crate::library::catalog;
use crate::text::Language::English;

fn set_hints(level: &mut Document, hints: i64, home: &Home) {
    level.set(&[("hints", number(hints))]).unwrap();
    drafts::keep(level, home).unwrap();
}

fn hints(level: &Document) -> i64 {
    level.value("hints").unwrap().integer().unwrap()
}

fn hints_in(file: &Path) -> i64 {
    hints(&Document::copy_of(Script::from_file(file).unwrap()).unwrap())
}

fn drafted_hints(home: &Home) -> Vec<i64> {
    drafts::all(home).iter().map(hints).collect()
}

fn saved(start: Start, home: &Home) -> (Document, PathBuf) {
    let mut level = start.document(English);
    saving::save(&mut level, home, English).unwrap();
    let file = level.file().unwrap().into();
    (level, file)
}

fn restore_latest(home: &Home) {
    binning::restore(home, &bin::entries(home)[0], English).unwrap();
}

#[test]
fn undo_and_redo_go_step_by_step_after_a_restart() {
    let home = Home::in_memory();
    let mut level = Start::Link.document(English);
    let mut versions = vec![level.script().clone()];
    for step in 0..4 {
        if step == 1 {
            modifiers::toggle(&mut level, &catalog::find_modifier(&home, "ice").unwrap()).unwrap();
        } else {
            level.set(&[("hints", number(10 + step))]).unwrap();
        }
        versions.push(level.script().clone());
    }
    level.undo();
    drafts::keep(&level, &home).unwrap();

    for expected in versions[..3].iter().rev() {
        let mut level = drafts::all(&home).remove(0);
        level.undo();
        assert_eq!(level.script(), expected);
        drafts::keep(&level, &home).unwrap();
    }
    let [mut level] = <[_; 1]>::try_from(drafts::all(&home)).ok().unwrap();
    assert!(!level.can_undo());
    for expected in &versions[1..] {
        level.redo();
        assert_eq!(level.script(), expected);
    }
}

#[test]
fn unfinished_text_is_in_the_draft_whole_and_a_paste_is_a_step_of_its_own() {
    let home = Home::in_memory();
    let (mut level, long) = (Start::Words.document(English), "没有等号\n".repeat(20_000));
    for text in ["猫", "猫 ", "猫 c", &long, ""] {
        level.type_unfinished(word_list::FIELD, text.into());
    }
    saving::save(&mut level, &home, English).unwrap();

    let mut level = drafts::all(&home).remove(0);
    for expected in [Some(""), Some(&long), Some("猫 c"), Some("猫"), None] {
        assert_eq!(level.unfinished(word_list::FIELD), expected);
        level.undo();
    }
}

#[test]
fn one_draft_that_is_edited_in_two_windows_becomes_two() {
    let home = Home::in_memory();
    let mut first = Start::Link.document(English);
    set_hints(&mut first, 10, &home);
    let (mut second, mut third) = (drafts::all(&home).remove(0), drafts::all(&home).remove(0));
    set_hints(&mut first, 11, &home);
    set_hints(&mut second, 12, &home);
    set_hints(&mut third, 13, &home);
    set_hints(&mut second, 14, &home);
    assert_eq!(drafted_hints(&home), [14, 13, 11]);
    saving::save(&mut third, &home, English).unwrap();
    drafts::discard(&second, &home).unwrap();
    assert_eq!(drafted_hints(&home), [11]);
    restore_latest(&home);
    assert_eq!(drafted_hints(&home), [14, 11]);
}

#[test]
fn the_version_that_loses_a_clash_goes_to_the_bin() {
    let home = Home::in_memory();
    let (mut first, file) = saved(Start::Link, &home);
    let mut second = saving::open(&home, &file).unwrap();
    for (level, hints) in [(&mut first, 10), (&mut second, 11)] {
        set_hints(level, hints, &home);
        saving::save(level, &home, English).unwrap();
    }
    restore_latest(&home);
    assert_eq!((hints_in(&file), hints_in(&file.with_file_name("my-level-2.lua"))), (11, 10));

    set_hints(&mut first, 12, &home);
    saving::reload(&mut first, &home).unwrap();
    restore_latest(&home);
    assert_eq!((hints(&first), drafted_hints(&home)), (11, vec![12]));
}

#[test]
fn a_draft_follows_its_level_to_another_pack() {
    for is_still_open in [false, true] {
        let home = Home::in_memory();
        saved(Start::Gomoku, &home);
        let (mut level, file) = saved(Start::Link, &home);
        set_hints(&mut level, 10, &home);
        let mut other = OwnPack::new(&home, English);
        other.add(&Script::inline("other", "return { hints = 1 }"), "my-level").unwrap();
        OwnPack::all(&home).remove(0).move_to("my-level", &mut other, &home).unwrap();
        // Another level takes the old name.
        write_atomic(&file, "return { hints = 2 }").unwrap();

        let moved = other.file_of("my-level-2");
        if !is_still_open {
            level = saving::open(&home, &moved).unwrap();
        }
        saving::save(&mut level, &home, English).unwrap();
        assert_eq!([&moved, &other.file_of("my-level"), &file].map(|file| hints_in(file)), [10, 1, 2]);
        assert!(drafts::all(&home).is_empty() && bin::entries(&home).is_empty());
    }
}

#[test]
fn a_draft_names_no_folder_of_this_machine_and_saves_in_the_folder_that_it_is_copied_to() {
    let (home, other) = (Home::in_memory(), Home::in_memory());
    let (mut level, file) = saved(Start::Link, &home);
    set_hints(&mut level, 10, &home);
    let draft = read_text(&storage::list(&home.file("drafts")).unwrap()[0], MIB, "draft").unwrap();
    assert!(!draft.contains("lianlian-in-memory"));

    write_atomic(other.file("drafts/copied.ron"), draft).unwrap();
    let mut level = drafts::all(&other).remove(0);
    saving::save(&mut level, &other, English).unwrap();
    assert_eq!((hints_in(&other.file("mods/my-levels/my-level.lua")), hints_in(&file)), (10, 3));
}

#[test]
fn a_released_draft_finds_its_level_whatever_machine_it_is_from() {
    let elsewhere = Home::in_memory();
    let (_, theirs) = saved(Start::Link, &elsewhere);
    let windows = r"C:\Users\Mei\AppData\Roaming\lianlian\mods\my-levels\my-level.lua";
    for path in [theirs.to_str().unwrap(), windows, "/gone/lake.lua"] {
        let home = Home::in_memory();
        let (level, file) = saved(Start::Link, &home);
        let (old, new) = (&level.script().source, level.script().source.replace("hints = 3", "hints = 10"));
        let draft = format!("(id:1,file:Some({path:?}),baseline:{old:?},script:(id:\"a\",source:{new:?}))");
        write_atomic(home.file("drafts/1.ron"), draft).unwrap();

        let mut level = drafts::all(&home).remove(0);
        level.undo();
        assert!(hints(&level) == 3 && level.has_work_to_lose());
        level.redo();
        saving::save(&mut level, &home, English).unwrap();
        let expected = if path.contains("mods") { file } else { file.with_file_name("my-level-2.lua") };
        assert_eq!((hints_in(&expected), hints_in(&theirs), drafts::all(&home).len()), (10, 3, 0));
    }
}

#[test]
fn deleted_levels_come_back_whole_in_any_order() {
    for first_restored in 0..2 {
        let home = Home::in_memory();
        let originals = [Start::Sokoban, Start::Words].map(|start| saved(start, &home).0);
        let mut pack = OwnPack::all(&home).remove(0);
        for stem in ["my-sokoban", "my-words"] {
            binning::delete_level(&home, &mut pack, stem).unwrap();
        }
        let entries = bin::entries(&home);
        let listed: Vec<_> = entries.iter().map(|entry| (entry.sort(), entry.name().english())).collect();
        assert_eq!(listed, [(Sort::Level, "My words"), (Sort::Level, "My Sokoban")]);
        assert!(OwnPack::all(&home).is_empty());

        binning::restore(&home, &entries[first_restored], English).unwrap();
        restore_latest(&home);
        let packs = OwnPack::all(&home);
        let files = packs.iter().flat_map(|pack| pack.levels.iter().map(|stem| pack.file_of(stem)));
        let levels: Vec<_> = files.map(|file| Script::from_file(&file).unwrap()).collect();
        assert_eq!(levels.len(), 2);
        for original in originals.iter().map(Document::script) {
            assert!(
                levels.iter().any(|level| level.has_the_code_of(original) && level.media == original.media)
            );
        }
    }
}

#[test]
fn a_level_that_the_first_release_deleted_joins_the_pack_that_has_its_modules() {
    let home = Home::in_memory();
    saved(Start::Link, &home);
    let room = Start::Sokoban.document(English);
    OwnPack::new(&home, English).add(room.script(), "hall").unwrap();
    write_atomic(home.file("deleted/1f5cfe31/cellar.lua"), &room.script().source).unwrap();
    restore_latest(&home);
    assert!(saving::open(&home, &home.file("mods/my-levels-2/cellar.lua")).unwrap().level().is_ok());
}

#[test]
fn a_deleted_level_takes_its_draft_along_and_leaves_its_name_free() {
    let home = Home::in_memory();
    saved(Start::Gomoku, &home);
    let (mut level, file) = saved(Start::Link, &home);
    set_hints(&mut level, 10, &home);
    binning::delete_level(&home, &mut OwnPack::all(&home).remove(0), "my-level").unwrap();
    let mut other = Start::Link.document(English);
    set_hints(&mut other, 1, &home);
    saving::save(&mut other, &home, English).unwrap();
    assert_eq!(hints(&saving::open(&home, &file).unwrap()), 1);

    restore_latest(&home);
    restore_latest(&home);
    saving::save(&mut drafts::all(&home).remove(0), &home, English).unwrap();
    assert_eq!((hints_in(&file), hints_in(&file.with_file_name("my-level-2.lua"))), (1, 10));
}

#[test]
fn deleting_the_last_listed_level_spares_one_that_another_window_has_added() {
    let home = Home::in_memory();
    saved(Start::Link, &home);
    let mut pack = OwnPack::all(&home).remove(0);
    saved(Start::Gomoku, &home);
    binning::delete_level(&home, &mut pack, "my-level").unwrap();
    assert_eq!([&pack.levels, &OwnPack::all(&home)[0].levels], [&["my-puzzle"]; 2]);
}
