use std::path::Path;

use encoding_rs::GBK;

use super::*;
use crate::content::{MIB, Pack, read_bytes, write_atomic};
use crate::library::backup;
use crate::library::catalog::find_level;
use crate::replay::{Occupant, Replay};

const LEVEL: &str = "return { name = '连连看', layout = '1 1' }\r\n";
/// Made on Chinese Windows, so its names are in GBK.
const PETS: &[u8] = include_bytes!("../../../tests/data/faults/pets.zip");

fn gbk(text: &str) -> Vec<u8> {
    GBK.encode(text).0.into_owned()
}

fn bytes(home: &Home, name: &str) -> Vec<u8> {
    read_bytes(&home.file(name), MIB, "file").unwrap()
}

fn zipped(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let scratch = Home::in_memory();
    files.iter().for_each(|(name, bytes)| write_atomic(scratch.file("pack").join(name), bytes).unwrap());
    Pack::open(&scratch.file("pack")).unwrap().zip_bytes().unwrap()
}

/// Each is in an encoding that the first release guessed.
fn released_files() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("mods/loose.lua", gbk(LEVEL)),
        ("mods/wide.lua", LEVEL.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("mods/folder/pack.ron", gbk("(name: \"冰湖\")")),
        ("mods/folder/levels/first.lua", gbk(&format!("require('b') {LEVEL}"))),
        ("mods/folder/lib/b.lua", gbk("return '模块'")),
        ("mods/paint/theme.ron", gbk("(name: \"颜料\")")),
        ("mods/paint/1.svg", gbk("<?xml version='1.0' encoding='utf-8'?><svg id='图层'/>")),
        ("mods/zipped.zip", zipped(&[("second.lua", gbk(LEVEL)), ("note.txt", gbk("说明"))])),
        ("mods/pets.zip", PETS.to_vec()),
        ("replays/unmarked.sgf", gbk("(;PB[连珠];B[hh];W[ii])")),
        ("replays/latin.sgf", b"(;PB[Ren\xe9];B[hh];W[ii])".to_vec()),
        ("replays/game.psq", gbk("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,9,0\n连珠\n五子\n-1\n")),
    ]
}

fn released_home() -> Home {
    let home = Home::in_memory();
    released_files().iter().for_each(|(name, bytes)| write_atomic(home.file(name), bytes).unwrap());
    home
}

fn assert_opens_whole(home: &Home) {
    for name in ["loose", "wide", "first", "second"] {
        assert!(find_level(home, name).unwrap().source.ends_with(&LEVEL.replace('\r', "")), "{name}");
    }
    assert_eq!(find_level(home, "first").unwrap().modules["b"], "return '模块'");
    let pack = |name| Pack::open(&home.mods().join(name)).unwrap();
    assert_eq!(pack("folder").manifest().unwrap().name.english(), "冰湖");
    assert_eq!(pack("paint").files.read_text("theme.ron").unwrap(), "(name: \"颜料\")");
    assert!(crate::content::decode_xml(&bytes(home, "mods/paint/1.svg")).unwrap().contains("图层"));
    assert!(pack("pets.zip").files.paths().any(|path| path.contains('猫')));
    for (name, black) in [("unmarked.sgf", "连珠"), ("latin.sgf", "René"), ("game.psq", "连珠")] {
        let (replay, _) = Replay::open(home.replays().join(name), None).unwrap();
        assert_eq!((&replay.players[0], replay.actions.len()), (&Occupant::named(black), 2), "{name}");
    }
    for (name, original) in released_files() {
        assert_eq!(bytes(home, &format!("originals/{name}")), original, "{name}");
    }
}

fn imported(from: &Home, names: &[&str]) -> Home {
    let (export, home) = (from.file("export.zip"), Home::in_memory());
    let names: Vec<_> = names.iter().map(ToString::to_string).collect();
    BackupZip::write(&export, &from.file(""), &names).unwrap();
    run(&home);
    backup::import(&home, BackupZip::open(&export).unwrap()).unwrap();
    home
}

#[test]
fn what_the_release_read_by_guessing_opens_whole_and_its_original_is_kept() {
    let home = released_home();
    assert_eq!(run(&home).len(), released_files().len());
    assert_opens_whole(&home);
}

#[test]
fn a_step_that_was_interrupted_runs_again_and_keeps_the_originals() {
    let home = released_home();
    utf8::convert_folder(&home).unwrap();
    write_atomic(home.file("mods/loose.lua"), gbk(LEVEL)).unwrap();
    assert_eq!(run(&home).len(), 1);
    assert_opens_whole(&home);
}

#[test]
fn a_file_that_is_added_afterwards_is_refused() {
    for home in [released_home(), Home::in_memory()] {
        run(&home);
        write_atomic(home.file("mods/later.lua"), gbk(LEVEL)).unwrap();
        assert_eq!(run(&home), []);
        assert!(find_level(&home, "later/later").unwrap_err().message.contains("not UTF-8"));
        assert_eq!(bytes(&home, "mods/later.lua"), gbk(LEVEL));
    }
}

#[test]
fn what_can_be_read_as_it_is_stays_as_it_is() {
    let home = Home::in_memory();
    let files = [
        ("mods/plain.lua", LEVEL.into()),
        ("mods/marked.lua", format!("\u{feff}{LEVEL}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("mods/folder/readme.txt", gbk("说明")),
        ("mods/damaged.zip", PETS[..99].to_vec()),
        ("replays/note.txt", gbk("说明")),
        ("replays/declared.sgf", gbk("(;CA[gb2312]PB[连珠];B[hh])")),
    ];
    files.iter().for_each(|(name, bytes)| write_atomic(home.file(name), bytes).unwrap());
    assert_eq!(utf8::convert_folder(&home), Ok(Vec::new()));
    files.iter().for_each(|(name, saved)| assert_eq!(&bytes(&home, name), saved, "{name}"));
}

#[test]
fn what_the_release_set_aside_can_still_be_restored_whole() {
    let home = Home::in_memory();
    let names = ["deleted/0a/old.lua", "mods/.set-aside-0b/pack/old.lua"];
    names.iter().for_each(|name| write_atomic(home.file(name), gbk(LEVEL)).unwrap());
    run(&home);
    assert_eq!(names.map(|name| bytes(&home, name)), [LEVEL.as_bytes(); 2]);
}

#[test]
fn a_released_data_export_opens_whole() {
    let names: Vec<_> = released_files().into_iter().map(|(name, _)| name).collect();
    assert_opens_whole(&imported(&released_home(), &names));
}

#[test]
fn nothing_is_guessed_in_an_export_of_today() {
    let there = Home::in_memory();
    run(&there);
    write_atomic(there.file("mods/later.lua"), gbk(LEVEL)).unwrap();
    let here = imported(&there, &["migrations/utf-8", "mods/later.lua"]);
    assert_eq!(bytes(&here, "mods/later.lua"), gbk(LEVEL));
}

#[test]
fn a_picture_that_a_released_replay_carries_is_converted() {
    use base64::Engine;
    let (replay, _) = Replay::from_bytes(Path::new("a.sgf"), b"(;B[hh])", None).unwrap();
    let picture = base64::prelude::BASE64_STANDARD.encode(gbk("<svg id='图层'/>"));
    let text = replay.to_ron().replacen(
        "source:",
        &format!("media: {{\"a.svg\": Base64(\"{picture}\")}}, source:"),
        1,
    );
    let carried = Replay::parse(&text).unwrap().bundle.level.media.picture("a.svg").unwrap();
    assert_eq!(crate::content::decode_xml(&carried.bytes).unwrap(), "<svg id='图层'/>");
}
