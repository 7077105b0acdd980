use image::{GrayImage, Luma, Rgba, RgbaImage};

use super::*;
use crate::model::{MAX_KINDS, Side};

const MARKS: [&str; 12] =
    ["ice", "lock", "chain", "stone", "back", "fog", "bomb", "key", "clock", "star", "heart", "coin"];

fn shipped(id: &str) -> Theme {
    let (theme, problems) = Theme::load(id, &Files::builtin_themes().subtree(id));
    assert_problems(&problems, &[]);
    theme
}

/// Over all pairs of the first 36 kinds, the least share of a tile that differs plainly in lightness.
fn least_difference_in_grey(theme: &Theme) -> f32 {
    let grey = |kind| -> Vec<u32> {
        let weigh = |[red, green, blue, _]: [u32; 4]| (30 * red + 59 * green + 11 * blue) / 100;
        let pixmap = tile(theme, kind, Look::Normal);
        pixmap.data().as_chunks().0.iter().map(|pixel: &[u8; 4]| weigh(pixel.map(u32::from))).collect()
    };
    let tiles: Vec<_> = (1..=36).map(grey).collect();
    let difference = |a: &[u32], b: &[u32]| {
        a.iter().zip(b).filter(|(a, b)| a.abs_diff(**b) > 24).count() as f32 / a.len() as f32
    };
    let pairs = (0..36).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.map(|(a, b)| difference(&tiles[a], &tiles[b])).fold(1.0, f32::min)
}

#[test]
fn shipped_themes_are_whole() {
    for id in ["default", "mahjong", "contrast"] {
        let theme = shipped(id);
        assert_problems(&theme.verify(), &[]);
        assert_eq!(theme.0.faces, 36, "{id}");
        assert!(least_difference_in_grey(&theme) > 0.015, "{id}");
        assert!(MARKS.iter().all(|mark| theme.has_mark(mark)) && !theme.has_mark("dragon"));
        for cover in ["back", "fog"] {
            let cover = theme.render(&Art::Mark(cover.into()), 76, 100);
            assert!((8..68).all(|x| (4..92).all(|y| cover.pixel(x, y).unwrap().is_opaque())), "{id}");
        }
    }
    assert_eq!(shipped("default").palette(), Theme::builtin().palette());
}

#[test]
fn the_contrast_theme_needs_no_colour_vision() {
    assert!(least_difference_in_grey(&shipped("contrast")) > 0.1);
}

#[test]
fn a_few_photos_give_36_kinds_that_differ_in_grey() {
    for count in [1, 3, 6] {
        let stripes = |n: u32| {
            let (across, down) = [(0, 8), (8, 0), (6, 6), (0, 20), (20, 0), (16, 16)][n as usize];
            GrayImage::from_fn(64, 48, |x, y| Luma([(x * across + y * down) as u8 / 128 * 200]))
        };
        let made = make((0..count).map(|n| (format!("{n}.jpg"), encode(stripes(n), ImageFormat::Jpeg))));
        let least = least_difference_in_grey(&made.theme);
        assert!(least > 0.05, "{count} photos: {least}");
        assert!((1..=MAX_KINDS).all(|kind| made.theme.needs_number(kind) == (kind > 36)));
        assert_problems(&made.theme.take_warnings(), &[]);
    }
}

#[test]
fn a_face_of_its_own_needs_no_number() {
    let made = make((1..=40).map(|n| (format!("{n}.png"), if n == 39 { Vec::new() } else { png(RED) })));
    let numbered: Vec<u8> = (1..=42).filter(|&kind| made.theme.needs_number(kind)).collect();
    assert_eq!(numbered, [39, 41, 42]);
}

#[test]
fn everything_is_drawn_at_any_size() {
    let strip = encode(RgbaImage::from_pixel(900, 1, Rgba([9, 9, 9, 99])), ImageFormat::Png);
    let made = make([("1.png", png(RED)), ("2.png", strip.clone()), ("background.png", strip)]);
    let tiles = [0, 1, 2, 3, 4, 36, 99, 255].map(|kind| Art::Tile { kind, look: Look::Matched });
    let others = [Art::Wall, Art::Wood, Art::Background, Art::Stone(Side::White), Art::Mark("none".into())];
    for art in tiles.iter().chain(&others) {
        for (width, height) in [(0, 0), (1, 1), (2, 300), (300, 2), (45, 50)] {
            let pixmap = made.theme.render(art, width, height);
            assert_eq!((pixmap.width(), pixmap.height()), (width.max(1), height.max(1)));
            assert!(
                pixmap.data().chunks(4).all(|pixel| pixel[..3].iter().all(|channel| *channel <= pixel[3]))
            );
        }
    }
}

