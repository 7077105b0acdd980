//! A theme of photos in its folder, and on its way to a friend.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use super::*;
use crate::content::theme_files::{PHOTO_LIST, THEME_MANIFEST};
use crate::content::{CarriedTheme, Files, Home, MIB, Pack, Script, read_text, write_atomic};
use crate::editor::sharing::{Parcel, level_code, opening_of};
use crate::editor::{Document, OwnPack, saving};
use crate::host::storage;
use crate::library::catalog::{
    self, builtin_level, find_theme, replay_with_theme, theme_of_level, with_theme,
};
use crate::model::Media;
use crate::replay::Replay;
use crate::rules::Rng;
use crate::text::Language;
use crate::theme::photos::{Unusable, take_in};
use crate::theme::{Art, Theme, holds_private, photo};

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn colour_of(number: u8) -> [u8; 3] {
    [number % 5, number / 5 % 5, number / 25 % 5].map(|step| 20 + step * 55)
}

/// A small picture that is all of one colour, and unlike that of any other number up to 124.
pub fn plain_photo(number: u8) -> Vec<u8> {
    encoded(RgbImage::from_pixel(16, 12, Rgb(colour_of(number))), ImageFormat::Png)
}

/// The colour at shares of the way across and down a picture of the theme.
pub fn colour_at(theme: &Theme, art: Art, across: f32, down: f32) -> [u8; 4] {
    let pixel = theme.render(&art, 40, 40).pixel((across * 40.0) as u32, (down * 40.0) as u32).unwrap();
    [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]
}

pub fn shows_photo(theme: &Theme, kind: u8, number: u8) -> bool {
    let seen = colour_at(theme, Art::Face(kind), 0.5, 0.5);
    seen.into_iter().zip(colour_of(number)).all(|(seen, wanted)| seen.abs_diff(wanted) < 12)
}

fn with_photos(home: &Home, numbers: impl IntoIterator<Item = u8>) -> PhotoTheme {
    let mut theme = PhotoTheme::new(home, Style::default());
    numbers.into_iter().for_each(|number| theme.add(take_in(&plain_photo(number)).unwrap()).unwrap());
    theme
}

#[track_caller]
fn loaded(home: &Home, theme: &PhotoTheme) -> Theme {
    let (loaded, problems) = find_theme(home, &theme.id()).unwrap();
    assert_eq!([problems, loaded.verify()].concat(), []);
    loaded
}

fn files_of(home: &Home, theme: &PhotoTheme) -> Files {
    Files::open(home.mods().join(theme.id())).unwrap()
}

fn first(theme: &PhotoTheme) -> Photo {
    theme.list().photos[0].clone()
}

fn level_of(theme: &PhotoTheme) -> Document {
    levels::new_level(theme, Language::English).unwrap()
}

fn sent(home: &Home, level: &Script) -> Script {
    with_theme(home, &level.clone().into()).level.clone()
}

fn is_red([red, _, blue, _]: [u8; 4]) -> bool {
    red > 150 && blue < 80
}

#[test]
fn a_large_photo_is_turned_upright_scaled_down_and_keeps_nothing_private() {
    let (home, original) = (Home::in_memory(), take_in(&photo(1440, 1080, 6)).unwrap());
    assert_eq!((original.size, original.is_cut_out), ((960, 1280), false));
    let mut theme = PhotoTheme::new(&home, Style::default());
    theme.add(original).unwrap();
    let (loaded, files) = (loaded(&home, &theme), files_of(&home, &theme));
    assert!(is_red(colour_at(&loaded, Art::Face(1), 0.8, 0.2)), "the left of the file is on top");
    assert!(!is_red(colour_at(&loaded, Art::Face(1), 0.2, 0.8)));
    assert!(files.paths().all(|path| !holds_private(&files.read(path).unwrap())));
}

#[test]
fn a_cut_out_is_shown_whole_and_stays_transparent() {
    let wide =
        RgbaImage::from_fn(40, 20, |x, _| Rgba([200, 0, 0, if (18..22).contains(&x) { 0 } else { 255 }]));
    let (home, svg) = (
        Home::in_memory(),
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 80 1'><circle r='9'/></svg>",
    );
    let mut theme = PhotoTheme::new(&home, Style::default());
    theme.add(take_in(&encoded(wide, ImageFormat::Png)).unwrap()).unwrap();
    theme.add(take_in(svg.as_bytes()).unwrap()).unwrap();
    let loaded = loaded(&home, &theme);
    let alphas = [(0.05, 0.5), (0.5, 0.5), (0.95, 0.5), (0.2, 0.1)]
        .map(|(x, y)| colour_at(&loaded, Art::Face(1), x, y)[3]);
    assert_eq!(alphas, [255, 0, 255, 0]);
}

