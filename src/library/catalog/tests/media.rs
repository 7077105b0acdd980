use super::*;
use crate::content::Script;

const STORY: &str = r#"return { api = 2, layout = "1 1", faces = { { picture = "art/" .. 1 .. ".svg" } } }"#;
const FILES: [(&str, &str); 6] = [
    ("pack.ron", "(version: \"1.0\", author: \"Ann\", license: \"CC0\")"),
    ("levels/story.lua", STORY),
    ("cover.svg", PICTURE),
    ("art/1.svg", PICTURE),
    ("art/2.svg", PICTURE),
    ("sea/1.svg", PICTURE),
];

fn media_paths(script: &Script) -> Vec<&str> {
    script.media.iter().map(|media| &*media.path).collect()
}

#[test]
fn a_script_has_the_same_pictures_loose_installed_and_alone() {
    let desk = Desk::new();
    let folder = desk.folder("tale", &FILES);
    let pack = desk.install(&folder).unwrap();
    assert_eq!((theme_ids(&pack), &pack.problems), (vec!["tale/sea"], &vec![]), "`art` is no theme");
    assert_eq!((&*pack.cover.unwrap().path, pack.author.as_deref()), ("cover.svg", Some("Ann")));

    let loose = folder.join("levels/story.lua");
    assert_eq!(theme_ids(&desk.install(&loose).unwrap()), [""; 0]);
    for name in [loose.to_str().unwrap(), "tale/story", "story/story"] {
        assert_eq!(media_paths(&find_level(&desk.home, name).unwrap()), ["art/1.svg", "art/2.svg"], "{name}");
    }
}

#[test]
fn saving_or_adding_a_named_picture_counts_as_an_edit() {
    let desk = Desk::new();
    let folder = desk.folder("tale", &FILES);
    let watched = Script::from_file(&folder.join("levels/story.lua")).unwrap().disk_paths();
    for (path, is_edit) in [("art/1.svg", true), ("art/3.svg", true), ("sea/1.svg", false)] {
        let before = fingerprint(&watched);
        write_all(&folder, &[(path, "<svg/>")]);
        assert_eq!(fingerprint(&watched) != before, is_edit, "{path}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_brings_no_picture_from_outside() {
    let desk = Desk::new();
    let outside = desk.folder("private", &[("1.svg", PICTURE)]);
    let folder = desk.folder("tale", &[("a.lua", "return { api = 2, 'art/1.svg', 'me.svg' }")]);
    std::os::unix::fs::symlink(&outside, folder.join("art")).unwrap();
    std::os::unix::fs::symlink(outside.join("1.svg"), folder.join("me.svg")).unwrap();
    assert_eq!(media_paths(&Script::from_file(&folder.join("a.lua")).unwrap()), [""; 0]);
}

#[test]
fn a_gif_beside_a_packs_folder_does_not_hide_its_manifest() {
    let desk = Desk::new();
    let files = [("demo.gif", ""), ("p/pack.ron", "(name: \"Frost\")"), ("p/a.lua", LEVEL)];
    assert_eq!(desk.install(&desk.zip("p.zip", &files)).unwrap().name.english(), "Frost");
}