#[test]
fn selection_shows_on_any_body_and_face() {
    let made = make([("1.png", png(BLUE)), ("tile.png", png(BLUE))]);
    let [red, _, blue] = colour_at(&tile(&made.theme, 1, Look::Selected), 18, 38);
    assert!(red > blue, "the body turns golden");
    let [red, _, blue] = colour_at(&tile(&made.theme, 1, Look::Selected), 3, 18);
    assert!(red > blue, "the photo gets a golden ring");
    assert_eq!(face_colour(&made.theme, 1, Look::Selected), BLUE);
}

#[test]
fn photos_are_cropped_and_cut_outs_are_fitted() {
    let wide = |corner_alpha| {
        let pixel = |x, y| Rgba([30, 30, 220, if (x, y) == (0, 0) { corner_alpha } else { 255 }]);
        encode(RgbaImage::from_fn(90, 30, pixel), ImageFormat::Png)
    };
    let made = make([("1.png", wide(255)), ("2.png", wide(0))]);
    assert_eq!(colour_at(&tile(&made.theme, 1, Look::Normal), 18, 5), BLUE);
    assert_ne!(colour_at(&tile(&made.theme, 2, Look::Normal), 18, 5), BLUE);
    assert_eq!(face_colour(&made.theme, 2, Look::Normal), BLUE);
}

#[test]
fn a_photo_taken_sideways_stands_upright() {
    let halves = RgbImage::from_fn(32, 32, |x, _| Rgb(if x < 16 { RED } else { BLUE }));
    let mut jpeg = encode(halves, ImageFormat::Jpeg);
    // An EXIF segment whose one tag says "turn a quarter clockwise".
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    jpeg.splice(2..2, *exif);
    let drawn = tile(&make([("1.jpg", jpeg)]).theme, 1, Look::Normal);
    assert!(colour_at(&drawn, 28, 8)[0] > 180 && colour_at(&drawn, 8, 28)[2] > 180);
}

#[test]
fn a_damaged_picture_falls_back_and_warns_once() {
    let cut = png(RED)[..50].to_vec();
    let made =
        make([("1.png", cut), ("2.jpg", b"hello".to_vec()), ("3.svg", svg("<g>")), ("4.png", png(RED))]);
    assert_problems(&made.problems, &[]);
    for kind in [1, 2, 3, 1] {
        assert!(tile(&made.theme, kind, Look::Normal) == tile(&Theme::builtin(), kind, Look::Normal));
    }
    assert_eq!(face_colour(&made.theme, 4, Look::Normal), RED);
    let expected = ["1.png: the picture is damaged", "2.jpg: this is not a PNG", "3.svg: the SVG is damaged"];
    assert_problems(&made.theme.take_warnings(), &expected);
    assert_problems(&made.theme.take_warnings(), &[]);
    assert_problems(&made.theme.verify(), &expected);
}

#[test]
fn the_size_limit_holds_from_both_sides() {
    let sized = |width, height| encode(GrayImage::new(width, height), ImageFormat::Png);
    let made = make([("1.png", sized(8192, 40)), ("2.png", sized(8193, 1)), ("3.png", sized(1, 8193))]);
    let expected = [
        "1.png: this is so long",
        "2.png: the picture is 8193×1, over the limit of 8192×8192",
        "3.png: the picture is 1×8193",
    ];
    assert_problems(&made.theme.verify(), &expected);
    assert!(made.theme.verify()[1..].iter().all(|problem| problem.is_error()), "`check` must fail");
    assert_eq!(face_colour(&made.theme, 1, Look::Normal), [0, 0, 0]);
}

#[test]
fn an_svg_reads_no_other_file() {
    let other = make([("secret.svg", svg(r#"<rect width="10" height="10"/>"#))]);
    let href = other.folder.path().join("secret.svg");
    let prying = svg(&format!(r#"<image href="{}" width="10" height="10"/><text>a</text>"#, href.display()));
    let made = make([("wall.svg", prying)]);
    assert!(made.theme.render(&Art::Wall, 8, 8).data().iter().all(|byte| *byte == 0));
    assert_problems(&made.theme.verify(), &["`<image>` is not drawn", "`<text>` is not drawn"]);
}

#[test]
fn an_endlessly_nested_svg_is_refused() {
    let made = make([("1.svg", svg(&["<g>".repeat(200_000), "</g>".repeat(200_000)].concat()))]);
    assert_problems(&made.theme.verify(), &["1.svg: the SVG is"]);
}

#[test]
fn a_bitmap_that_is_drawn_as_large_as_a_board_keeps_its_fine_lines() {
    let stripes = image::GrayImage::from_fn(600, 600, |x, _| image::Luma([if x % 2 == 0 { 0 } else { 255 }]));
    let mut file = std::io::Cursor::new(Vec::new());
    stripes.write_to(&mut file, image::ImageFormat::Png).unwrap();
    let board = crate::model::Media::new("board.png", file.into_inner());
    let drawn = crate::theme::media::draw(&board, 600, 600).unwrap();
    assert_eq!([300, 301].map(|x| drawn.pixel(x, 300).unwrap().red()), [0, 255]);
}
