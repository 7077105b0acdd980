use super::*;
use crate::theme::{MAX_SOUND_SECONDS, SAMPLE_RATE, steady_wav, wav};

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
        assert!(wav::decode(&bytes).unwrap_or_default().iter().all(|sample| sample.abs() <= 1.0));
    }
}
