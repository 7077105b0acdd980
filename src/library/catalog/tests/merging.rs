//! Packs that come from another of the player's folders.

use super::*;
use crate::library::catalog::merge::Merged;

const HERE: &str = "return { name = 'Here' }";
const THERE: &str = "return { name = 'There' }";

fn renamed(merged: &Merged) -> Vec<(&str, &str)> {
    merged.renamed.iter().map(|(there, here)| (there.as_str(), here.as_str())).collect()
}

#[test]
fn two_packs_of_one_name_both_survive_and_come_only_once() {
    let desk = Desk::new();
    write_all(
        &desk.home.mods().join("my-levels"),
        &[("pack.ron", r#"(id: "my-levels-1")"#), ("a.lua", HERE)],
    );
    let other = desk.folder("my-levels", &[("pack.ron", r#"(id: "my-levels-2f")"#), ("a.lua", THERE)]);
    for how in [Merge::Added, Merge::Same] {
        let merged = merge_pack(&desk.home, &other).unwrap();
        assert_eq!((merged.how, renamed(&merged)), (how, vec![("my-levels/a", "my-levels-2/a")]));
    }
    assert_eq!([desk.source("my-levels/a"), desk.source("my-levels-2/a")], [HERE, THERE]);
    assert!(desk.home.mods().join("my-levels-2").is_dir());
}

#[test]
fn levels_added_to_one_pack_on_two_machines_are_all_kept() {
    for (ours, theirs) in [(0, 0), (3, 7), (7, 3)] {
        let desk = Desk::new();
        let manifest = |revision: u32| format!("(\n    id: \"mine\",\n    revision: {revision},\n)\n");
        let files = [("pack.ron", &*manifest(ours)), ("old.lua", LEVEL), ("new.lua", HERE)];
        write_all(&desk.home.mods().join("my-levels"), &files);
        let files = [
            ("pack.ron", &*manifest(theirs)),
            ("old.lua", LEVEL),
            ("new.lua", THERE),
            ("sea.lua", "return {}"),
        ];
        let other = desk.folder("my-levels", &files);
        for how in [Merge::Combined, Merge::Same] {
            let merged = merge_pack(&desk.home, &other).unwrap();
            assert_eq!((merged.how, renamed(&merged)), (how, vec![("my-levels/new", "my-levels/new-2")]));
        }
        let pack = desk.listed("my-levels");
        assert_eq!((pack.levels().count(), pack.edition.revision), (4, if ours == 0 { 0 } else { 8 }));
        assert_eq!([desk.source("my-levels/new"), desk.source("my-levels/new-2")], [HERE, THERE]);
    }
}

#[test]
fn copies_whose_modules_differ_are_kept_side_by_side() {
    let desk = Desk::new();
    let files =
        |module| [("pack.ron", r#"(uid: "1")"#), ("a.lua", "return require('m')"), ("lib/m.lua", module)];
    write_all(&desk.home.mods().join("p"), &files(HERE));
    let other = desk.folder("p", &files(THERE));
    assert_eq!([(); 2].map(|()| merge_pack(&desk.home, &other).unwrap().how), [Merge::Added, Merge::Same]);
    let names = ["p", "p-2"].map(|id| desk.listed(id).levels().next().unwrap().level.name.clone());
    assert_eq!(names, ["Here".into(), "There".into()]);
}

#[test]
fn the_newer_version_is_kept_and_no_switch_moves() {
    let desk = Desk::new();
    let zip = |version: &str, level| {
        desk.zip("frost.zip", &[("pack.ron", &format!("(version: \"{version}\")")), ("a.lua", level)])
    };
    desk.install(&zip("1.1", HERE)).unwrap();
    assert_eq!(merge_pack(&desk.home, &zip("1.0", THERE)).unwrap().how, Merge::KeptNewer);
    assert_eq!(desk.source("frost/a"), HERE);
    set_enabled(&desk.home, "frost", false).unwrap();
    assert_eq!(merge_pack(&desk.home, &zip("1.2", THERE)).unwrap().how, Merge::Updated);
    let pack = desk.listed("frost");
    assert_eq!((pack.enabled, pack.edition.label()), (false, Some("1.2".into())));
    assert_eq!(bin::entries(&desk.home).len(), 1);
}

#[test]
fn a_lone_script_or_a_damaged_zip_replaces_nothing_and_comes_only_once() {
    let desk = Desk::new();
    write_all(&desk.home.mods(), &[("lake.lua", HERE)]);
    desk.install(&desk.zip("frost.zip", &[("pack.ron", r#"(id: "frost")"#), ("a.lua", HERE)])).unwrap();
    let other = desk.folder("other", &[("lake.lua", THERE), ("frost.zip", "cut short")]);
    for how in [Merge::Added, Merge::Same] {
        let merged = merge_pack(&desk.home, &other.join("lake.lua")).unwrap();
        assert_eq!((merged.how, renamed(&merged)), (how, vec![("lake/lake", "lake-2/lake-2")]));
        assert_eq!(merge_pack(&desk.home, &other.join("frost.zip")).unwrap().how, how);
    }
    assert_eq!(desk.installed_ids(), ["frost", "frost-2", "lake", "lake-2"]);
    assert_eq!(["lake/lake", "lake-2/lake-2", "frost/a"].map(|id| desk.source(id)), [HERE, THERE, HERE]);
}
