use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::host::storage::*;

/// A folder with a backlog, and the same folder as any other program sees it.
struct Folder {
    ours: PathBuf,
    stored: PathBuf,
    backlog: Backlog,
}

impl Folder {
    fn with(files: &[&str]) -> Self {
        let stored = memory_folder();
        files.iter().for_each(|name| write(&stored.join(name), "old").unwrap());
        let ours = another_way_to(&stored);
        fail_writes(&stored, true);
        Self { backlog: Backlog::of(&ours), ours, stored }
    }

    fn recover(&self) {
        fail_writes(&self.stored, false);
        self.backlog.retry(|path, _| panic!("{} clashes", path.display()));
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    let mut draft = draft(path)?;
    draft.writer().write_all(text.as_bytes())?;
    draft.commit()
}

/// Each file as `name=text`.
fn files(root: &Path) -> Vec<String> {
    let (mut found, mut paths) = (Vec::new(), list(root).unwrap_or_default());
    while let Some(path) = paths.pop() {
        if is_dir(&path) {
            paths.extend(list(&path).unwrap());
        } else {
            let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
            found.push(format!("{name}={}", io::read_to_string(open(&path).unwrap()).unwrap()));
        }
    }
    found.sort();
    found
}

#[test]
fn a_failed_write_is_read_back_and_written_later() {
    let folder = Folder::with(&["a"]);
    write(&folder.ours.join("a"), "new").unwrap();
    write(&folder.ours.join("deep/down/b"), "made").unwrap();
    folder.backlog.retry(|_, _| unreachable!());
    assert_eq!(folder.backlog.status(), Status::Failed(Cause::Full));
    assert_eq!(files(&folder.ours), ["a=new", "deep/down/b=made"]);
    assert_eq!(files(&folder.stored), ["a=old"]);
    assert!(is_file(&canonicalize(&folder.ours.join("deep/../deep/down/b")).unwrap()));

    folder.recover();
    assert_eq!(folder.backlog.status(), Status::Saved);
    assert_eq!(files(&folder.stored), ["a=new", "deep/down/b=made"]);
}

#[test]
fn a_command_and_an_export_get_the_error() {
    let folder = Folder::with(&[]);
    for path in [folder.stored.join("a"), folder.ours.join("exports/a")] {
        assert_eq!(write(&path, "new").unwrap_err().kind(), ErrorKind::StorageFull);
    }
    assert_eq!(folder.backlog.status(), Status::Saved);
}

#[test]
fn nothing_is_removed_before_its_copy_is_stored() {
    let folder = Folder::with(&["draft", "pack/one", "pack/art/two"]);
    write(&folder.ours.join("level"), "new").unwrap();
    fail_writes(&folder.stored, false);
    remove_file(&folder.ours.join("draft")).unwrap();
    rename(&folder.ours.join("pack"), &folder.ours.join("bin/pack")).unwrap();
    let wanted = ["bin/pack/art/two=old", "bin/pack/one=old", "level=new"];
    assert_eq!(files(&folder.ours), wanted);
    assert!(!exists(&folder.ours.join("pack")));
    assert_eq!(files(&folder.stored), ["draft=old", "pack/art/two=old", "pack/one=old"]);
    folder.recover();
    assert_eq!(
        (files(&folder.stored), folder.backlog.status()),
        (wanted.map(String::from).into(), Status::Saved)
    );
}

#[test]
fn what_is_taken_out_of_a_folder_outlives_the_folder_and_the_window() {
    let folder = Folder::with(&["bin/note", "bin/item"]);
    rename(&folder.ours.join("bin/item"), &folder.ours.join("item")).unwrap();
    remove_folder(&folder.ours.join("bin")).unwrap();
    assert_eq!(files(&folder.ours), ["item=old"]);
    folder.backlog.forget();
    assert_eq!(files(&folder.ours), ["bin/item=old", "bin/note=old"]);
}

#[test]
fn a_file_that_another_program_changed_is_merged_and_never_replaced_or_removed() {
    let folder = Folder::with(&["a", "b"]);
    write(&folder.ours.join("a"), "ours").unwrap();
    remove_file(&folder.ours.join("b")).unwrap();
    fail_writes(&folder.stored, false);
    for name in ["a", "b"] {
        write(&folder.stored.join(name), "theirs").unwrap();
    }
    write(&folder.ours.join("a"), "ours again").unwrap();

    folder.backlog.retry(|_, _| Err("too new".into()));
    assert_eq!(folder.backlog.status(), Status::Failed(Cause::Other("too new".into())));
    assert_eq!((files(&folder.ours), files(&folder.stored).len()), (vec!["a=ours again".into()], 2));

    folder.backlog.retry(|path, ours| {
        let theirs = io::read_to_string(open(path).unwrap()).unwrap();
        write(path, &format!("{theirs} and {}", String::from_utf8_lossy(ours)))
            .map_err(|error| error.to_string())
    });
    assert_eq!(files(&folder.stored), ["a=theirs and ours again", "b=theirs"]);
    assert_eq!(folder.backlog.status(), Status::Saved);
}

#[test]
fn a_real_folder_that_cannot_be_made_gets_its_files_once_it_can() {
    let scratch = tempfile::tempdir().unwrap();
    let (obstacle, home) = (scratch.path().join("data"), scratch.path().join("data/home"));
    std::fs::write(&obstacle, "").unwrap();
    let backlog = Backlog::of(&home);
    let _lock = lock(&home.join(LOCK_FILE)).unwrap();
    write(&home.join("replays/won"), "won").unwrap();
    assert_eq!(files(&home), ["replays/won=won"]);
    assert!(matches!(backlog.status(), Status::Failed(Cause::Other(_))));

    std::fs::remove_file(&obstacle).unwrap();
    backlog.retry(|_, _| unreachable!());
    assert_eq!(std::fs::read_to_string(home.join("replays/won")).unwrap(), "won");
    assert!(write(&home.join("replays"), "a folder is in the way").is_err());
    assert_eq!(backlog.status(), Status::Saved);
}

#[test]
fn a_file_that_was_moved_away_is_not_written_over_before_its_copy_is_stored() {
    let folder = Folder::with(&["a"]);
    rename(&folder.ours.join("a"), &folder.ours.join("bin/a")).unwrap();
    fail_writes_after(&folder.stored, 1);
    write(&folder.ours.join("a"), "new").unwrap();
    folder.backlog.retry(|_, _| unreachable!());
    assert_eq!(files(&folder.stored), ["a=old", "bin/a=old"]);
    folder.recover();
    assert_eq!(files(&folder.stored), ["a=new", "bin/a=old"]);
}

#[test]
fn a_move_is_not_finished_once_another_program_has_taken_the_copy_away() {
    let folder = Folder::with(&["a"]);
    rename(&folder.ours.join("a"), &folder.ours.join("bin/a")).unwrap();
    write(&folder.ours.join("b"), "new").unwrap();
    fail_writes_after(&folder.stored, 1);
    folder.backlog.retry(|_, _| unreachable!());
    remove_file(&folder.stored.join("bin/a")).unwrap();
    folder.recover();
    assert_eq!(files(&folder.stored), ["a=old", "b=new"]);
}
