//! Seeded mutations of all that the editor reads. Each must be refused with a cause, or be sound.

use super::number;
use crate::content::{Home, Script};
use crate::editor::sharing::Parcel;
use crate::editor::{Document, Palette, Start, flaws, word_list};
use crate::library::catalog::{self, builtin_level};
use crate::model::Cell;
use crate::referee::fixtures::mutate;
use crate::rules::Rng;
use crate::text::Language;

/// Edits a key and a cell. An edit that is not refused must take effect, and undo must restore the text.
fn edit_and_undo(mut level: Document) {
    let original = level.script().source.clone();
    if level.set(&[("hints", number(7))]).is_ok() {
        assert_eq!(level.value("hints").cloned(), number(7), "{original}");
    }
    let mut drawing = level.drawing().clone();
    drawing.set(Cell::new(1, 1), "#");
    if level.draw(&drawing).is_ok() {
        assert_eq!(*level.drawing(), drawing, "{original}");
    }
    let board = Palette::of(&level).board(level.drawing());
    assert!(flaws(&level, level.drawing()).iter().all(|&(cell, _)| board.get(cell).is_some()), "{original}");
    while level.can_undo() {
        level.undo();
    }
    assert_eq!(level.script().source, original);
}

#[test]
fn a_mutant_of_a_level_is_refused_with_its_file_or_can_be_edited() {
    let mut rng = Rng::for_search(1);
    for id in ["campaign/31_first_frost", "games/sokoban", "games/reversi", "puzzles/01", "words/animals"] {
        let (script, mut opened) = (builtin_level(id).unwrap(), 0);
        for _ in 0..200 {
            match Document::copy_of(Script { source: mutate(&script.source, &mut rng), ..script.clone() }) {
                Ok(level) => {
                    edit_and_undo(level);
                    opened += 1;
                }
                Err(problem) => assert!(problem.file.is_some(), "{problem}"),
            }
        }
        assert!(opened > 10, "only {opened} mutants of {id} opened");
    }
}

#[test]
fn a_mutant_of_a_word_list_that_is_read_comes_back_from_the_level() {
    let (mut rng, mut read) = (Rng::for_search(2), 0);
    for _ in 0..2000 {
        let text = mutate("猫 = cat\n3 + 4 \\= x = 7\nthe dog = le chien\n]] = [\\=[\n", &mut rng);
        let Some(pairs) = super::lessons::pairs_in(&text) else { continue };
        let mut level = Start::Words.document(Language::English);
        word_list::set(&mut level, &pairs).unwrap();
        assert_eq!(super::lessons::pairs_in(&word_list::of(&level)), Some(pairs), "{text:?}");
        read += 1;
    }
    assert!(read > 100, "{read}");
}

#[test]
fn no_mutant_of_a_packs_code_installs_another_level() {
    let level = Script::inline("lake", "return { name = 'Lake', rows = 4, cols = 6, tiles = 5 }");
    let (code, mut rng) = (Parcel::of_level(&level, "lake", None).unwrap().code(), Rng::for_search(3));
    let (mut installed, mut refused) = (0, 0);
    for _ in 0..1000 {
        let Some(parcel) = Parcel::from_code(&mutate(&code, &mut rng)) else { continue };
        let home = Home::in_memory();
        match parcel.and_then(|parcel| catalog::install(&home, &parcel.write_in(&home.file("received"))?)) {
            Ok(pack) => {
                assert!(pack.levels().all(|info| info.script.source == level.source));
                installed += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(installed > 20 && refused > 200, "{installed} installed, {refused} refused");
}
