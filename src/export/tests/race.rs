use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use super::super::film::{Film, Pace};
use super::*;
use crate::room::race::tests::{finished, level};
use crate::scene::Sprite;

fn race() -> Replay {
    finished(level("rows = 2, cols = 4, tiles = 2"), 1, &[1, 5, 3]).1.of_winner()
}

#[test]
fn a_film_of_a_race_shows_every_racer_as_they_stood() {
    let (replay, look) = (race(), look());
    let recording = Recording::new(&replay, &look).unwrap();
    let pace = Pace { shortest_gap: 0.4, longest_gap: 0.8, longest_film: 90.0, step: 0.1 };
    let film = Film::new(&recording, 1.0, &pace);
    let count = |beat, wanted: &str| {
        let is_wanted = |sprite: &Sprite| matches!(sprite, Sprite::Text { text, .. } if **text == *wanted);
        film.still(beat).iter().filter(|quad| is_wanted(&quad.sprite)).count()
    };
    assert_eq!(["Snail 1", "Cheetah 2", "Fox 3"].map(|name| count(0, name)), [1; 3]);
    assert_eq!((count(0, "4 left"), count(film.beats.len() - 1, "4 left")), (3, 0));
    assert_eq!(recording.verdict(), "Cheetah 2 wins the race");
}

#[test]
fn a_race_is_exported_as_a_gif_and_a_picture() {
    let gif = exported(&race(), "race.gif");
    if let Some(folder) = std::env::var_os("LIANLIAN_SHOTS") {
        fs::write(Path::new(&folder).join("race.gif"), &gif).unwrap();
    }
    assert!(GifDecoder::new(std::io::Cursor::new(gif)).unwrap().into_frames().take(5).count() == 5);
    assert!(image::load_from_memory(&exported(&race(), "race.png")).is_ok());
}
