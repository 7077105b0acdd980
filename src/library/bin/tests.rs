use super::*;
use crate::content::write_atomic;

fn on_disk_and_in_memory(test: fn(&Home)) {
    test(&Home::at(tempfile::tempdir().unwrap().path()));
    test(&Home::in_memory());
}

fn write(home: &Home, name: &str, text: &str) -> PathBuf {
    write_atomic(home.file(name), text).unwrap();
    home.file(name)
}

fn read(home: &Home, name: &str) -> String {
    read_text(home.file(name), MIB, "file").unwrap()
}

#[test]
fn what_is_discarded_comes_back_but_never_over_something_else() {
    on_disk_and_in_memory(|home| {
        let replay = write(home, "replays/game.ron", "first");
        let entry = discard(home, &replay, Sort::Replay, "Game".into()).unwrap();
        assert!(!storage::exists(&replay));
        assert_eq!(entries(home), std::slice::from_ref(&entry));
        write(home, "replays/game.ron", "second");
        assert_eq!(entry.put_back(home).unwrap(), home.file("replays/game-2.ron"));
        assert_eq!([read(home, "replays/game.ron"), read(home, "replays/game-2.ron")], ["second", "first"]);
        assert!(entries(home).is_empty() && entry.put_back(home).is_err());
    });
}

#[test]
fn a_folder_goes_whole_and_can_be_erased() {
    on_disk_and_in_memory(|home| {
        write(home, "mods/frost/lib/ice.lua", "ice");
        let bin_it = || discard(home, &home.file("mods/frost"), Sort::Pack, "Frost".into());
        bin_it().unwrap().put_back(home).unwrap();
        assert_eq!(read(home, "mods/frost/lib/ice.lua"), "ice");
        bin_it().unwrap().erase().unwrap();
        assert!(bin_it().is_err());
        assert!(storage::list(&home.file(FOLDER)).unwrap_or_default().is_empty());
    });
}

#[test]
fn a_restored_pack_neither_hides_another_nor_is_hidden() {
    on_disk_and_in_memory(|home| {
        write(home, "mods/frost/ice.lua", "");
        let entry = discard(home, &home.file("mods/frost"), Sort::Pack, "Frost".into()).unwrap();
        write(home, "mods/Frost.zip", "");
        assert_eq!(entry.put_back(home).unwrap(), home.file("mods/frost-2"));
    });
}

#[test]
fn a_copy_leaves_the_file_in_its_place() {
    on_disk_and_in_memory(|home| {
        let zip = write(home, "mods/frost.zip", "old");
        let entry = keep_copy(home, &zip, Sort::Pack, "Frost".into()).unwrap();
        assert_eq!([read(home, "mods/frost.zip"), read_text(entry.item(), MIB, "file").unwrap()], ["old"; 2]);
    });
}

#[cfg(unix)]
#[test]
fn erasing_a_link_leaves_what_it_leads_to() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    write(&home, "work/level.lua", "mine");
    write(&home, "mods/other.lua", "");
    std::os::unix::fs::symlink(home.file("work"), home.file("mods/linked")).unwrap();
    discard(&home, &home.file("mods/linked"), Sort::Pack, "Linked".into()).unwrap().erase().unwrap();
    assert_eq!(read(&home, "work/level.lua"), "mine");
}

#[test]
fn a_note_that_leads_out_of_its_folder_is_not_believed() {
    let home = Home::in_memory();
    for (id, from) in ["mods/../x.zip", "/x.zip", "x.zip", "mods/x.zip"].iter().enumerate() {
        let note = format!(r#"(format: 1, sort: Pack, name: {{"en": "X"}}, binned: 0, from: "{from}")"#);
        write(&home, &format!("bin/{id}/about.ron"), &note);
        write(&home, &format!("bin/{id}/item/x.zip"), "");
    }
    assert_eq!(entries(&home).iter().map(Entry::id).collect::<Vec<_>>(), ["3"]);
}

#[test]
fn what_earlier_releases_put_aside_is_in_the_bin_once() {
    on_disk_and_in_memory(|home| {
        for _import in 0..2 {
            write(home, "deleted/0000000a/maze.lua", "maze");
            write(home, "deleted/0000000b/my-levels/pack.ron", r#"(format: 1, name: "My levels")"#);
            write(home, "mods/.set-aside-0000000c/loose.lua", "loose");
            let mut found: Vec<_> =
                entries(home).iter().map(|entry| (entry.name().english().to_owned(), entry.sort())).collect();
            found.sort_by(|one, other| one.0.cmp(&other.0));
            let expected = [("My levels", Sort::Pack), ("loose", Sort::Pack), ("maze", Sort::Level)];
            assert_eq!(found, expected.map(|(name, sort)| (name.to_owned(), sort)));
            assert!(!storage::exists(&home.file("mods/.set-aside-0000000c")));
        }
    });
}
