//! The built-in music: a slow tune over broken chords, on the same pentatonic scale as the effects.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::audio::{SAMPLE_RATE, Samples};
use super::discover::MUSIC;
use super::render::Theme;
use super::synth::{BELL, Instrument, Strike, ZITHER, render};

const SECONDS_A_STEP: f32 = 0.45;
const MIDDLE_C: f32 = 261.63;

/// Numbered notation, one word for each eighth note. 1, 2, 3, 5 and 6 are C, D, E, G and A. A `'`
/// raises a note by an octave, a `,` lowers it, and `.` is a rest.
const TUNE: &str = "
    3 . 5 6 5 . 3 .    2 . 3 . 6, . . .   1 . 2 3 5 . 6 5    2 . . . . . . .
    3 . 5 6 1' . 6 .   5 . 6 5 3 . . .    2 . 3 5 2 . 6, .   1 . . . . . . .
    6 . 1' . 2' . 1' 6   5 . . 6 3 . . .  6 . 5 3 2 . 3 5    5 . . . . . 2 .
    3 . 5 6 5 . 3 .    1 . 2 1 6, . . .   2 . . 3 6, . 5, .  1 . . . . . . .";
const CHORDS: &str = "
    1, 5, 1 . . . 5, .     6,, 3, 6, . . . 3, .   1, 5, . . 3, . . .     5,, 2, 5, . 6, . 5, .
    1, 5, 1 . . . 5, .     6,, 3, 6, . . . 3, .   2, 6, . . 5,, 2, . .   1, 5, 1 . 3, . 5, .
    6,, 3, 6, . . . 3, .   3, 5, . . 1, . 5, .    2, 6, 2 . . . 6, .     5,, 2, 5, . 6, . . .
    1, 5, 1 . . . 5, .     6,, 3, . . . . 3, .    2, 6, . . 5,, 2, . .   1, 5, 1 . 5, . 3, .";
/// Far above the rest, as each phrase ends.
const CHIMES: &str = "
    . . . . . . . .   . . . . . . . .   . . . . . . . .   . . . . 5' 6' . .
    . . . . . . . .   . . . . . . . .   . . . . . . . .   . . . 3' 5' . 1'' .
    . . . . . . . .   . . . . . . 3' .  . . . . . . . .   . . 2' . 5' . . .
    . . . . . . . .   . . . . . . . .   . . . . . . . .   . . . . 1'' . . .";

struct Part {
    notes: &'static str,
    instrument: &'static Instrument,
    force: f32,
    /// Seconds for which each note rings.
    ring: f32,
}

const PARTS: [Part; 3] = [
    Part { notes: TUNE, instrument: &ZITHER, force: 0.15, ring: 2.6 },
    Part { notes: CHORDS, instrument: &ZITHER, force: 0.075, ring: 2.8 },
    Part { notes: CHIMES, instrument: &BELL, force: 0.035, ring: 2.0 },
];

impl Theme {
    /// Its own music, or else the built-in piece, to be played round and round. The first call takes a
    /// good part of a second.
    pub fn music(&self) -> Samples {
        static BUILT_IN: LazyLock<Samples> = LazyLock::new(perform);
        self.sound(MUSIC).map_or_else(|| BUILT_IN.clone(), Samples::from)
    }
}

fn perform() -> Samples {
    let step = (SECONDS_A_STEP * SAMPLE_RATE as f32) as usize;
    let length = step * TUNE.split_whitespace().count();
    let mut piece = vec![0.0; length];
    for part in &PARTS {
        let mut rendered = HashMap::new();
        for (index, note) in part.notes.split_whitespace().enumerate() {
            let Some(pitch) = pitch_of(note) else { continue };
            let strike = Strike(part.instrument, 0.0, pitch, part.force, part.ring);
            let samples = rendered.entry(note).or_insert_with(|| render(vec![strike]));
            // Notes on the beat are a little stronger, as a player would make them.
            let accent = if index % 2 == 0 { 1.0 } else { 0.8 };
            for (offset, sample) in samples.iter().enumerate() {
                // The last notes ring on into the start of the next round.
                piece[(index * step + offset) % length] += accent * sample;
            }
        }
    }
    piece.into()
}

/// In hertz; `None` for a rest.
fn pitch_of(note: &str) -> Option<f32> {
    let semitones = match note.chars().next()? {
        '1' => 0.0,
        '2' => 2.0,
        '3' => 4.0,
        '5' => 7.0,
        '6' => 9.0,
        _ => return None,
    };
    let octaves = note.matches('\'').count() as f32 - note.matches(',').count() as f32;
    Some(MIDDLE_C * (octaves + semitones / 12.0).exp2())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_has_sixteen_whole_bars_of_known_notes() {
        for part in PARTS {
            assert!(
                part.notes.lines().skip(1).all(|line| line.split_whitespace().count() == 32),
                "{}",
                part.notes
            );
            assert!(part.notes.split_whitespace().all(|note| note == "." || pitch_of(note).is_some()));
        }
    }
}
