use super::*;

#[test]
fn a_packed_folder_installs_plays_and_uninstalls() {
    let desk = Desk::new();
    let files = [
        ("lake.lua", "return require('size')"),
        ("lib/size.lua", LEVEL),
        ("lianlian.d.lua", "---@meta"),
        ("twice.lua", "return { modifier = 'twice' }"),
        ("sea/0.svg", PICTURE),
        (".git/config", "private"),
    ];
    let (folder, zip) = (desk.folder("冰 雪", &files), desk.path("冰 雪/frost.zip"));
    write_pack(&desk.home, &folder, &zip).unwrap();
    let first = fs::read(&zip).unwrap();
    write_pack(&desk.home, &folder, &zip).unwrap();
    assert_eq!(fs::read(&zip).unwrap(), first);
    assert_eq!(Files::open(&zip).unwrap().paths().count(), 4);

    desk.install(&zip).unwrap();
    let pack = desk.listed("frost");
    assert_eq!((level_ids(&pack), theme_ids(&pack)), (vec!["frost/lake"], vec!["frost/sea"]));
    assert_eq!((pack.modifiers[0].short_id.as_str(), &pack.problems), ("twice", &vec![]));
    assert_eq!(uninstall(&desk.home, "FROST").unwrap(), "frost");
    assert_eq!(desk.mods(), []);
}

#[test]
fn installing_again_replaces_the_whole_pack() {
    let desk = Desk::new();
    desk.install(&desk.zip("Frost.zip", &[("old.lua", LEVEL)])).unwrap();
    desk.install(&desk.zip("frost-2.zip", &[("pack.ron", "(id: \"frost\")"), ("new.lua", LEVEL)])).unwrap();
    assert_eq!(level_ids(&desk.listed("Frost")), ["Frost/new"]);
    assert_eq!(desk.mods().len(), 1);
}

#[test]
fn a_refused_install_changes_nothing() {
    let desk = Desk::new();
    desk.install(&desk.zip("p.zip", &[("old.lua", LEVEL)])).unwrap();
    let before = desk.mods();
    let with = |path, text| zipped(&[("old.lua", LEVEL), ("a.lua", LEVEL), (path, text)]);
    let refused = [
        (with("../b.lua", LEVEL), "leads outside"),
        (with("a\\..\\..\\b.lua", LEVEL), "leads outside"),
        (with("/b.lua", LEVEL), "leads outside"),
        (with("C:/b.lua", LEVEL), "leads outside"),
        (with("A.lua", LEVEL), "differ only in letter case"),
        (with("pack.ron", "(id: \"../p\")"), "cannot be named"),
        (with("pack.ron", "(id: \"Campaign\")"), "built-in pack"),
        (with("pack.ron", "(format: 2, future: <>)"), "needs a newer Lianlian"),
        (with("notes.txt", "hello")[..150].to_vec(), "not a zip"),
        (replaced(with("notes.txt", "hello"), b"hello", b"jello"), "notes.txt"),
        (declaring(with("notes.txt", "hello"), 2), "notes.txt"),
        (zipped(&[("a.lua", "return {")]), "a.lua:1"),
        (zipped(&[("notes.txt", "")]), "no level, modifier or theme"),
    ];
    for (bytes, cause) in refused {
        write_atomic(desk.path("p.zip"), bytes).unwrap();
        let refusal = refusal(desk.install(&desk.path("p.zip")));
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(desk.mods(), before, "{cause}");
    }
    assert_eq!(bin::entries(&desk.home), []);
}

#[test]
fn a_folder_that_an_install_replaces_is_kept() {
    let desk = Desk::new();
    write_all(&desk.home.mods(), &[("p/mine.lua", LEVEL)]);
    assert_eq!(desk.install(&desk.home.mods().join("p")).unwrap().problems, []);
    assert!(desk.home.mods().join("p/mine.lua").exists());

    install_replacing(&desk.home, &desk.zip("p.zip", &[("theirs.lua", LEVEL)])).unwrap();
    assert!(bin::entries(&desk.home)[0].item().join("mine.lua").exists());
    assert_eq!(level_ids(&desk.listed("p")), ["p/theirs"]);
}

#[test]
fn a_lone_script_installs_with_what_it_requires() {
    let desk = Desk::new();
    let files = [("lake.lua", "return require('size')"), ("lib/size.lua", LEVEL), ("other.lua", LEVEL)];
    desk.install(&desk.folder("work", &files).join("lake.lua")).unwrap();
    assert_eq!(level_ids(&desk.listed("lake")), ["lake/lake"]);
}

