use std::path::Path;

use super::number;
use crate::content::{Home, Pack, Script, read_bytes, write_atomic};
use crate::editor::sharing::Parcel;
use crate::editor::{Document, OwnPack, Start, drafts, modifiers, saving, word_list};
use crate::library::catalog::{self, PackInfo, builtin_level};
use crate::model::Cell;
use crate::text::Language;

fn bytes(file: &Path) -> Vec<u8> {
    read_bytes(file, 1 << 20, "file").unwrap()
}

fn save(level: &mut Document, home: &Home) {
    saving::save(level, home, Language::English).unwrap();
}

#[test]
fn every_shipped_level_is_saved_unchanged_and_a_painted_cell_changes_one_symbol() {
    let (home, mut levels, mut painted) = (Home::in_memory(), 0, 0);
    for pack in Pack::builtins() {
        let folder = home.file(&pack.id);
        for path in pack.files.paths().filter(|path| !pack.is_base() || !path.contains('/')) {
            write_atomic(folder.join(path), pack.files.read(path).unwrap()).unwrap();
        }
        for info in PackInfo::read(&pack).levels() {
            let (id, file) = (&info.script.id, folder.join(format!("{}.lua", info.script.stem())));
            let (before, mut level) = (bytes(&file), saving::open(&home, &file).unwrap());
            save(&mut level, &home);
            assert_eq!(bytes(&file), before, "{id}");
            assert!(!level.is_computed("name") && level.level().is_ok(), "{id}");
            levels += 1;

            if level.reading.written.contains_key("layout") {
                let (original, mut edited, corner) =
                    (level.drawing().clone(), level.drawing().clone(), Cell::new(1, 1));
                edited.set(corner, if original.get(corner) == Some("#") { "." } else { "#" });
                level.draw(&edited).unwrap();
                let changed = level.script().source.bytes().zip(&before).filter(|(new, old)| new != *old);
                assert_eq!(changed.count(), 1, "{id}");
                save(&mut level, &home);
                level.draw(&original).unwrap();
                save(&mut level, &home);
                assert_eq!(bytes(&file), before, "{id}");
                painted += 1;
            }
        }
    }
    assert!(levels > 100 && painted > 70, "{levels} {painted}");
}

#[test]
fn a_released_pack_code_keeps_its_text_and_no_new_code_needs_a_guess() {
    use base64::Engine;

    let home = Home::in_memory();
    write_atomic(home.file("lake/a.lua"), b"-- \xba\xfe\nreturn {}").unwrap();
    let zip = Pack::open(&home.file("lake")).unwrap().zip_bytes().unwrap();
    let code = base64::engine::general_purpose::STANDARD_NO_PAD.encode([&b"lake\n"[..], &zip].concat());
    let parcel =
        crate::editor::sharing::Parcel::from_code(&format!("lianlianpack1:{code}.")).unwrap().unwrap();
    let received = Pack::open(&parcel.write_in(&home.file("in")).unwrap()).unwrap();
    assert_eq!(received.files.read_text("a.lua").unwrap(), "-- 湖\nreturn {}");

    let mut pack = OwnPack::new(&home, Language::English);
    let file = pack.add(&Script::inline("a", "return {}"), "a").unwrap();
    write_atomic(file, b"-- \xba\xfe\nreturn {}").unwrap();
    assert!(Parcel::of_pack(&pack, &home).err().unwrap().message.contains("not UTF-8"));
}

#[test]
fn line_ends_and_encodings_are_kept() {
    let home = Home::in_memory();
    let file = home.file("lake.lua");
    let text = |hints| format!("\u{feff}-- 湖\r\nreturn {{ hints = {hints} }}\r\n");
    let encodings: [fn(String) -> Vec<u8>; 2] =
        [String::into_bytes, |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()];
    for encode in encodings {
        write_atomic(&file, encode(text(1))).unwrap();
        let mut level = saving::open(&home, &file).unwrap();
        level.set(&[("hints", number(2))]).unwrap();
        save(&mut level, &home);
        assert_eq!(bytes(&file), encode(text(2)));
    }
    write_atomic(&file, b"-- \xba\xfe\nreturn {}").unwrap();
    assert!(saving::open(&home, &file).err().unwrap().message.contains("not UTF-8"));
    write_atomic(&file, "return {\n hints = = 1 }").unwrap();
    assert_eq!(saving::open(&home, &file).err().unwrap().line, Some(2));
}

