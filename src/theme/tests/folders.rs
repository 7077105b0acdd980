use super::*;
use crate::theme::steady_wav;

#[test]
fn pictures_become_kinds_in_natural_order() {
    for names in [
        ["0.png", "1.png", "2.png"],
        ["1.PNG", "2.jpg", "10.png"],
        ["IMG_9.png", "img_10.png", "猫 1.png"],
        ["faces/a.png", "faces/b.png", "faces/c.png"],
    ] {
        let made = make(names.into_iter().zip([RED, GREEN, BLUE].map(png)));
        assert_problems(&made.problems, &[]);
        assert_eq!([1, 2, 3].map(|kind| face_colour(&made.theme, kind, Look::Normal)), [RED, GREEN, BLUE]);
        assert_eq!(made.theme.name().english(), "mine");
    }
}

#[test]
fn well_known_names_are_not_faces() {
    let made = make([
        ("1.png", png(RED)),
        ("1_selected.png", png(GREEN)),
        ("Background.png", png(BLUE)),
        ("preview.png", png(BLUE)),
        ("marks/web.png", png(GREEN)),
        ("sounds/match.wav", steady_wav(8)),
        ("win.wav", b"ID3".to_vec()),
    ]);
    let theme = &made.theme;
    assert_eq!(theme.0.faces, 1);
    let looks = [Look::Normal, Look::Selected, Look::Matched];
    assert_eq!(looks.map(|look| face_colour(theme, 1, look)), [RED, GREEN, GREEN]);
    assert_eq!(colour_at(&theme.render(&Art::Background, 64, 64), 0, 0), BLUE);
    assert!(theme.has_mark("web") && theme.has_mark("ice"));
    assert_eq!(["match", "win", "lose"].map(|name| theme.sound(name).is_some()), [true, false, false]);
    assert_problems(&theme.verify(), &["win.wav: the sound is damaged"]);
}

#[test]
fn what_cannot_be_used_is_named() {
    assert_problems(
        &make([("notes.txt", Vec::new())]).problems,
        &["no PNG, JPEG, WebP, GIF, BMP or SVG picture"],
    );
    assert_problems(&make([("1.png", png(RED)), ("2.heic", Vec::new())]).problems, &["2.heic: only a PNG"]);
    assert_problems(&make([("1.png", png(RED)), ("win.flac", Vec::new())]).problems, &["win.flac: only WAV"]);
    let numbered = |count| make((1..=count).map(|n| (format!("{n}.png"), png(RED)))).problems;
    assert_problems(&numbered(99), &[]);
    assert_problems(&numbered(100), &["100.png: this and later pictures are past the limit of 99"]);
}

#[test]
fn webp_gif_and_bmp_are_pictures_too() {
    let picture = |colour, format| encode(RgbImage::from_pixel(30, 20, Rgb(colour)), format);
    let made = make([
        ("1.webp", picture(RED, ImageFormat::WebP)),
        ("2.gif", picture(GREEN, ImageFormat::Gif)),
        ("2.png", png(GREEN)),
        ("4.gif", picture(GREEN, ImageFormat::Gif)),
        ("3.BMP", picture(BLUE, ImageFormat::Bmp)),
    ]);
    assert_problems(&[made.problems, made.theme.verify()].concat(), &[]);
    let colours = [1, 2, 3, 4].map(|kind| face_colour(&made.theme, kind, Look::Normal));
    assert_eq!(colours, [RED, GREEN, BLUE, GREEN], "`2.gif` and `2.png` are one kind");
}

#[test]
fn bitmaps_can_be_decoded_ahead_one_at_a_time() {
    let made = make([("1.png", png(RED)), ("2.jpg", b"damaged".to_vec()), ("3.svg", svg(""))]);
    for share in [0.0, 0.5] {
        assert_eq!(made.theme.loading(), Some(share));
        made.theme.decode_next();
    }
    assert_eq!((made.theme.loading(), Theme::builtin().loading()), (None, None));
}

#[test]
fn a_sheet_of_tiles_is_named_as_such() {
    let sheet =
        || br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 420 90"><circle r="25"/></svg>"#.to_vec();
    let description = b"[KMahjonggTileset]\r\nName=Sheet\r\nFileName=sheet.svg\r\n".to_vec();
    let made = make([("sheet.desktop", description), ("sheet.svg", sheet())]);
    assert_problems(&made.problems, &["sheet.svg: this is a tile sheet of KMahjongg"]);
    assert!(tile(&made.theme, 1, Look::Normal) == tile(&Theme::builtin(), 1, Look::Normal));
    assert_problems(&make([("sheet.svg", sheet())]).theme.verify(), &["a sheet of several tiles"]);
}
