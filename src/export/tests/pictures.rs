use std::f32::consts::FRAC_PI_2;

use super::*;
use crate::export::film::{Film, Pace};
use crate::export::painter::Painter;
use crate::scene::{Canvas, Color, Quad, Rect, Sprite};

const PACE: Pace = Pace { shortest_gap: 0.5, longest_gap: 1.0, longest_film: 20.0, step: 0.1 };

fn block(rect: Rect, tint: [Color; 2], angle: f32) -> Quad {
    Quad { sprite: Sprite::Round { radius: 0, blur: 0, ring: 0 }, source: Rect::UNIT, rect, tint, angle }
}

/// The picture that a GIF ends on, and each frame's delay and count of stored pixels.
fn played(bytes: &[u8]) -> (Vec<u8>, Vec<(u16, usize)>) {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).unwrap();
    let (width, palette) = (usize::from(decoder.width()), decoder.global_palette().unwrap().to_vec());
    let (mut screen, mut frames) = (vec![[0; 3]; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let stored = frame.buffer.iter().enumerate().filter(|&(_, &index)| Some(index) != frame.transparent);
        let put = |(at, &index): (usize, &u8)| {
            let (x, y) = (at % usize::from(frame.width), at / usize::from(frame.width));
            screen[(usize::from(frame.top) + y) * width + usize::from(frame.left) + x] =
                palette.as_chunks().0[usize::from(index)];
        };
        frames.push((frame.delay, stored.map(put).count()));
    }
    (screen.into_flattened(), frames)
}

#[test]
fn the_painter_blends_grades_and_turns() {
    let reds = |size, quad| painted(size, &[quad]).into_iter().step_by(3).collect::<Vec<_>>();
    assert_eq!(reds((2, 1), block(Rect::UNIT, [Color([0, 0, 0, 51]); 2], 0.0)), [204, 255]);
    assert_eq!(
        reds((1, 2), block(Rect::new(0.0, 0.0, 1.0, 2.0), [Color::BLACK, Color::WHITE], 0.0)),
        [64, 191]
    );
    // Turned clockwise, the black top of an upright bar points right.
    let bar = block(Rect::new(0.5, -0.5, 1.0, 2.0), [Color::BLACK, Color::WHITE], FRAC_PI_2);
    assert_eq!(reds((2, 2), bar), [191, 64, 255, 255]);
}

#[test]
fn a_sprite_at_its_own_size_is_copied_exactly() {
    let mut canvas = Canvas::new(800, 600, look().theme, Language::English);
    canvas.big_art(crate::theme::Art::Wood, Rect::new(0.0, 0.0, 80.0, 80.0));
    let wood = canvas.quads[0].sprite.rasterise();
    let expected: Vec<_> = wood.data().chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    assert_eq!(difference(&painted((80, 80), &canvas.quads), &expected), 0.0);
}

#[test]
fn painting_only_what_changed_equals_painting_afresh() {
    let (replay, look) = (cleared(level(TWO_PAIRS), Millis(500)), look());
    let recording = Recording::new(&replay, &look).unwrap();
    let mut film = Film::new(&recording, 1.0, &PACE);
    film.size = (200, 150);
    let (mut painter, mut shots) = (Painter::new(film.size), 0);
    let compare = |now, quads: &[Quad]| {
        painter.paint(quads);
        assert!(painter.pixels.as_flattened() == painted(film.size, quads), "at {now}");
        shots += 1;
        Ok(0)
    };
    film.for_each_shot(0, &|_| true, compare).unwrap();
    assert!(shots > 10);
}

#[test]
fn a_gif_is_animated_squeezes_idle_time_and_ends_on_the_last_state() {
    let (replay, look) = (cleared(level(TWO_PAIRS), Millis(3_600_000)), look());
    let (screen, frames) = played(&exported(&replay, "game.gif"));
    assert!(frames.len() > 30);
    assert!(frames.iter().map(|frame| frame.0).sum::<u16>() < 700);
    assert_eq!(frames[0].1 * 3, screen.len());
    assert!(frames[1..].iter().all(|frame| frame.1 < frames[0].1 / 4));

    let recording = Recording::new(&replay, &look).unwrap();
    let (film, mut last) = (Film::new(&recording, 1.0, &PACE), Vec::new());
    let keep = |_, quads: &[Quad]| {
        last = quads.to_vec();
        Ok(0)
    };
    film.for_each_shot(0, &|_| true, keep).unwrap();
    let off = difference(&screen, &painted(film.size, &last));
    assert!(off < 3.0, "{off}");
}

#[test]
fn the_gif_of_a_classic_game_is_under_three_megabytes() {
    let replay = cleared(level(include_str!("../../../scripts/classic.lua")), Millis(2000));
    assert!(replay.actions.len() >= 25);
    assert!(exported(&replay, "classic.gif").len() < 3_000_000);
}

#[test]
fn a_film_of_any_length_keeps_to_its_time_and_budget() {
    let again = |_: &Referee, count| [Action::Place(Cell::new(1, 1)), Action::Undo].get(count % 2).copied();
    let replay = recorded(level(GOMOKU), Millis(1000), |referee, count| {
        again(referee, count).filter(|_| count < 3001)
    });
    let look = look();
    let recording = Recording::new(&replay, &look).unwrap();
    let film = Film::new(&recording, 1.0, &PACE);
    assert!(film.length < 22.0 && film.beats.len() <= 1201);
    assert_eq!(film.beats.last().unwrap().frame.view.number, 3001);
    let mut shots = Vec::new();
    let count = |now, _: &[Quad]| {
        shots.push(now);
        Ok(shots.len())
    };
    film.for_each_shot(30, &|_| true, count).unwrap();
    assert!((20..=30).contains(&shots.len()) && shots[shots.len() - 1] > 20.0, "{shots:?}");
}

#[test]
fn on_a_tight_budget_every_move_is_still_shown() {
    let (replay, look) = (cleared(level("return {}"), Millis(500)), look());
    let recording = Recording::new(&replay, &look).unwrap();
    let (film, mut shots) = (Film::new(&recording, 1.0, &PACE), Vec::new());
    // The first shot costs as much as ten others.
    let count = |now, _: &[Quad]| {
        shots.push(now);
        Ok(shots.len() + 9)
    };
    film.for_each_shot(30 + film.beats.len(), &|_| true, count).unwrap();
    assert!(shots.len() < 2 * film.beats.len());
    for beat in &film.beats[1..] {
        assert!(shots.iter().any(|shot| (beat.at..beat.at + 0.3).contains(shot)), "{} in {shots:?}", beat.at);
    }
}

#[test]
fn the_png_of_a_cleared_board_shows_the_deal() {
    let picture = |source| {
        let bytes = exported(&cleared(level(source), Millis(500)), "game.PNG");
        image::load_from_memory(&bytes).unwrap().into_rgb8().into_raw()
    };
    // The two games end alike, with an empty board.
    assert!(difference(&picture(TWO_PAIRS), &picture("return { layout = '3 4 4 3' }")) > 0.2);
}