#[test]
fn a_draft_outlives_a_crash_and_still_notices_the_disk() {
    let home = Home::in_memory();
    let file = home.file("lake.lua");
    write_atomic(&file, "return { hints = 1 }").unwrap();
    let mut level = saving::open(&home, &file).unwrap();
    level.set(&[("hints", number(2))]).unwrap();
    drafts::keep(&level, &home).unwrap();

    let mut level = saving::open(&home, &file).unwrap();
    assert_eq!((level.value("hints").cloned(), saving::has_changed_on_disk(&level)), (number(2), false));
    write_atomic(&file, "return { hints = 3 }").unwrap();
    assert!(saving::has_changed_on_disk(&level));
    saving::reload(&mut level, &home).unwrap();
    assert_eq!((level.value("hints").cloned(), level.has_unsaved_edits()), (number(3), false));
    level.undo();
    save(&mut level, &home);
    assert_eq!((bytes(&file), drafts::all(&home).len()), (b"return { hints = 2 }".to_vec(), 0));
}

#[test]
fn copies_take_along_what_they_need_and_never_overwrite_a_module() {
    let home = Home::in_memory();
    for id in ["campaign/31_first_frost", "games/sokoban", "words/animals", "free/arcade"] {
        let mut copy = Document::copy_of(builtin_level(id).unwrap()).unwrap();
        assert_eq!(word_list::is_lesson(&copy), id == "words/animals");
        save(&mut copy, &home);
        modifiers::toggle(&mut copy, &catalog::find_modifier(&home, "untimed").unwrap()).unwrap();
        save(&mut copy, &home);
        let saved = Script::from_file(copy.file().unwrap()).unwrap();
        assert!(saved.has_the_code_of(copy.script()) && saved.media == copy.script().media, "{id}");
    }
}

#[test]
fn a_pack_keeps_its_identity_and_is_newer_after_each_change() {
    let (home, friend) = (Home::in_memory(), Home::in_memory());
    let mut level = Start::Sokoban.document(Language::English);
    let mut zips = Vec::new();
    let mut share = || {
        let parcel = Parcel::of_pack(&OwnPack::all(&home)[0], &home).unwrap();
        zips.push(parcel.write_in(&friend.file(&zips.len().to_string())).unwrap());
    };
    save(&mut level, &home);
    share();
    level.set(&[("hints", number(1))]).unwrap();
    save(&mut level, &home);
    share();
    let mut pack = OwnPack::all(&home).remove(0);
    pack.name = "Cellars".into();
    pack.write_manifest().unwrap();
    share();

    let first = catalog::install(&friend, &zips[0]).unwrap().id;
    for pair in zips.windows(2) {
        assert_eq!(catalog::install(&friend, &pair[1]).unwrap().id, first);
        assert!(catalog::install(&friend, &pair[0]).err().unwrap().message.contains("newer"));
    }
}

#[test]
fn a_pack_reaches_a_friend_in_its_order_and_beside_their_own() {
    let (home, friend) = (Home::in_memory(), Home::in_memory());
    for start in [Start::Words, Start::Sokoban, Start::Gomoku] {
        save(&mut start.document(Language::English), &home);
    }
    save(&mut Start::Words.document(Language::English), &friend);
    let mut pack = OwnPack::all(&home).remove(0);
    pack.move_to("my-puzzle", &mut OwnPack::new(&home, Language::English), &home).unwrap();
    pack.levels.swap(0, 1);
    pack.name = "a \"b\" 猫".into();
    pack.write_manifest().unwrap();

    let code = Parcel::of_pack(&pack, &home).unwrap().code();
    let link = format!("https://example.org/#{}", code.replace('/', "%2F"));
    let zip = Parcel::from_code(&link).unwrap().unwrap().write_in(&friend.file("in")).unwrap();
    let info = catalog::install(&friend, &zip).unwrap();
    let stems: Vec<_> = info.levels().map(|level| level.script.stem()).collect();
    assert_eq!((stems, info.name.english()), (vec!["my-sokoban", "my-words"], "a \"b\" 猫"));
    assert_eq!((OwnPack::all(&friend).len(), OwnPack::all(&home).len()), (1, 2));

    let cut = Parcel::from_code(&code[..code.len() / 2]).unwrap();
    assert!(cut.and_then(|parcel| Pack::open(&parcel.write_in(&friend.file("in"))?)).is_err());
}
