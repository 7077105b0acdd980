//! `tests/data/released_home` and `tests/data/released_player` hold what version 0.1.0 wrote, and
//! `tests/data/player_with_rooms` the first version of each file that came with rooms. A failure
//! here means that players would lose something. Mend the program: those files are never changed.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::catalog::{self, Catalog};
use super::following::Following;
use super::progress::Progress;
use super::replays::{Library, Summary};
use super::settings::Settings;
use super::{backup, bin, keys, migration, rooms, seen_deals, unfinished};
use crate::app::harness::Harness;
use crate::content::{BackupZip, Home};
use crate::editor::photos::PhotoTheme;
use crate::editor::{drafts, saving};
use crate::model::Millis;
use crate::play::Launch;
use crate::replay::{Replay, Store};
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
    copy_of("released_home")
}

/// It has drafts, two packs from the editor, deleted levels, and results of every kind.
fn released_player() -> (TempDir, Home) {
    copy_of("released_player/home")
}

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

fn copy_of(name: &str) -> (TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&data(name), folder.path());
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

fn level_names(home: &Home, pack: &str) -> Vec<String> {
    let catalog = Catalog::scan(home);
    let pack = catalog.pack(pack).unwrap();
    assert_eq!(pack.problems, []);
    pack.levels().map(|info| info.level.name.english().into()).collect()
}

fn assert_player_is_whole(home: &Home) {
    assert_eq!(level_names(home, "my-levels"), ["Lake", "Animals"]);
    assert_eq!(level_names(home, "my-levels-2"), ["Cellar", "小桥流水"], "the second was saved as GBK");
    assert!(Settings::load(home).0.reduced_motion);
    let mut binned = Vec::from_iter(bin::entries(home).iter().map(|entry| entry.name().english().to_owned()));
    binned.sort();
    assert_eq!(binned, ["cellar", "mistake"]);

    // The game of Gomoku was won and then taken back, which wrote over its replay.
    let (progress, store) = (Progress::load(home).0, Store::of(home));
    let mut results = Vec::new();
    for (contest, best) in progress.results() {
        let state = store.read(&best.replay).unwrap().check().unwrap().state;
        assert_eq!((state.is_over(), state.score, state.now), (true, best.score, best.time));
        results.push((contest.level.as_str(), best.score));
    }
    let won =
        [("campaign/01_first_links", 1095), ("free/daily", 17035), ("gomoku", 0), ("my-levels/lake", 4000)];
    assert_eq!(results, [&won[..], &[("free/arcade", 12550)]].concat());
    assert_eq!(Vec::from_iter(progress.days_won()), [jiff::civil::date(2026, 12, 31)]);
    assert_eq!(progress.duels().count(), 1);

    let rows = Library::scan(home).rows;
    let favourites =
        rows.iter().filter(|row| row.favourite).map(|row| Summary::read(&row.path).unwrap().level_id);
    assert_eq!(
        (rows.len(), Vec::from_iter(favourites)),
        (8, vec!["free/arcade".into(), "free/daily".into()])
    );
    let left = Vec::from_iter(unfinished::left(home, crate::host::now(), &false.into()));
    let classic = left.iter().find(|game| game.level_id == "classic").unwrap();
    assert_eq!((left.len(), store.read(&classic.file).unwrap().resume().unwrap().state().score), (2, 1000));

    let mut drafts = drafts::all(home);
    assert_eq!(drafts.len(), 2);
    drafts.sort_by_key(|draft| draft.name().english().to_owned());
    for draft in &mut drafts {
        saving::save(draft, home, Language::English).unwrap();
    }
    let text = |name| fs::read_to_string(home.mods().join("my-levels").join(name)).unwrap();
    assert!(text("lake.lua").contains("Lake at dusk") && text("sketch.lua").contains("# #"));
}

#[test]
fn a_players_folder_opens_whole_in_a_window() {
    let (_folder, home) = released_player();
    migration::run(&home);
    let mut app = Harness::at(home.clone());
    app.until(|app| !app.context().games.is_mending() && app.has("menu.continue"));
    assert!(app.shows("Best: 12550"));
    assert_player_is_whole(&home);
}

