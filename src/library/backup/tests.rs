use std::io::Write;

use super::*;
use crate::content::{BackupZip, Home, MIB, read_bytes, read_text, write_atomic};
use crate::editor::{drafts, saving};
use crate::host::storage;
use crate::library::catalog::{self, Catalog};
use crate::library::progress::Progress;
use crate::library::replays::Library;
use crate::library::settings::Settings;
use crate::problem::Problem;
use crate::referee::fixtures::mutate_bytes;
use crate::rules::Rng;
use crate::text::Language;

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

fn export(home: &Home) -> Exported {
    export_into(home, &storage::memory_folder()).unwrap()
}

fn carry(from: &Home, to: &Home) -> Vec<Problem> {
    import(to, BackupZip::open(&export(from).file).unwrap()).unwrap().left_out
}

fn text(home: &Home, name: &str) -> String {
    read_text(home.file(name), 1000, "file").unwrap()
}

#[test]
fn a_released_players_folder_arrives_whole() {
    let (released, copy) = (Home::at("tests/data/released_home"), Home::in_memory());
    assert_eq!(carry(&released, &copy), []);
    let rows = Library::scan(&copy).rows;
    assert_eq!((rows.len(), rows.iter().filter(|row| row.favourite).count()), (7, 1));
    assert_eq!(Catalog::scan(&copy).pack("pond").unwrap().levels().count(), 2);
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

const LEVEL: &str = "return { layout = '11' }";

fn level_names(home: &Home) -> Vec<String> {
    let catalog = Catalog::scan(home);
    let installed = catalog.packs.iter().filter(|pack| !pack.builtin);
    installed.flat_map(|pack| pack.levels()).map(|info| info.level.name.english().into()).collect()
}

#[test]
fn a_new_pack_arrives_with_its_switch_and_the_switches_here_stay() {
    let there = home_with(&[
        ("mods/new.lua", LEVEL),
        ("mods/both/a.lua", LEVEL),
        ("settings.ron", "(volume: 5, modifiers: [\"modifiers/combo\"])"),
    ]);
    ["new", "both"].iter().for_each(|pack| catalog::set_enabled(&there, pack, false).unwrap());
    let here = home_with(&[("mods/both/a.lua", LEVEL)]);
    assert_eq!(carry(&there, &here), []);
    assert_eq!(["new", "both"].map(|id| Catalog::scan(&here).pack(id).unwrap().enabled), [false, true]);
    let (settings, _) = Settings::load(&here);
    assert_eq!((settings.volume, settings.modifiers.len()), (5, 0));
}

#[test]
fn the_newer_of_two_copies_of_a_pack_is_kept_and_the_message_says_so() {
    let with = |version: &str| {
        let level = format!("return {{ name = 'Frost {version}', layout = '11' }}");
        let manifest = format!("(id: \"frost\", version: \"{version}\")");
        home_with(&[("mods/frost/pack.ron", &manifest), ("mods/frost/a.lua", &level)])
    };
    for (ours, theirs, message) in [
        ("1.10", "1.9", "There was nothing new to import. Your newer frost stays."),
        ("1.9", "1.10", "Imported changes to 1 pack."),
    ] {
        let here = with(ours);
        let imported = import(&here, BackupZip::open(&export(&with(theirs)).file).unwrap()).unwrap();
        assert_eq!((imported.summary(Language::English).as_str(), imported.left_out), (message, vec![]));
        assert_eq!(level_names(&here), ["Frost 1.10"]);
    }
}

fn save_level(home: &Home, source: &str) -> crate::editor::Document {
    let mut level =
        crate::editor::Document::copy_of(crate::content::Script::inline("level", source)).unwrap();
    saving::save(&mut level, home, Language::English).unwrap();
    level
}

#[test]
fn the_levels_of_two_machines_are_both_kept_and_the_others_draft_saves_here() {
    let here = Home::in_memory();
    save_level(&here, "return { name = 'Desk', layout = '11' }");
    let laptop = BackupZip::open("tests/data/faults/laptop_data.zip".as_ref()).unwrap();
    assert_eq!(import(&here, laptop).unwrap().left_out, []);
    let levels = || Vec::from_iter(crate::editor::OwnPack::all(&here).into_iter().map(|pack| pack.levels));
    assert_eq!(levels(), [["desk"], ["laptop-lake"]]);

    let [draft] = &mut drafts::all(&here)[..] else { panic!("there is not one draft") };
    saving::save(draft, &here, Language::English).unwrap();
    assert!(text(&here, "mods/my-levels-2/laptop-lake.lua").contains("Laptop lake v2"));
    assert_eq!(levels(), [["desk"], ["laptop-lake"]]);
}

#[test]
fn a_result_and_a_draft_follow_a_level_that_has_another_name_here() {
    let (here, there) = (Home::in_memory(), Home::in_memory());
    let mut theirs = save_level(&there, "return { name = 'Lake', layout = '11' }");
    carry(&there, &here);
    write_atomic(here.file("mods/my-levels/lake.lua"), "return { name = 'Lake', layout = '22' }").unwrap();
    write_atomic(there.file("progress.ron"), progress("my-levels/lake", 7)).unwrap();
    assert!(theirs.type_only_wording("name", "Lake at dusk").is_ok());
    drafts::keep(&theirs, &there).unwrap();

    assert_eq!(carry(&there, &here), []);
    let (progress, _) = Progress::load(&here);
    assert!(progress.is_won("my-levels/lake-2") && !progress.is_won("my-levels/lake"));
    assert!(drafts::all(&here)[0].file().unwrap().ends_with("lake-2.lua"));
}

#[test]
fn the_bin_travels_and_can_be_restored_from() {
    let (there, here) = (home_with(&[("replays/a.ron", "1")]), Home::in_memory());
    Library::scan(&there).delete(&there.file("replays/a.ron")).unwrap();
    assert_eq!([carry(&there, &here), carry(&there, &here)], [[], []]);
    let [entry] = &crate::library::bin::entries(&here)[..] else { panic!("there is not one entry") };
    entry.put_back(&here).unwrap();
    assert_eq!(text(&here, "replays/a.ron"), "1");
}

#[cfg(unix)]
#[test]
fn a_pack_that_is_a_link_is_exported_and_what_cannot_be_is_named() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let (there, here) = (Home::at(folder.path().join("home")), Home::in_memory());
    let work = folder.path().join("work");
    for file in [work.join("a.lua"), there.file("replays/12:30.ron")] {
        write_atomic(file, LEVEL).unwrap();
    }
    std::fs::create_dir(there.mods()).unwrap();
    symlink(&work, there.mods().join("linked")).unwrap();
    symlink(&work, work.join("circle")).unwrap();
    symlink(folder.path().join("gone"), there.mods().join("lost")).unwrap();

    let mut left_out = export(&there).left_out;
    left_out.sort();
    assert_eq!(left_out, ["mods/linked/circle", "mods/lost", "replays/12:30.ron"]);
    assert_eq!(carry(&there, &here), []);
    assert_eq!(text(&here, "mods/linked/a.lua"), LEVEL);
}

