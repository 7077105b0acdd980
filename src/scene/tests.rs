use std::sync::Arc;

use super::*;
use crate::level::Look;
use crate::model::{Board, Millis};
use crate::referee::Referee;
use crate::referee::fixtures::start;
use crate::room::View;
use crate::text::Language;
use crate::theme::{Art, BACKDROPS, Theme};

const SCREENS: [(u32, u32); 6] = [(320, 568), (360, 640), (640, 360), (844, 390), (1024, 700), (2560, 1440)];

fn canvas((width, height): (u32, u32)) -> Canvas {
    Canvas::new(width, height, Arc::new(Theme::builtin()), Language::English)
}

fn with_scene<T>(referee: &Referee, motion: &Motion, now: f64, look: impl FnOnce(GameScene) -> T) -> T {
    let (level, view) = (referee.level(), &View::of(referee, &[]));
    look(GameScene { level, view, players: &[], pointers: &Pointers::default(), motion, now })
}

fn drawn(source: &str, screen: (u32, u32)) -> Vec<Quad> {
    let mut canvas = canvas(screen);
    let area = canvas.bounds();
    canvas.background();
    with_scene(&start(source, 1), &Motion::default(), 0.0, |scene| scene.draw_in(&mut canvas, area));
    canvas.quads
}

fn words(quads: &[Quad]) -> String {
    let mut words = Vec::new();
    for quad in quads {
        if let Sprite::Text { text, .. } | Sprite::Label { text, .. } = &quad.sprite {
            words.push(text.as_str());
        }
    }
    words.join(" ")
}

fn shows_mark(quads: &[Quad], name: &str) -> bool {
    quads.iter().any(|quad| matches!(&quad.sprite, Sprite::Art { art: Art::Mark(mark), .. } if mark == name))
}

#[test]
fn a_phone_has_a_layout_unit_for_each_point_however_dense_its_screen() {
    assert_eq!(canvas((360, 640)).bounds(), Rect::new(0.0, 0.0, 360.0, 640.0));
    assert_eq!(canvas((2532, 1170)).with_density(3.0).bounds(), Rect::new(0.0, 0.0, 844.0, 390.0));
}

#[test]
fn the_parts_of_a_game_never_overlap_and_every_button_suits_a_finger() {
    let levels = [
        "return {}",
        "return { rows = 16, cols = 30 }",
        "return { rows = 12, cols = 4 }",
        "return { game = 'gomoku' }",
    ];
    for (referee, screen) in
        levels.map(|source| start(source, 1)).iter().flat_map(|game| SCREENS.map(|screen| (game, screen)))
    {
        let canvas = canvas(screen);
        for count in [0, 1, 4, 7, 10] {
            let layout =
                GameLayout::new(&canvas, canvas.bounds(), referee.level(), &View::of(referee, &[]), count);
            assert_eq!(layout.buttons.len(), count);
            assert!(layout.buttons.iter().all(|slot| slot.w.min(slot.h) > TOUCH_TARGET - 0.1), "{layout:?}");
            let parts = [vec![layout.board, layout.hud, layout.notice], layout.buttons.clone()].concat();
            for (index, part) in parts.iter().enumerate() {
                assert_eq!(part.kept_within(canvas.bounds()), *part, "{screen:?}: {layout:?}");
                let overlaps = |other: &Rect| other.intersection(part.inset(0.1)).is_some();
                assert!(!parts[..index].iter().any(overlaps), "{screen:?}: {layout:?}");
            }
        }
    }
}

#[test]
fn the_largest_shipped_board_has_tiles_over_thirty_pixels_wide_in_the_first_window() {
    let (canvas, referee) = (canvas((1024, 700)), start("return { rows = 16, cols = 30 }", 1));
    let layout = GameLayout::new(&canvas, canvas.bounds(), referee.level(), &View::of(&referee, &[]), 4);
    let grid = Grid::fit(&canvas, referee.level(), &View::of(&referee, &[]), layout.board, Zoom::default());
    assert!(grid.cell_width * canvas.scale() > 30.0, "{grid:?}");
}

#[test]
fn a_long_message_wraps_and_is_shown_whole_on_any_screen() {
    let message = "The old gardener leans on her rake and tells you that the frogs have hidden the key under a stone by the pond, and that only a patient visitor will find it.";
    let level = format!("return {{ on_start = function(game) game:message('{message}') end }}");
    for screen in SCREENS {
        assert!(words(&drawn(&level, screen)).contains(message), "{screen:?}");
    }
}

