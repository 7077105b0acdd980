//! What goes into a pack's zip, and the files that a replay gets back from its pack.

use std::sync::Arc;

use super::*;
use crate::content::Script;
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Replay};
use crate::theme::{holds_private, photo};

const POND: &str = r#"local n = require("count")
    return { api = 2, layout = "1 1", faces = { { picture = "egg" .. n .. ".jpg" } }, name = "P" .. n }"#;

fn pond(desk: &Desk, photos: &[&str]) -> PathBuf {
    let folder = desk.folder("pond", &[("pond.lua", POND), ("lib/count.lua", "return 1")]);
    photos.iter().for_each(|path| write_atomic(folder.join(path), photo(8, 8, 1)).unwrap());
    folder
}

#[test]
fn a_zip_holds_what_the_pack_can_use_and_names_the_rest() {
    let desk = Desk::new();
    let photos = ["cover.jpg", "egg1.jpg", "egg2.jpg", "passport.jpg", "pets/cat.jpg", "pets/me.jpg"];
    let folder = pond(&desk, &photos);
    let texts = ["README.zh.md", "LICENSE-MIT", "licence.pdf", "tax.pdf", "lib/keys.lua", "old.zip"];
    write_all(&folder, &texts.map(|path| (path, "-- text")));
    write_all(&folder, &[("pets/theme.ron", r#"(tiles: ["Cat.jpg"])"#)]);

    let (info, contents) = write_pack(&desk.home, &folder, &desk.path("pond.zip")).unwrap();
    assert_eq!(
        (level_ids(&info), theme_ids(&info), &info.problems),
        (vec!["pond/pond"], vec!["pond/pets"], &vec![])
    );
    let left_out = ["lib/keys.lua", "licence.pdf", "old.zip", "passport.jpg", "pets/me.jpg", "tax.pdf"];
    assert_eq!(contents.left_out, left_out);
    let zip = Files::open(desk.path("pond.zip")).unwrap();
    assert!(zip.paths().eq(contents.sent.iter().map(|(path, _)| path)) && contents.sent.len() == 9);
    assert!(zip.paths().all(|path| !holds_private(&zip.read(path).unwrap())));
}

#[test]
fn a_background_keeps_more_pixels_than_a_tile() {
    let desk = Desk::new();
    for name in ["pets/1.jpg", "pets/background.jpg"] {
        write_atomic(desk.path(name), photo(800, 600, 1)).unwrap();
    }
    write_pack(&desk.home, &desk.path("pets"), &desk.path("pets.zip")).unwrap();
    let zip = Files::open(desk.path("pets.zip")).unwrap();
    let width = |path| image::load_from_memory(&zip.read(path).unwrap()).unwrap().width();
    assert_eq!((width("1.jpg"), width("background.jpg")), (517, 800));
}

#[test]
fn an_authors_own_zip_is_known_for_their_folder() {
    let desk = Desk::new();
    let folder = desk.home.mods().join("pond");
    crate::host::storage::rename(&pond(&desk, &["egg1.jpg", "passport.jpg"]), &folder).unwrap();
    write_pack(&desk.home, &folder, &desk.path("pond.zip")).unwrap();
    assert_eq!(desk.install(&desk.path("pond.zip")).unwrap().placed, Placed::AlreadyHere);
}

#[test]
fn a_stored_game_gets_back_the_pictures_that_it_had_not_used() {
    for is_installed in [true, false] {
        let desk = Desk::new();
        let folder = pond(&desk, &["egg1.jpg", "egg2.jpg"]);
        let level = if is_installed {
            desk.install(&folder).and_then(|_| find_level(&desk.home, "pond/pond"))
        } else {
            Script::from_file(&folder.join("pond.lua"))
        };
        let game = Referee::start(Arc::new(level.unwrap().into()), 1).unwrap();
        note_script_files(&desk.home, game.bundle());
        let text = Replay::of(&game, &Meta::now(Origin::Played)).to_ron();
        assert!(!text.contains("egg2") && !text.contains(&*desk.root.path().to_string_lossy()));

        let whole = with_own_media(&desk.home, &Replay::parse(&text).unwrap());
        assert!(!whole.bundle.level.media.picture("egg2.jpg").unwrap().bytes.is_empty());
        assert_eq!(whole.to_ron(), text);
    }
}
