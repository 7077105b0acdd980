use std::io::Write;

use super::*;
use crate::content::{MIB, read_bytes, read_text, write_atomic};
use crate::library::catalog::{self, Catalog};
use crate::library::replays::Library;
use crate::referee::fixtures::mutate_bytes;
use crate::rules::Rng;

fn home_with(files: &[(&str, &str)]) -> Home {
    let home = Home::in_memory();
    for (name, text) in files {
        write_atomic(home.file(name), text).unwrap();
    }
    home
}

/// Progress with one win.
fn progress(level: &str, score: i64) -> String {
    format!(
        "(format: 1, bests: {{ (level: {level:?}, assisted: false): (score: {score}, time: 5, stars: 1, replay: \"a.ron\") }})"
    )
}

fn carry(from: &Home, to: &Home) -> Vec<Problem> {
    import(to, BackupZip::open(&export_into(from, &from.file("exports")).unwrap()).unwrap()).unwrap()
}

fn text(home: &Home, name: &str) -> String {
    read_text(home.file(name), 1000, "file").unwrap()
}

#[test]
fn a_released_players_folder_arrives_whole() {
    let (released, copy) = (Home::at("tests/data/released_home"), Home::in_memory());
    let zip = storage::memory_folder().join("data.zip");
    let names = kept_files(&released).unwrap();
    BackupZip::write(&zip, &released.file(""), &names).unwrap();
    assert_eq!(import(&copy, BackupZip::open(&zip).unwrap()).unwrap(), []);

    assert!(names.len() > 5);
    assert_eq!(kept_files(&copy).unwrap().len(), names.len());
    assert_eq!(Progress::load(&copy), Progress::load(&released));
    assert_eq!(Settings::load(&copy).0.modifiers, Settings::load(&released).0.modifiers);
}

#[test]
fn an_import_keeps_the_best_of_both_and_changes_nothing_the_second_time() {
    let there = home_with(&[
        ("progress.ron", &progress("b", 7)),
        ("favourites.ron", "(format: 1, files: [\"theirs.ron\"])"),
        ("replays/theirs.ron", "1"),
        ("replays/both.ron", "continued there"),
        ("exports/big.gif", ""),
    ]);
    let here = home_with(&[
        ("progress.ron", &progress("a", 5)),
        ("favourites.ron", "(format: 1, files: [\"both.ron\"])"),
        ("replays/both.ron", "continued here"),
    ]);
    for _ in 0..2 {
        assert_eq!(carry(&there, &here), []);
        let (progress, _) = Progress::load(&here);
        assert!(progress.is_won("a") && progress.is_won("b"));
        let rows = Library::scan(&here).rows;
        assert_eq!((rows.len(), rows.iter().filter(|row| row.favourite).count()), (3, 2));
        assert_eq!(text(&here, "replays/both.ron"), "continued here");
        assert!(!storage::exists(&here.file("exports")));
    }
}

#[test]
fn a_pack_arrives_with_its_switch_but_never_replaces_one() {
    let there = home_with(&[("mods/new.lua", "return {}"), ("mods/mine/a.lua", "return { rows = 4 }")]);
    catalog::set_enabled(&there, "new", false).unwrap();
    let here = home_with(&[("mods/mine/a.lua", "return {}")]);
    let left_out = carry(&there, &here);
    assert_eq!(
        Vec::from_iter(left_out.iter().map(|problem| problem.file.as_deref())),
        [Some("mods/mine/a.lua")]
    );
    assert_eq!(text(&here, "mods/mine/a.lua"), "return {}");
    assert!(!Catalog::scan(&here).pack("new").unwrap().enabled);
}

#[test]
fn settings_arrive_without_the_program_that_they_name() {
    let here = Home::in_memory();
    carry(&home_with(&[("settings.ron", "(volume: 5, engine_path: \"pbrain-theirs\")")]), &here);
    let (settings, _) = Settings::load(&here);
    assert_eq!((settings.volume, settings.engine_path), (5, None));
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_the_rest_arrives() {
    let there =
        home_with(&[("progress.ron", "(format: 99)"), ("settings.ron", "(volume:"), ("replays/a.ron", "1")]);
    let here = home_with(&[("progress.ron", &progress("a", 5))]);
    let left_out = Vec::from_iter(carry(&there, &here).iter().map(Problem::one_line));
    assert!(left_out[0].contains("progress.ron") && left_out[0].contains("newer Lianlian"), "{left_out:?}");
    assert!(left_out[1].contains("settings.ron"), "{left_out:?}");
    assert!(Progress::load(&here).0.is_won("a") && text(&here, "replays/a.ron") == "1");
}

#[test]
fn a_zip_with_a_path_that_leads_outside_is_refused_whole() {
    for name in ["../outside.ron", "/outside.ron", "replays\\..\\..\\outside.ron", "C:outside.ron"] {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for name in ["lianlian-data.ron", "replays/a.ron", name] {
            zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
            zip.write_all(b"(format: 1)").unwrap();
        }
        let (path, home) = (storage::memory_folder().join("data.zip"), Home::in_memory());
        write_atomic(&path, zip.finish().unwrap().into_inner()).unwrap();
        let refusal = import(&home, BackupZip::open(&path).unwrap()).unwrap_err();
        assert!(refusal.message.contains("leads outside") && !storage::exists(&home.file("")));
    }
}

#[test]
fn no_mutant_of_an_export_harms_what_is_here() {
    let there = home_with(&[("progress.ron", &progress("b", 7)), ("replays/a.ron", "theirs")]);
    let zip = read_bytes(&export_into(&there, &there.file("exports")).unwrap(), MIB, "zip").unwrap();
    let (mut rng, mut imported) = (Rng::for_search(1), 0);
    for _ in 0..1000 {
        let here = home_with(&[("progress.ron", &progress("a", 5)), ("replays/a.ron", "ours")]);
        let path = here.file("exports/data.zip");
        write_atomic(&path, mutate_bytes(&zip, &mut rng)).unwrap();
        imported += usize::from(BackupZip::open(&path).is_some_and(|zip| import(&here, zip).is_ok()));
        assert!(Progress::load(&here).0.is_won("a") && text(&here, "replays/a.ron") == "ours");
    }
    assert!((50..950).contains(&imported), "{imported}");
}
