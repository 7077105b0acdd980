use std::path::PathBuf;

use super::{Expected, FileKind, Incoming, require};
use crate::content::{BackupZip, Home, write_atomic};
use crate::replay::Format;
use crate::text::Language;

fn zip(names: &[&str]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(*name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn saved(home: &Home, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    write_atomic(home.file(name), bytes).unwrap();
    home.file(name)
}

#[test]
fn a_file_is_known_by_its_contents_whatever_its_name() {
    let home = Home::in_memory();
    let pack = zip(&["frost/a.lua", "frost/art/a.png"]);
    let files: [(&[u8], FileKind); 22] = [
        (b"(\n  format: 1, seed: 1", FileKind::Games(Format::Replay)),
        (b"Try Lianlian1:ePk", FileKind::Games(Format::ShareCode)),
        (b"https://a.org/#lianlian1%3AePk", FileKind::Games(Format::Link)),
        (b"<html><b data-code=\"lianlian1:ePk.\">", FileKind::Games(Format::Page)),
        (b"#####\n#@$.#\n#####", FileKind::Games(Format::Rooms)),
        (b"rrUULd", FileKind::Games(Format::Solution)),
        (b"https://a.org/#lianlianpack1:YQ", FileKind::PackCode),
        (b"return require('sokoban')({ layout = [[\n# # # #\n# @ $ #\n# # # #\n]] })", FileKind::LuaText),
        (&pack, FileKind::Pack),
        (&[b"MZ\x90\0\x03", &pack[..]].concat(), FileKind::Pack),
        (&pack[..pack.len() - 30], FileKind::CutZip),
        (&zip(&["1.png", "2.png"]), FileKind::Theme),
        (&zip(&["[Content_Types].xml", "xl/workbook.xml", "xl/media/a.png"]), FileKind::Spreadsheet),
        (&zip(&["[Content_Types].xml", "word/document.xml"]), FileKind::Document),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", FileKind::Picture),
        (b"<?xml version=\"1.0\"?>\n<svg/>", FileKind::Picture),
        (b"RIFF\xff\xff\xff\xffWAVEfmt ", FileKind::Sound),
        (b"%PDF-1.7\n", FileKind::Pdf),
        (b"Rar!\x1a\x07", FileKind::OtherArchive),
        (b"<!DOCTYPE html><p>caf\xe9", FileKind::WebPage),
        (b"\xef\xbb\xbf \r\n", FileKind::Empty),
        (b"\x7fELF\x02\x01\xff", FileKind::Unknown),
    ];
    for (bytes, kind) in files {
        for name in ["file", "file.zip", "file.ron"] {
            assert_eq!(Incoming::read(&saved(&home, name, bytes)).unwrap().kind, kind, "{name}");
        }
    }
    BackupZip::write(&home.file("data"), &home.file(""), &[]).unwrap();
    assert_eq!(Incoming::read(&home.file("data")).unwrap().kind, FileKind::Data);
}

#[test]
fn a_list_of_words_or_sums_is_not_taken_for_a_game() {
    for text in [
        "wink,眨眼 (;)\nsmile,笑 (;D)",
        "1. 2x3 = 6\n2. 9-5 = 4",
        "2x3,3x2\n8-3,10-5",
        "twice p\n2*p",
        "BMW,宝马",
    ] {
        assert!(matches!(Incoming::pasted(text).kind, FileKind::WordList | FileKind::Unknown), "{text}");
    }
}

#[test]
fn a_refusal_says_what_it_is_what_was_expected_and_what_to_do_in_either_language() {
    let home = Home::in_memory();
    let refusal = require(&saved(&home, "a.zip", "1. 11-15 22-18"), Expected::Installable).unwrap_err();
    assert_eq!(
        refusal.message,
        "this is a record of English draughts, and not a pack, a Lua file or an export of your data"
    );
    assert!(
        refusal.file.as_ref().unwrap().ends_with("a.zip")
            && refusal.help.as_ref().unwrap().contains("lianlian watch")
    );
    assert!(refusal.in_language(Language::Chinese).message.starts_with("这是英式跳棋的棋谱"));
    assert_eq!(require(&saved(&home, "a.lua", "(format: 1"), Expected::Installable), Ok(()));
}

#[test]
fn text_in_another_encoding_is_refused_as_that() {
    let refusal =
        Incoming::read(&saved(&Home::in_memory(), "a.csv", b"BMW,car\nthe,caf\xe9\n")).err().unwrap();
    assert_eq!((&*refusal.message, refusal.line), ("this file is not UTF-8", Some(2)));
}