#[test]
fn uninstall_takes_only_the_name_of_a_mod() {
    let desk = Desk::new();
    write_all(&desk.home.file(""), &[("mods/frost/a.lua", LEVEL), ("replays/a.ron", "")]);
    for name in ["", ".", "..", "../replays", "frost/a.lua", "campaign"] {
        assert!(uninstall(&desk.home, name).is_err(), "{name}");
    }
    assert!(refusal(uninstall(&desk.home, "frst")).ends_with("(did you mean `frost`?)"));
    uninstall(&desk.home, "frost").unwrap();
    assert!(desk.found("frost/a").starts_with("there is no level"));
    bin::entries(&desk.home)[0].put_back(&desk.home).unwrap();
    assert_eq!(desk.found("frost/a"), "frost/a");
    assert!(desk.home.replays().join("a.ron").exists());
}

#[test]
fn a_pack_that_is_switched_off_is_listed_but_not_run() {
    let desk = Desk::new();
    write_all(&desk.home.mods(), &[("p/a.lua", LEVEL), ("p/b.lua", "error()")]);
    set_enabled(&desk.home, "p", false).unwrap();
    let pack = desk.listed("p");
    assert!(!pack.enabled && pack.is_empty() && pack.problems.is_empty());
    assert!(desk.found("p/a").starts_with("the pack `p` is switched off"));
    set_enabled(&desk.home, "p", true).unwrap();
    assert_eq!(desk.found("p/a"), "p/a");
}

#[cfg(unix)]
#[test]
fn links_carry_nothing_in_or_out() {
    use std::os::unix::fs::symlink;
    let desk = Desk::new();
    let (outside, pack) =
        (desk.folder("outside", &[("a.lua", LEVEL)]), desk.folder("p", &[("b.lua", LEVEL)]));
    symlink(pack.join("b.lua"), pack.join("inside.lua")).unwrap();
    assert_eq!(level_ids(&desk.install(&pack).unwrap()), ["p/b", "p/inside"]);
    symlink(outside.join("a.lua"), pack.join("a.lua")).unwrap();
    assert!(refusal(desk.install(&pack)).ends_with("a.lua: this is a link that leads out of its pack"));

    symlink(&outside, desk.home.mods().join("linked")).unwrap();
    assert_eq!(desk.found("linked/a"), "linked/a");
    uninstall(&desk.home, "linked").unwrap();
    symlink(outside.join("a.lua"), desk.home.mods().join("q.zip")).unwrap();
    desk.install(&desk.zip("q.zip", &[("c.lua", LEVEL)])).unwrap();
    assert_eq!(fs::read_to_string(outside.join("a.lua")).unwrap(), LEVEL);
}

#[test]
fn an_install_tells_what_it_replaced() {
    let desk = Desk::new();
    let first = [("pack.ron", "(version: \"1.0\")"), ("old.lua", LEVEL), ("kept.lua", LEVEL)];
    assert_eq!(desk.install(&desk.zip("p.zip", &first)).unwrap().placed, Placed::New);
    let second = desk.zip("p.zip", &[("pack.ron", "(version: \"1.1\")"), ("kept.lua", LEVEL)]);
    let Placed::Replacing { edition, dropped } = desk.install(&second).unwrap().placed else { panic!() };
    assert_eq!((edition.version.as_deref(), dropped), (Some("1.0"), vec!["p/old".to_owned()]));
}

#[test]
fn each_copy_of_a_built_in_pack_is_a_new_folder_that_plays() {
    let desk = Desk::new();
    for expected in ["variants-copy", "variants-copy-2"] {
        let (id, folder) = copy_to_mods(&desk.home, "variants").unwrap();
        assert!(
            id == expected && folder.join("renju.lua").is_file() && folder.join("lianlian.d.lua").is_file()
        );
        let copy = PackInfo::read(&Pack::open(&folder).unwrap());
        assert!(copy.problems.is_empty() && level_ids(&copy).contains(&format!("{id}/renju").as_str()));
    }
    assert!(copy_to_mods(&desk.home, "../variants").is_err());
}

#[test]
fn a_built_in_pack_that_came_later_leaves_its_names_to_the_player() {
    let desk = Desk::new();
    let later = Pack::builtins().into_iter().find(Pack::gives_way).unwrap();
    let id = later.scripts().remove(0).id;
    let stem = id.rsplit('/').next().unwrap();
    let file = format!("{stem}.lua");
    desk.install(&desk.zip("mine.zip", &[(&file, LEVEL)])).unwrap();
    assert_eq!(desk.found(stem), format!("mine/{stem}"));
    desk.install(&desk.zip(&format!("{}.zip", later.id), &[(&file, LEVEL)])).unwrap();
    assert_eq!(find_level(&desk.home, &id).unwrap().source, LEVEL);
    assert!(!desk.listed(&later.id).builtin);
    assert_eq!(desk.found("four_in_a_row"), "variants/four_in_a_row");
}