#[test]
fn a_mark_is_a_word_if_it_is_literal_or_not_in_the_theme() {
    let badged = |api, mark| {
        let level =
            format!("return {{ api = {api}, on_start = function(game) game:set_badge(1, 1, {mark}) end }}");
        drawn(&level, (1024, 700))
    };
    for (api, mark, name, is_picture) in [
        (1, "'key'", "key", true),
        (2, "{ text = 'key' }", "key", false),
        (2, "'fire'", "fire", true),
        (1, "'fire'", "fire", true),
        (1, "'smoke'", "smoke", false),
    ] {
        let quads = badged(api, mark);
        assert_eq!(
            (shows_mark(&quads, name), words(&quads).contains(name)),
            (is_picture, !is_picture),
            "{mark}"
        );
    }
}

#[test]
fn faces_rules_meters_buttons_and_the_next_star_are_shown() {
    let level = "return { api = 2, layout = '1 1', faces = { { 'cat', '3 + 4' } }, max_turns = 3, stars = { 100, 900 },
        buttons = { { id = 'zap', name = 'Zap', uses = 2 } },
        on_start = function(game) game:set_meter('Heat', 1) game:add_score(100) end }";
    let shown = words(&drawn(level, (1024, 700)));
    for wanted in ["cat", "3 + 4", "3 turns", "Heat", "Zap ×2", "Next star 900"] {
        assert!(shown.contains(wanted), "{wanted} in {shown}");
    }
}

#[test]
fn a_screen_is_animated_only_while_something_on_it_moves() {
    let is_animated = |keys: &str, millis, reduced| {
        let mut referee = start(&format!("return {{ api = 2, {keys} }}"), 1);
        referee.advance(Millis(millis)).unwrap();
        let mut motion = Motion::default();
        motion.reduced = reduced;
        with_scene(&referee, &motion, 0.0, |scene| scene.is_animated())
    };
    let meter = "on_start = function(game) game:set_meter('Combo', 1, 3) end";
    let bomb = "on_start = function(game) game:set_badge(1, 1, 'bomb 5') end";
    assert!(is_animated(meter, 2000, false) && !is_animated(meter, 3000, false));
    assert!(is_animated(bomb, 0, false) && !is_animated(bomb, 0, true));
    let hurries = [0, 19_999, 20_000, 30_000].map(|millis| is_animated("time_limit = 30", millis, false));
    assert_eq!(hurries, [false, false, true, false]);
}

#[test]
fn a_thumbnail_of_any_size_shows_real_tiles_and_stays_in_its_place() {
    for side in [2, 16, 48] {
        let board = Board::from_codes(&vec![vec![3; side]; side]).unwrap();
        let (mut canvas, area) = (canvas((800, 600)), Rect::new(100.0, 100.0, 80.0, 50.0));
        draw_thumbnail(&mut canvas, &board, Look::Tiles, area);
        assert!(canvas.quads.len() >= 4);
        for quad in &canvas.quads {
            assert!(matches!(quad.sprite, Sprite::Art { art: Art::Tile { kind: 3, .. }, width: 7.., .. }));
            assert_eq!(quad.rect.kept_within(area.inset(-1.0)), quad.rect);
        }
    }
}

#[test]
fn each_backdrop_is_its_own_picture_unless_a_theme_has_only_a_background() {
    let pictures = |theme: &Theme| {
        let mut pictures =
            BACKDROPS.map(|name| theme.render(&Art::Backdrop(name.into()), 16, 10).take()).to_vec();
        pictures.sort();
        pictures.dedup();
        pictures.len()
    };
    let mahjong = Theme::load("mahjong", &crate::content::Files::builtin_themes().subtree("mahjong")).0;
    assert_eq!((pictures(&Theme::builtin()), pictures(&mahjong)), (9, 1));
}

#[test]
fn the_manual_names_only_marks_icons_and_backdrops_that_exist() {
    let (manual, theme) = (include_str!("../../docs/making/themes.md"), Theme::builtin());
    let names_between = |start: &str, end: &str| -> Vec<&str> {
        let text = manual.split_once(start).unwrap().1.split_once(end).unwrap().0;
        text.split('`').skip(1).step_by(2).collect()
    };
    assert_eq!(names_between("The backdrops are", "theme"), BACKDROPS);
    let (marks, icons) =
        (names_between("| Drawn to be", "Any mark"), names_between("scene/icons)", "backdrops"));
    assert!(marks.len() > 20 && marks.iter().all(|name| theme.has_mark(name)));
    assert!(icons.len() > 20 && icons.iter().all(|name| Icon::NAMED.iter().any(|(icon, _)| icon == name)));
}
