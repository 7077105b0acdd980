use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::Sandbox;

fn write(sandbox: &Sandbox, name: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
    fs::write(sandbox.path(name), bytes).unwrap();
}

fn listed(sandbox: &Sandbox, pack: &str) -> Vec<Value> {
    let lines = sandbox.succeeds(&["list", "--json"]);
    let objects = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    objects.filter(|object| object["pack"] == pack).collect()
}

#[test]
fn a_pack_goes_from_its_author_to_a_friend() {
    let (author, friend) = (Sandbox::new(), Sandbox::new());
    write(&author, "冰 雪/lake.lua", "return { name = 'Lake', layout = require('shape') }");
    write(&author, "冰 雪/lib/shape.lua", "return '7 . 7'");
    let zip = friend.path("frost.zip").display().to_string();
    assert!(author.succeeds(&["pack", "冰 雪", "-o", &zip]).ends_with(": 1 level.\n"));

    assert_eq!(friend.succeeds(&["install", "frost.zip"]), "Installed frost: 1 level.\n");
    let level =
        json!({ "type": "level", "id": "frost/lake", "name": "Lake", "pack": "frost", "game": "link" });
    assert_eq!(listed(&friend, "frost"), [level]);
    assert!(friend.succeeds(&["run", "lake", "--json"]).contains("[[7,0,7]]"));

    assert_eq!(friend.succeeds(&["uninstall", "frost"]), "Uninstalled frost.\n");
    assert!(friend.fails(1, &["uninstall", "frost"]).contains("no pack `frost` is installed"));
    assert!(friend.fails(1, &["run", "lake"]).contains("there is no level `lake`"));
}

#[test]
fn a_new_pack_is_known_under_any_file_name_and_is_not_downgraded_unasked() {
    let sandbox = Sandbox::new();
    sandbox.succeeds(&["new", "pack", "frost"]);
    sandbox.succeeds(&["pack", "frost", "-o", "frost.zip"]);
    let manifest = fs::read_to_string(sandbox.path("frost/pack.ron")).unwrap();
    write(&sandbox, "frost/pack.ron", manifest.replace("\"1.0\"", "\"1.1\""));
    sandbox.succeeds(&["pack", "frost", "-o", "download.zip"]);
    sandbox.succeeds(&["install", "frost.zip"]);
    let update = sandbox.succeeds(&["install", "download.zip"]);
    assert_eq!(update, "Installed frost 1.1: 2 levels.\nIt replaced the earlier frost 1.0.\n");
    assert!(sandbox.fails(1, &["install", "frost.zip"]).contains("the newer 1.1 is installed"));
    assert!(sandbox.succeeds(&["install", "--replace", "frost.zip"]).starts_with("Installed frost 1.0"));

    sandbox.succeeds(&["new", "pack", "other/frost"]);
    assert!(sandbox.succeeds(&["install", "other/frost"]).starts_with("Installed frost-2 1.0"));
    assert_eq!((listed(&sandbox, "frost").len(), listed(&sandbox, "frost-2").len()), (2, 2));
    assert!(sandbox.fails(1, &["new", "pack", " "]).contains("an empty name"));
}

#[test]
fn a_photo_beside_a_level_is_in_nothing_that_is_shared() {
    let sandbox = Sandbox::new();
    write(&sandbox, "duel/no_pictures.lua", include_str!("../data/faults/no_pictures.lua"));
    write(&sandbox, "duel/passport.jpg", include_bytes!("../data/faults/1.webp"));
    write(&sandbox, "duel/tax.pdf", "%PDF");
    sandbox.succeeds(&["run", "duel/no_pictures.lua", "--record", "game.ron"]);
    assert!(!fs::read_to_string(sandbox.path("game.ron")).unwrap().contains("media"));
    assert_eq!(sandbox.succeeds(&["export", "game.ron", "-o", "level.lua"]), "Wrote level.lua.\n");

    let packed = sandbox.command(&["pack", "duel", "-o", "duel.zip"]).output().unwrap();
    let (notes, zip) =
        (String::from_utf8(packed.stderr).unwrap(), fs::read(sandbox.path("duel.zip")).unwrap());
    for name in ["passport.jpg", "tax.pdf"] {
        assert!(notes.contains(&format!("left out {name}")), "{notes}");
        assert!(!String::from_utf8_lossy(&zip).contains(name));
    }
}

#[test]
fn a_broken_mod_is_listed_with_its_error_beside_the_rest() {
    let sandbox = Sandbox::new();
    write(&sandbox, "home/mods/p/bad.lua", "return {\n  time_limt = 9,\n}");
    write(&sandbox, "home/mods/p/good.lua", "return { name = '\\27[2J' }");
    let [good, bad] = &listed(&sandbox, "p")[..] else { panic!("two lines") };
    assert_eq!((&good["id"], &bad["type"], &bad["line"]), (&json!("p/good"), &json!("error"), &json!(2)));
    let plain = sandbox.succeeds(&["list"]);
    assert!(plain.contains("bad.lua:2: unknown key `time_limt`") && !plain.contains('\x1b'), "{plain}");
}

#[test]
fn a_level_is_the_same_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let source = "-- 運\nreturn { name = \"好運\", layout = [[\n?\t?\u{3000}? ?\n\n? # # ?\n]] }\n";
    let windows = source.replace('\n', "\r\n");
    let forms = [
        source.as_bytes().to_vec(),
        format!("\u{feff}{windows}").into_bytes(),
        format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let seen = forms.map(|bytes| {
        write(&sandbox, "home/mods/p/关 卡.lua", bytes);
        assert_eq!(listed(&sandbox, "p")[0]["name"], "好運");
        sandbox.succeeds(&["run", "home/mods/p/关 卡.lua", "--seed", "1", "--json"])
    });
    assert!(seen.iter().all(|state| *state == seen[0]), "{seen:?}");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::new().command(&["list"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

#[test]
fn completions_name_the_commands_and_bad_usage_exits_2() {
    let sandbox = Sandbox::new();
    assert!(sandbox.succeeds(&["completions", "bash"]).contains("uninstall"));
    assert!(sandbox.fails(2, &["pack", "folder"]).contains("--output"));
}

#[test]
fn an_exported_level_installs_and_leaves_its_modifier_a_name() {
    let sandbox = Sandbox::new();
    sandbox.succeeds(&["run", "classic", "--mod", "ice", "--record", "game.ron"]);
    sandbox.succeeds(&["export", "game.ron", "-o", "free.lua"]);
    sandbox.succeeds(&["install", "free-2.zip"]);
    assert!(
        sandbox.succeeds(&["run", "free-2/classic", "--mod", "ice", "--json"]).contains(r#""lock":"ice""#)
    );
}

#[test]
fn export_names_a_picture_that_it_leaves_out() {
    let sandbox = Sandbox::new();
    write(
        &sandbox,
        "p/level.lua",
        "return { api = 2, rows = 2, cols = 2, faces = { { picture = 'a.png' } } }",
    );
    write(&sandbox, "p/a.png", "not a picture");
    sandbox.succeeds(&["run", "p/level.lua", "--record", "game.ron"]);
    let exported = sandbox.command(&["export", "game.ron", "-o", "code.txt"]).output().unwrap();
    let notes = String::from_utf8(exported.stderr).unwrap();
    assert!(exported.status.success() && notes.contains("a.png is left out"), "{notes}");
}