#[test]
fn a_data_export_arrives_whole_and_only_once() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let summaries = [(); 2].map(|()| {
        let imported =
            backup::import(&home, BackupZip::open(&data("released_player/export.zip")).unwrap()).unwrap();
        assert_eq!(imported.left_out, []);
        imported.summary(Language::English)
    });
    let first = "Imported 7 replays, 5 best results, 2 packs, 2 drafts, your settings.";
    assert_eq!(summaries, [first, "There was nothing new to import."]);
    assert_player_is_whole(&home);
}

#[test]
fn a_pack_code_installs_its_levels() {
    let mut app = Harness::new();
    app.context().open_code(fs::read_to_string(data("released_player/pack_code.txt")).ok());
    app.send([]).key(crate::app::input::KeyCode::Enter);
    assert_eq!(level_names(&app.context().home, "my-levels-7d56dfc9"), ["Lake", "Animals"]);
}

/// It opens no window, since that would ask the server which these files name.
fn assert_player_with_rooms_is_whole(home: &Home) {
    let settings = Settings::load(home).0;
    assert_eq!(
        (settings.name.as_deref(), settings.server.as_deref()),
        (Some("Ann"), Some("http://127.0.0.1:35761"))
    );
    let [room] = &rooms::all(home)[..] else { panic!("it has one room") };
    assert_eq!((room.name.english(), room.token.revealed()), ("Reversi", "p2tqfexu5vm8vsx6janyvj7q8r9uuswx"));
    assert_eq!(keys::existing(home).unwrap().len(), 1);

    assert_eq!(level_names(home, "my-levels"), ["My pictures", "Pente"]);
    let catalog = Catalog::scan(home);
    let [published] = &Following::load(home).installed(&catalog)[..] else {
        panic!("it has published one pack")
    };
    assert_eq!((&published.pack.id[..], published.link.id.as_str()), ("my-levels", "3v4tc3kv6rg9d7n4"));
    assert_eq!(drafts::all(home)[0].drawing().cells().filter(|(_, symbol)| *symbol == "?").count(), 1);
    let mut binned = Vec::from_iter(bin::entries(home).iter().map(|entry| entry.name().english().to_owned()));
    binned.sort();
    assert_eq!(binned, ["Pente", "snow"]);

    let photos = PhotoTheme::open(home, "my-pictures-afc5120f").unwrap().unwrap();
    assert_eq!((photos.list().photos.len(), photos.list().photos[0].crop.zoom()), (6, 1.44));
    assert!(photos.list().photos.iter().all(|photo| !photos.original(photo).bytes.is_empty()));
    let (theme, problems) = catalog::find_theme(home, &photos.id()).unwrap();
    assert_eq!([problems, theme.verify()].concat(), []);

    let rows = Library::scan(home).rows;
    assert_eq!(rows.len(), 6);
    rows.iter().for_each(|row| drop(Replay::open(&row.path, None).unwrap().0.check().unwrap()));
    let left =
        Vec::from_iter(unfinished::left(home, crate::host::now(), &false.into()).map(|game| game.seed));
    assert_eq!(left, [3], "the game on deal 4 was given up for another");
    let mines =
        Launch::new(std::sync::Arc::new(catalog::builtin_level("games/mines").unwrap().into()), 3).unwrap();
    assert!(seen_deals::contains(home, mines.setup()));
}

#[test]
fn a_folder_with_rooms_keys_photos_and_a_bin_opens_whole_and_so_does_its_export() {
    let (_folder, home) = copy_of("player_with_rooms/home");
    migration::run(&home);
    assert_player_with_rooms_is_whole(&home);

    let folder = tempfile::tempdir().unwrap();
    let (home, export) =
        (Home::at(folder.path()), BackupZip::open(&data("player_with_rooms/export.zip")).unwrap());
    assert_eq!(backup::import(&home, export).unwrap().left_out, []);
    assert_player_with_rooms_is_whole(&home);
}
