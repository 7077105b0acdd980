//! `tests/data/released_home` is a player's folder as version 0.1.0 wrote it. A failure here means
//! that players would lose something. Mend the program: those files are never changed.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::catalog::{self, Catalog};
use super::progress::Progress;
use super::replays::{Library, Summary};
use super::settings::Settings;
use crate::content::Home;
use crate::replay::Replay;
use crate::rules::Millis;
use crate::text::Language;

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

fn released_home() -> (TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released_home"), folder.path());
    let home = Home::at(folder.path());
    (folder, home)
}

#[test]
fn the_settings_are_kept_and_survive_a_save() {
    let (_folder, home) = released_home();
    let (settings, problem) = Settings::load(&home);
    assert_eq!(problem, None);
    assert_eq!(settings.language, Some(Language::English));
    assert_eq!(settings.theme.as_deref(), Some("contrast"));
    assert_eq!(settings.volume, 80);
    assert!(settings.muted && settings.reduced_motion && settings.move_numbers);
    assert_eq!(settings.modifiers, ["pond/double", "modifiers/combo"]);
    assert_eq!((settings.custom.rows, settings.custom.cols, settings.gomoku.size), (8, 12, 11));

    settings.save(&home).unwrap();
    assert_eq!(Settings::load(&home), (settings, None));
}

#[test]
fn the_best_results_are_kept_with_their_replays() {
    let (_folder, home) = released_home();
    let (progress, problem) = Progress::load(&home);
    assert_eq!(problem, None);
    let frog = progress.best("pond/frog", &[], false).unwrap();
    assert_eq!((frog.score, frog.time, progress.stars("pond/frog")), (214, Millis(2374), 2));
    let heron = progress.best("pond/heron", &["pond/double".into()], true).unwrap();
    assert_eq!(heron.score, 400);
    for best in [frog, heron] {
        assert!(home.replays().join(&best.replay).is_file() && progress.keeps(&best.replay));
    }
}

#[test]
fn the_replays_are_listed_with_the_favourite_and_verify() {
    let (_folder, home) = released_home();
    let library = Library::scan(&home);
    assert_eq!((library.rows.len(), library.trouble), (7, None));
    for row in library.rows {
        assert_eq!(row.favourite, row.path.ends_with("scratch.ron"));
        Summary::read(&row.path).unwrap();
        Replay::parse(&fs::read_to_string(&row.path).unwrap()).unwrap().verify().unwrap();
    }
}

#[test]
fn the_installed_pack_has_its_levels_modifier_and_theme() {
    let (_folder, home) = released_home();
    let catalog = Catalog::scan(&home);
    let pond = catalog.pack("pond").unwrap();
    assert_eq!((pond.levels().count(), &pond.problems), (2, &Vec::new()));
    assert!(catalog.modifier("pond/double").is_some());
    assert!(catalog::find_theme(&home, "reeds").is_ok());
}

#[test]
fn a_stored_pack_is_known_again_and_keeps_its_progress_through_an_update() {
    let (folder, home) = released_home();
    let stored = crate::content::Files::open(home.mods().join("pond.zip")).unwrap();
    let update = folder.path().join("pond (1)");
    for path in stored.paths() {
        crate::content::write_atomic(update.join(path), stored.read(path).unwrap()).unwrap();
    }
    assert_eq!(catalog::install(&home, &update).unwrap().placed, catalog::Placed::AlreadyHere);

    let manifest = crate::content::with_key(&stored.read_text("pack.ron").unwrap(), "uid", "\"5e\"");
    fs::write(update.join("pack.ron"), crate::content::with_next_revision(&manifest)).unwrap();
    let pond = catalog::install(&home, &update).unwrap();
    assert_eq!((pond.id.as_str(), pond.uid.as_deref()), ("pond", Some("5e")));
    let frog = catalog::find_level(&home, "frog").unwrap();
    assert_eq!(Progress::load(&home).0.stars(&frog.id), 2);
}
