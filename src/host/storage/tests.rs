//! The disk, the memory and a backlog must behave alike.

use std::io::ErrorKind;

use super::*;

fn on_disk_and_in_memory(test: fn(&Path)) {
    test(tempfile::tempdir().unwrap().path());
    test(&memory_folder());
    let failing = memory_folder();
    let _backlog = Backlog::of(&failing);
    fail_writes(&failing, true);
    test(&failing);
    assert!(!Path::new(memory::ROOT).exists());
}

fn write(path: &Path, text: &str) {
    let mut draft = draft(path).unwrap();
    draft.writer().write_all(text.as_bytes()).unwrap();
    draft.commit().unwrap();
}

fn read(path: &Path) -> String {
    io::read_to_string(open(path).unwrap()).unwrap()
}

#[test]
fn a_draft_replaces_its_file_only_when_it_is_committed() {
    on_disk_and_in_memory(|root| {
        let path = root.join("new/file");
        write(&path, "old");
        draft(&path).unwrap().writer().write_all(b"half").unwrap();
        assert_eq!(read(&path), "old");
        write(&path, "newer");
        assert_eq!((read(&path).as_str(), metadata(&path).unwrap().len), ("newer", 5));
        assert!(draft(&root.join("new")).is_err() && draft(&path.join("below")).is_err());
    });
}

#[test]
fn a_folder_lists_its_own_files_and_folders() {
    on_disk_and_in_memory(|root| {
        for name in ["a/one", "a/b/two", "a/b/three", "a.txt", "ab/four"] {
            write(&root.join(name), name);
        }
        let mut listed = list(&root.join("a")).unwrap();
        listed.sort();
        assert_eq!(listed, [root.join("a/b"), root.join("a/one")]);
        assert!(is_dir(&root.join("a/b")) && is_file(&root.join("a/b/../one")) && !exists(&root.join("a/o")));
        assert_eq!(list(&root.join("c")).unwrap_err().kind(), ErrorKind::NotFound);
    });
}

#[test]
fn files_and_folders_can_be_moved_and_removed() {
    on_disk_and_in_memory(|root| {
        write(&root.join("a/b/one"), "1");
        rename(&root.join("a"), &root.join("far/away")).unwrap();
        rename(&root.join("far/away/b/one"), &root.join("two")).unwrap();
        assert!(read(&root.join("two")) == "1" && !exists(&root.join("a")));
        remove_file(&root.join("two")).unwrap();
        assert_eq!(remove_file(&root.join("two")).unwrap_err().kind(), ErrorKind::NotFound);
    });
}