#[test]
fn a_level_that_two_windows_saved_under_one_name_is_kept_twice() {
    let home = home_with(&[("mods/mine/a.lua", LEVEL), ("mods/mine/lib/rules.lua", "return 1")]);
    merge_file(&home, &home.file("mods/mine/a.lua"), b"return { name = 'Other', layout = '22' }").unwrap();
    merge_file(&home, &home.file("mods/mine/lib/rules.lua"), b"return 2").unwrap();
    assert_eq!(level_names(&home), ["Other", "a"]);
    assert_eq!(
        (text(&home, "mods/mine/lib/rules.lua").as_str(), crate::library::bin::entries(&home).len()),
        ("return 1", 1)
    );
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
    let zip = read_bytes(&export(&there).file, MIB, "zip").unwrap();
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

#[test]
fn a_deal_that_was_seen_on_either_machine_stays_seen() {
    use crate::library::seen_deals;

    let (there, here) = (Home::in_memory(), Home::in_memory());
    let deals = [1, 2].map(|seed| crate::referee::fixtures::start(LEVEL, seed));
    seen_deals::add(&there, crate::play::Setup::of(&deals[0])).unwrap();
    seen_deals::add(&here, crate::play::Setup::of(&deals[1])).unwrap();
    assert_eq!(carry(&there, &here), []);
    assert!(deals.iter().all(|deal| seen_deals::contains(&here, crate::play::Setup::of(deal))));
}