#[test]
fn what_cannot_be_used_is_told_apart() {
    assert_eq!(take_in(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic").err(), Some(Unusable::Heic));
    assert_eq!(take_in(&encoded(RgbImage::new(8193, 1), ImageFormat::Png)).err(), Some(Unusable::TooLarge));
    for file in [&b""[..], b"words", &plain_photo(1)[..40], b"\0\0\0\x18ftypqt  "] {
        assert_eq!(take_in(file).err(), Some(Unusable::Unreadable));
    }
}

#[test]
fn a_crop_stays_on_its_photo_and_zooms_about_its_anchor() {
    let crop = Crop::widest((400, 200), false);
    let place = |crop: Crop| [crop.square().left, crop.square().top, crop.square().side].map(f32::round);
    assert_eq!(place(crop), [100.0, 0.0, 200.0]);
    assert_eq!(place(crop.moved(9.0, 9.0)), [0.0, 0.0, 200.0]);
    assert_eq!(place(crop.moved(9.0, 0.0).moved(-0.1, 0.0)), [20.0, 0.0, 200.0]);
    assert_eq!(place(crop.zoomed(2.0, (1.0, 0.0))), [200.0, 0.0, 100.0]);
    assert_eq!(place(crop.zoomed(2.0, (1.0, 0.0)).turned()), [100.0, 200.0, 100.0]);
    assert_eq!(
        [0.0, f32::NAN, 99.0].map(|factor| place(crop.zoomed(factor, (0.5, 0.5)))[2]),
        [200.0, 200.0, 40.0]
    );
}

#[test]
fn every_edit_is_in_the_theme_and_undoing_all_of_them_leaves_the_same_files() {
    let home = Home::in_memory();
    let mut theme = with_photos(&home, [1, 2]);
    theme.add(take_in(&photo(80, 40, 1)).unwrap()).unwrap();
    let (paths, photos) = (
        |theme: &_| Vec::from_iter(files_of(&home, theme).paths().map(String::from)),
        theme.list().photos.clone(),
    );
    let before = (paths(&theme), theme.list().clone());
    for edit in [
        Edit::Crop(photos[2].id, photos[2].crop.moved(1.0, 0.0)),
        Edit::Move(photos[2].id, 0),
        Edit::NamePhoto(photos[2].id, "R".into()),
        Edit::NamePhoto(photos[2].id, "Rex \"猫\"\\".into()),
        Edit::Backdrop(photos[0].as_backdrop()),
        Edit::Remove(photos[0].id),
        Edit::Frame(PhotoFrame::Gold),
        Edit::Name("Pets".into()),
    ] {
        theme.edit(edit).unwrap();
    }
    let shown = loaded(&home, &theme);
    assert!(is_red(colour_at(&shown, Art::Face(1), 0.85, 0.5)) && shows_photo(&shown, 2, 2));
    assert!(colour_at(&shown, Art::Background, 0.5, 0.5)[0].abs_diff(colour_of(1)[0]) < 12);
    assert_eq!([1, 2].map(|kind| shown.tile_name(kind, Language::Chinese)), ["Rex \"猫\"\\", "图片 2"]);
    assert_eq!(
        (shown.name().english(), catalog::Catalog::scan(&home).pack(&theme.id()).unwrap().name.english()),
        ("Pets", "Pets")
    );
    let after = theme.list().clone();
    assert_eq!(*PhotoTheme::open(&home, &theme.id()).unwrap().unwrap().list(), after);

    (0..7).for_each(|_| theme.undo().unwrap());
    assert_eq!((paths(&theme), theme.list().clone()), before);
    (0..7).for_each(|_| theme.redo().unwrap());
    assert_eq!(*theme.list(), after);
    theme.edit(Edit::Remove(photos[1].id)).unwrap();
    assert_eq!(paths(&theme).iter().filter(|path| path.starts_with("originals/")).count(), 2);
    theme.undo().unwrap();
    assert!(shows_photo(&loaded(&home, &theme), 2, 2));
}

#[test]
fn every_frame_and_scene_loads() {
    let home = Home::in_memory();
    let mut theme = with_photos(&home, [1]);
    let scenes = crate::theme::BACKDROPS.map(|name| Edit::Backdrop(Backdrop::Scene(name.into())));
    for edit in PhotoFrame::ALL.map(Edit::Frame).into_iter().chain(scenes) {
        theme.edit(edit).unwrap();
        loaded(&home, &theme);
    }
}

#[test]
fn two_windows_keep_each_others_edits_and_a_manifest_that_was_edited_by_hand_is_kept() {
    let home = Home::in_memory();
    let mut one = with_photos(&home, [1]);
    let mut other = PhotoTheme::open(&home, &one.id()).unwrap().unwrap();
    one.add(take_in(&plain_photo(2)).unwrap()).unwrap();
    other.add(take_in(&plain_photo(3)).unwrap()).unwrap();
    one.undo().unwrap();
    let manifest = home.mods().join(one.id()).join(THEME_MANIFEST);
    write_atomic(&manifest, read_text(&manifest, MIB, "file").unwrap() + "// Mine\n").unwrap();
    other.edit(Edit::Frame(PhotoFrame::Wood)).unwrap();
    let (shown, files) = (loaded(&home, &one), files_of(&home, &one));
    assert!(shows_photo(&shown, 1, 1) && shows_photo(&shown, 2, 3) && other.list().photos.len() == 2);
    let kept: Vec<_> = files.paths().filter(|path| path.starts_with("theme-by-hand")).collect();
    assert!(kept.len() == 1 && files.read_text(kept[0]).unwrap().ends_with("// Mine\n"));
}

/// Each write is all or nothing, so a kill leaves what a failure of all later writes leaves.
#[test]
fn a_kill_after_any_write_leaves_a_whole_theme_with_every_finished_edit() {
    for writes in 0.. {
        let home = Home::in_memory();
        let mut theme = PhotoTheme::new(&home, Style::default());
        storage::fail_writes_after(&home.mods(), writes);
        let added =
            (1..=2).take_while(|&number| theme.add(take_in(&plain_photo(number)).unwrap()).is_ok()).count();
        let is_done =
            added == 2 && theme.edit(Edit::Crop(first(&theme).id, first(&theme).crop.turned())).is_ok();
        storage::fail_writes(&home.mods(), false);
        let Some(reopened) = PhotoTheme::ids(&home).pop() else {
            assert_eq!(added, 0);
            continue;
        };
        let left = loaded(&home, &theme);
        assert!((1..=added as u8).all(|kind| shows_photo(&left, kind, kind)), "after {writes} writes");
        let reopened = PhotoTheme::open(&home, &reopened).unwrap().unwrap();
        let (count, mended) = (reopened.list().photos.len(), loaded(&home, &theme));
        assert!(count >= added && (1..=count as u8).all(|kind| shows_photo(&mended, kind, kind)));
        if is_done {
            return assert!(writes > 10);
        }
    }
}

#[test]
fn a_damaged_list_or_photo_breaks_nothing_and_is_not_written_over() {
    let (home, mut rng) = (Home::in_memory(), Rng::for_search(5));
    let theme = with_photos(&home, [1]);
    let file = home.mods().join(theme.id()).join(PHOTO_LIST);
    let (text, mut refused) = (read_text(&file, MIB, "file").unwrap(), 0);
    let pieces = ["0", "9", "NaN", "inf", "-1e30", "4294967295", "255", "\"", ")", "猫", ""];
    let digits: Vec<_> = text.match_indices(char::is_numeric).map(|(at, _)| at).rev().take(12).collect();
    for round in 0..40 {
        let at = if round % 2 == 0 { digits[rng.below(digits.len())] } else { rng.below(text.len()) };
        let damaged = [&text[..at], pieces[rng.below(pieces.len())], &text[at + 1..]].concat();
        write_atomic(&file, &damaged).unwrap();
        if let Err(problem) = PhotoTheme::open(&home, &theme.id()).unwrap() {
            assert!(problem.line.is_some() && problem.file.unwrap().ends_with(PHOTO_LIST));
            refused += 1;
        }
        assert_eq!(read_text(&file, MIB, "file").unwrap(), damaged);
    }
    assert!((5..40).contains(&refused));
    for whole in [photo(24, 16, 3), plain_photo(3)] {
        for _ in 0..100 {
            let (mut file, at) = (whole.clone(), rng.below(whole.len()));
            // A huge size is valid, and only slow.
            file[at] &= rng.below(256) as u8;
            file.truncate(whole.len() - rng.below(2) * rng.below(whole.len()));
            assert!(take_in(&file).ok().is_none_or(|original| !holds_private(&original.file.bytes)));
        }
    }
}

#[test]
fn a_link_carries_the_tiles_alone_and_a_friend_can_pass_it_on_or_save_it() {
    let (home, friend) = (Home::in_memory(), Home::in_memory());
    let theme = with_photos(&home, 1..=6);
    let code = level_code(&sent(&home, level_of(&theme).script())).unwrap();
    let received = Replay::from_text(&code).unwrap().0;
    let (level, carried) = (&received.bundle.level, received.bundle.level.theme.as_ref().unwrap());
    let folders = Vec::from_iter(carried.files.iter().map(|file| file.path.split('/').next().unwrap()));
    assert_eq!(folders, [&["faces"; 6][..], &["parts", THEME_MANIFEST]].concat());
    let has_all = |level: &Script| {
        let (shown, problems) = theme_of_level(&friend, level, &theme.id()).unwrap();
        problems.is_empty() && (1..=6).all(|kind| shows_photo(&shown, kind, kind))
    };
    assert!(received.check().is_ok() && has_all(level));
    let passed_on = Replay::parse(&replay_with_theme(&friend, &received).to_ron()).unwrap();
    assert_eq!(passed_on.bundle.level.theme, level.theme);

    let mut copy = Document::copy_of(level.clone()).unwrap();
    saving::save(&mut copy, &friend, Language::English).unwrap();
    assert!(has_all(&Script::from_file(copy.file().unwrap()).unwrap()));
}

#[test]
fn a_pack_takes_along_the_themes_that_its_levels_name_and_no_other() {
    let home = Home::in_memory();
    let (theme, _private) = (with_photos(&home, 1..=2), with_photos(&home, [9]));
    saving::save(&mut level_of(&theme), &home, Language::English).unwrap();
    let zip =
        Parcel::of_pack(&OwnPack::all(&home)[0], &home).unwrap().write_in(&home.file("exports")).unwrap();
    let pack = Pack::open(&zip).unwrap();
    assert_eq!(pack.files.paths().filter(|path| path.ends_with(".jpg")).count(), 2);
    let friend = Home::in_memory();
    let installed = catalog::install(&friend, &zip).unwrap();
    let level = &installed.levels().next().unwrap().script;
    assert!(shows_photo(&theme_of_level(&friend, level, &theme.id()).unwrap().0, 2, 2));
}

#[test]
fn a_theme_takes_format_3_and_a_strangers_level_cannot_fetch_an_installed_one() {
    let home = Home::in_memory();
    write_atomic(home.mods().join("pets/1.png"), plain_photo(1)).unwrap();
    let source = "return { layout = '11', theme = 'pets' }";
    let strangers = opening_of(&Script::inline("level", source)).unwrap();
    assert_eq!(replay_with_theme(&home, &strangers).to_ron(), strangers.to_ron());
    write_atomic(home.mods().join("own/pond.lua"), source).unwrap();
    let own = opening_of(&catalog::find_level(&home, "own/pond").unwrap()).unwrap();
    let shared = Replay::parse(&replay_with_theme(&home, &own).to_ron()).unwrap();
    assert_eq!((own.format, shared.format), (1, 3));
    assert!(shared.check().is_ok() && shared.bundle.level.theme.is_some());
    assert_eq!(sent(&home, &builtin_level("games/mahjong").unwrap()).theme, None);
}

#[test]
fn a_carried_theme_saves_only_a_themes_files_and_only_in_its_folder() {
    let paths = ["1.png", "../up.png", "/root.png", "c:\\a.png", "run.lua", PHOTO_LIST, "a/./b.png"];
    let files = paths.map(|path| Media::new(path, [1])).into_iter().collect();
    let theme = CarriedTheme { key: "a/..".into(), files };
    assert_eq!(Vec::from_iter(theme.in_pack().map(|(path, _)| path)), ["themes/carried/1.png"]);
}

#[test]
fn ninety_nine_detailed_photos_are_scaled_down_to_fit_in_a_link() {
    let (home, face) = (Home::in_memory(), photo(230, 230, 1));
    assert!(face.len() * 99 > 800_000, "{}", face.len());
    (1..=99).for_each(|kind| write_atomic(home.mods().join(format!("many/{kind}.jpg")), &face).unwrap());
    let level = sent(&home, &Script::inline("level", "return { layout = '11', theme = 'many' }"));
    let files = &level.theme.as_ref().unwrap().files;
    assert_eq!(files.iter().filter(|file| !file.bytes.is_empty() && !holds_private(&file.bytes)).count(), 99);
    assert!(files.iter().map(|file| file.bytes.len()).sum::<usize>() <= 600_000);
}

#[test]
fn every_shipped_game_can_be_given_a_theme() {
    let pack = Pack::builtins().into_iter().find(|pack| pack.id == "games").unwrap();
    for file in pack.scripts() {
        let mut copy = Document::copy_of(pack.read(&file).unwrap()).unwrap();
        assert!(levels::name_theme(&mut copy, "mine").is_ok(), "{}", file.id);
        assert_eq!(copy.level().unwrap().theme.as_deref(), Some("mine"), "{}", file.id);
    }
}
