use super::*;
use crate::rules::Rng;
use crate::text::Language;

const FULL: &str = r##"(
    format: 1,
    name: (en: "Paint", zh: "颜料"),
    palette: (accent: "#102030", tray: "#ffffff80"),
    tile_aspect: 1,
    face_area: (left: 0, top: 0.1, right: 1, bottom: 0.9),
    tiles: {
        1: "Red.PNG",
        2: (normal: "./green.png", matched: "more\\blue.png"),
    },
    marks: {"web": "red.png"},
)"##;

fn with_manifest(manifest: impl Into<Vec<u8>>) -> Made {
    let pictures = [("red.png", png(RED)), ("green.png", png(GREEN)), ("more/blue.png", png(BLUE))];
    make(pictures.into_iter().chain([("theme.ron", manifest.into())]))
}

#[test]
fn a_manifest_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}{}", FULL.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for manifest in [FULL.into(), windows.into(), utf16] {
        let Made { theme, problems, .. } = &with_manifest(manifest);
        assert_problems(problems, &[]);
        assert_eq!(theme.name().get(Language::Chinese), "颜料");
        assert_eq!((theme.palette().accent, theme.palette().tray), ([16, 32, 48, 255], [255, 255, 255, 128]));
        assert_eq!(theme.palette().ink, Theme::builtin().palette().ink);
        assert_eq!(theme.tile_aspect(), 1.0);
        assert_eq!(face_colour(theme, 1, Look::Matched), RED);
        assert_eq!([Look::Selected, Look::Matched].map(|look| face_colour(theme, 2, look)), [GREEN, BLUE]);
    }
}

#[test]
fn short_spellings_work() {
    let made = with_manifest(r#"Theme(name: "Paint", tiles: ["red.png", (normal: "green.png")])"#);
    assert_problems(&made.problems, &[]);
    assert_eq!(made.theme.name().english(), "Paint");
    assert_eq!([1, 2].map(|kind| face_colour(&made.theme, kind, Look::Normal)), [RED, GREEN]);

    let made = with_manifest(r#"(name: {"en": "Paint"}, background: "green.png")"#);
    assert_problems(&made.problems, &[]);
    assert_eq!((made.theme.0.faces, face_colour(&made.theme, 1, Look::Normal)), (1, RED));
}

#[test]
fn every_slip_is_reported_with_its_line_and_the_rest_is_used() {
    let made = with_manifest(
        r#"(
        name: "颜料", backgrond: ["a",
            "b"],
        palette: (acent: "x", ink: "red"),
        tiles: {
            1: (normal: "red.png", selcted: "green.png"),
            2: "gren.png",
            100: "more/blue.png",
        },
        sounds: {"macth": "a.wav"},
        tile_aspect: NaN,
        face_area: (left: 1, top: 0, right: 0, bottom: 1),
    )"#,
    );
    let expected = [
        "theme.ron:2: unknown key `backgrond` (did you mean `background`?)",
        "theme.ron:4: unknown key `acent` (did you mean `accent`?)",
        "theme.ron:6: unknown key `selcted` (did you mean `selected`?)",
        "theme.ron:7: the theme has no file `gren.png` (did you mean `green.png`?)",
        "theme.ron:8: there is no kind 100",
        "theme.ron:10: unknown sound `macth` (did you mean `match`?)",
        "theme.ron:4: `red` is not a colour",
        "theme.ron:11: `tile_aspect` must be from 0.5 to 2",
        "theme.ron:12: `face_area` needs",
    ];
    assert_problems(&made.problems, &expected);
    assert_eq!(face_colour(&made.theme, 1, Look::Normal), RED);
    assert!(tile(&made.theme, 2, Look::Normal) == tile(&Theme::builtin(), 2, Look::Normal));
}

#[test]
fn an_unreadable_manifest_leaves_a_bare_folder() {
    for (manifest, expected) in [
        ("(\n  format: 2,\n  glitter: true,\n)".to_owned(), "theme.ron:2: this theme has format 2"),
        ("(\n  name: \"a\"\n  wall: \"red.png\",\n)".to_owned(), "theme.ron:3: Expected comma"),
        ("(\n  tiles: {1: 7},\n)".to_owned(), "theme.ron:2: Expected a file name in quotes"),
        (format!("(name: {}", "[".repeat(100_000)), "theme.ron:1:"),
        (" ".repeat((1 << 20) + 1), "1 MiB"),
    ] {
        let made = with_manifest(manifest);
        assert_problems(&made.problems, &[expected]);
        assert_eq!(face_colour(&made.theme, 1, Look::Normal), GREEN);
    }
}

#[test]
fn a_path_cannot_leave_the_theme() {
    let outside = make([("1.png", png(RED))]);
    let path = outside.folder.path();
    let (absolute, relative) =
        (path.join("1.png"), format!("../{}/1.png", path.file_name().unwrap().display()));
    let made = with_manifest(format!("(tiles: [{absolute:?}, {relative:?}])"));
    assert_problems(&made.problems, &["has no file", "has no file"]);
}

#[test]
fn no_mutated_manifest_panics() {
    let pieces =
        ["(", ")", "{", "}", "[", "\"", ",", ":", "\n", "/*", "//", "r#", "0", "-1", "1e99", "颜", "x: 1,"];
    let made = with_manifest(FULL);
    let mut rng = Rng::for_search(1);
    let mut faulty = 0;
    for _ in 0..1500 {
        let mut manifest: Vec<char> = FULL.chars().collect();
        for _ in 0..=rng.below(3) {
            let start = rng.below(manifest.len());
            let end = manifest.len().min(start + rng.below(4));
            manifest.splice(start..end, pieces[rng.below(pieces.len())].chars());
        }
        std::fs::write(made.folder.path().join("theme.ron"), String::from_iter(&manifest)).unwrap();
        let (theme, problems) = load(&made.folder);
        assert!(problems.iter().all(|problem| problem.file.is_some()));
        assert_eq!(theme.render(&Art::Tile { kind: 1, look: Look::Selected }, 9, 10).width(), 9);
        faulty += usize::from(!problems.is_empty());
    }
    assert!((750..1500).contains(&faulty), "{faulty} were faulty, so one outcome is hardly tried");
}
