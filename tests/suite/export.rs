use std::fs;

use crate::support::Sandbox;

const GAME: &str = "h8h9i8i9j8j9k8k9l8";

#[test]
fn a_shared_game_is_exported_in_an_empty_home_with_no_display() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.succeeds(&["export", GAME, "-o", "code.txt"]), "Wrote code.txt.\n");
    let openings: [(&str, &[u8]); 4] = [
        ("new/a.png", b"\x89PNG"),
        ("a.html", b"<!doctype html>"),
        ("a.sgf", b"(;"),
        ("a.psq", b"Piskvorky"),
    ];
    for (name, opening) in openings {
        sandbox.succeeds(&["export", "code.txt", "-o", name]);
        assert!(fs::read(sandbox.path(name)).unwrap().starts_with(opening), "{name}");
    }
}

#[test]
fn the_theme_that_is_asked_for_is_used_and_must_exist() {
    let sandbox = Sandbox::new();
    let picture = |theme| {
        sandbox.succeeds(&["export", GAME, "-o", "a.png", "--theme", theme]);
        fs::read(sandbox.path("a.png")).unwrap()
    };
    assert!(picture("mahjong") != picture("contrast"));
    assert!(sandbox.fails(1, &["export", GAME, "-o", "b.png", "--theme", "majong"]).contains("mahjong"));
    assert!(!sandbox.path("b.png").exists());
}

#[test]
fn a_wrong_extension_is_bad_usage_and_a_wrong_file_is_bad_content() {
    let sandbox = Sandbox::new();
    assert!(sandbox.fails(2, &["export", GAME, "-o", "a.htm"]).contains("did you mean `html`?"));
    fs::write(sandbox.path("notes.ron"), "Dear diary").unwrap();
    let error = sandbox.fails(1, &["export", "notes.ron", "-o", "a.gif"]);
    assert!(error.contains("notes.ron") && error.contains("not a replay"), "{error}");
}

#[test]
fn an_edited_replay_gives_up_only_its_level() {
    let sandbox = Sandbox::new();
    sandbox.succeeds(&["import", GAME, "-o", "game.ron"]);
    sandbox.write("game.ron", sandbox.read("game.ron").replace("Place((8, 8))", "Place((1, 1))"));
    for name in ["a.txt", "a.ron", "a.psq", "a.sgf", "a.pos", "a.png"] {
        assert!(sandbox.fails(1, &["export", "game.ron", "-o", name]).contains("action 1 "), "{name}");
        assert!(!sandbox.path(name).exists());
    }
    sandbox.succeeds(&["export", "game.ron", "-o", "a.lua"]);
}
