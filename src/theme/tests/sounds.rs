use std::sync::Arc;

use super::*;
use crate::model::Media;
use crate::theme::audio::decode_sound;
use crate::theme::{MAX_SOUND_SECONDS, SAMPLE_RATE, media, steady_wav};

#[test]
fn a_damaged_or_overlong_sound_is_named() {
    let longest = 8000 * MAX_SOUND_SECONDS;
    let made = make([
        ("hint.wav", steady_wav(longest)),
        ("lose.wav", steady_wav(longest + 1)),
        ("undo.wav", steady_wav(800)[..500].to_vec()),
    ]);
    let expected = ["lose.wav: the sound is over the limit of 4 seconds", "undo.wav: the sound is damaged"];
    assert_problems(&made.theme.verify(), &expected);
    let lengths = ["hint", "lose", "undo"].map(|name| made.theme.sound(name).map(|sound| sound.len() as u32));
    assert_eq!(lengths, [Some(SAMPLE_RATE * MAX_SOUND_SECONDS), None, None]);
}

#[test]
fn no_byte_of_a_header_can_cause_a_panic_or_a_wild_sample() {
    for (place, value) in (0..44).flat_map(|place| [0, 1, 3, 32, 255].map(|value| (place, value))) {
        let mut bytes = steady_wav(8);
        bytes[place] = value;
        assert!(decode_sound(&bytes, 1).unwrap_or_default().iter().all(|sample| sample.abs() <= 1.0));
    }
}

#[test]
fn ogg_and_mp3_play_within_the_limit_that_is_asked_for() {
    // Both hold two seconds of a tone at half of full scale.
    let ogg = include_bytes!("../../../tests/data/media/tone.ogg");
    let mp3 = include_bytes!("../../../tests/data/media/tone.mp3");
    let made = make([("win.ogg", ogg.to_vec()), ("sounds/lose.MP3", mp3.to_vec())]);
    for (name, bytes) in [("win", &ogg[..]), ("lose", mp3)] {
        let samples = made.theme.sound(name).unwrap();
        let seconds = samples.len() as f32 / SAMPLE_RATE as f32;
        let loudness =
            (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
        assert!((1.95..2.15).contains(&seconds) && (0.3..0.4).contains(&loudness), "{seconds} {loudness}");
        assert_eq!(decode_sound(bytes, 1), Err("the sound is over the limit of 1 seconds".into()));
    }
}

#[test]
fn the_files_that_scripts_name_are_decoded_once_and_damage_is_named() {
    // The cache is shared, so no other test may use a sound of this length.
    let bell = Media::new("bell.wav", steady_wav(7_777));
    assert!(!media::is_decoded(&bell));
    assert!(Arc::ptr_eq(&media::sound(&bell).unwrap(), &media::sound(&bell).unwrap()));
    for (bytes, colour) in [(png(RED), RED), (svg(r##"<circle cx="5" cy="5" r="4" fill="#1e1edc"/>"##), BLUE)]
    {
        assert_eq!(colour_at(&media::draw(&Media::new("egg.png", bytes), 20, 20).unwrap(), 10, 10), colour);
    }
    let damaged = Media::new("art/egg.png", png(RED)[..40].to_vec());
    assert!(media::draw(&damaged, 20, 20).is_none());
    assert_problems(&media::verify(&damaged), &["art/egg.png: the picture is damaged"]);
}

#[test]
fn a_wav_that_was_written_to_a_pipe_plays() {
    let wav = steady_wav(77);
    let heard = |file: &[u8]| media::sound(&Media::new("a.wav", file));
    for unknown in [u32::MAX, 0x7fff_f000, 0] {
        let (length, note) = (unknown.to_le_bytes(), b"LIST\x10\0\0\0INFOISFT\x04\0\0\0Lav\0");
        let piped = [b"RIFF", &length, &wav[8..36], note, b"data", &length, &wav[44..]].concat();
        assert!(heard(&piped).unwrap() == heard(&wav).unwrap(), "{unknown:x}");
    }
}
