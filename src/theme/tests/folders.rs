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
    assert_eq!(theme.faces, 1);
    let looks = [Look::Normal, Look::Selected, Look::Matched];
    assert_eq!(looks.map(|look| face_colour(theme, 1, look)), [RED, GREEN, GREEN]);
    assert_eq!(colour_at(&theme.render(&Art::Background, 64, 64), 0, 0), BLUE);
    assert!(theme.has_mark("web") && theme.has_mark("ice"));
    assert_eq!(["match", "win", "lose"].map(|name| theme.sound(name).is_some()), [true, false, false]);
    assert_problems(&theme.verify(), &["win.wav: this is not a WAV sound"]);
}

#[test]
fn what_cannot_be_used_is_named() {
    assert_problems(&make([("notes.txt", Vec::new())]).problems, &["no PNG, JPEG or SVG picture"]);
    assert_problems(&make([("1.png", png(RED)), ("2.webp", Vec::new())]).problems, &["2.webp: only PNG"]);
    let numbered = |count| make((1..=count).map(|n| (format!("{n}.png"), png(RED)))).problems;
    assert_problems(&numbered(99), &[]);
    assert_problems(&numbered(100), &["100.png: this and later pictures are past the limit of 99"]);
}
