//! The built-in effects. Each is a few strikes on a modelled bar, bell or board, and the tuned
//! ones keep to one pentatonic scale, so that any two sound well together.

use std::f32::consts::TAU;

use super::{SAMPLE_RATE as RATE, Sound};

/// Something that rings when struck.
pub(super) struct Instrument {
    /// Each mode's frequency, loudness and rate of decay, against the lowest mode's.
    modes: &'static [(f32, f32, f32)],
    /// Seconds to full loudness: longer for a softer mallet.
    attack: f32,
}

const MARIMBA: Instrument =
    Instrument { modes: &[(1.0, 1.0, 1.0), (3.98, 0.22, 3.5), (9.2, 0.04, 8.0)], attack: 0.003 };
pub(super) const BELL: Instrument = Instrument {
    modes: &[(1.0, 1.0, 1.0), (2.0, 0.25, 1.5), (2.76, 0.14, 2.4), (5.4, 0.04, 4.5)],
    attack: 0.002,
};
pub(super) const ZITHER: Instrument = Instrument {
    modes: &[(1.0, 1.0, 1.0), (2.0, 0.4, 1.6), (3.0, 0.18, 2.4), (4.0, 0.07, 3.6)],
    attack: 0.008,
};
const WOOD: Instrument = Instrument {
    modes: &[(1.0, 1.0, 1.0), (1.59, 0.7, 1.3), (2.43, 0.55, 1.7), (3.91, 0.4, 2.2), (5.87, 0.25, 3.0)],
    attack: 0.0006,
};

/// Hertz.
const C4: f32 = 261.63;
const D4: f32 = 293.66;
const E4: f32 = 329.63;
const G4: f32 = 392.0;
const A4: f32 = 440.0;

/// What is struck, when, at what pitch, how hard, and for how many seconds it rings.
pub(super) struct Strike(pub &'static Instrument, pub f32, pub f32, pub f32, pub f32);

/// Notes that are struck alike, `gap` seconds apart.
fn run(instrument: &'static Instrument, pitches: &[f32], gap: f32, force: f32, ring: f32) -> Vec<Strike> {
    let strike = |(index, &pitch): (usize, &f32)| Strike(instrument, index as f32 * gap, pitch, force, ring);
    pitches.iter().enumerate().map(strike).collect()
}

fn strikes(sound: Sound) -> Vec<Strike> {
    let (c5, d5, e5, g5, a5, c6) = (2.0 * C4, 2.0 * D4, 2.0 * E4, 2.0 * G4, 2.0 * A4, 4.0 * C4);
    match sound {
        Sound::Select => vec![Strike(&MARIMBA, 0.0, e5, 0.26, 0.2)],
        Sound::Match => vec![
            Strike(&MARIMBA, 0.0, g5, 0.26, 0.28),
            Strike(&MARIMBA, 0.07, c6, 0.24, 0.34),
            Strike(&BELL, 0.07, 2.0 * g5, 0.07, 0.5),
        ],
        Sound::Refuse => run(&MARIMBA, &[C4, A4 / 2.0], 0.085, 0.3, 0.2),
        Sound::Shuffle => run(&WOOD, &[c5, g5, d5, a5, e5, c6, g5, 2.0 * d5], 0.045, 0.1, 0.09),
        Sound::Hint => run(&BELL, &[a5, 2.0 * e5], 0.1, 0.15, 0.65),
        Sound::Undo => run(&MARIMBA, &[d5, G4], 0.065, 0.24, 0.22),
        // The stone's snap, then the board under it.
        Sound::Place => vec![Strike(&WOOD, 0.0, 1150.0, 0.17, 0.05), Strike(&WOOD, 0.001, 290.0, 0.12, 0.12)],
        Sound::Win => {
            let chord = [c6, 2.0 * e5, 2.0 * g5].map(|pitch| Strike(&BELL, 0.42, pitch, 0.1, 1.2));
            run(&MARIMBA, &[c5, e5, g5, a5], 0.1, 0.26, 0.45).into_iter().chain(chord).collect()
        }
        Sound::Lose => run(&MARIMBA, &[A4, G4, E4, A4 / 2.0], 0.17, 0.26, 0.7),
        Sound::Click => vec![Strike(&WOOD, 0.0, g5, 0.08, 0.04)],
        Sound::Tick => vec![Strike(&WOOD, 0.0, 2.0 * e5, 0.06, 0.05)],
        Sound::Slide => run(&WOOD, &[G4, c5], 0.035, 0.07, 0.07),
        Sound::Star => vec![Strike(&BELL, 0.0, c6, 0.18, 0.6), Strike(&MARIMBA, 0.0, c5, 0.14, 0.25)],
        Sound::Coin => run(&BELL, &[2.0 * e5, 2.0 * a5], 0.06, 0.12, 0.35),
        Sound::Crack => run(&WOOD, &[2900.0, 2150.0, 3400.0, 2600.0], 0.022, 0.08, 0.06),
        // A deep thud, and the rattle of what it throws up.
        Sound::Explode => {
            let thud = [55.0, 73.0, 97.0].map(|pitch| Strike(&WOOD, 0.0, pitch, 0.08, 0.7));
            let rattle = [410.0, 170.0, 730.0, 260.0, 530.0, 130.0, 340.0];
            run(&WOOD, &rattle, 0.019, 0.05, 0.14).into_iter().chain(thud).collect()
        }
    }
}

pub fn synthesise(sound: Sound) -> Vec<f32> {
    render(strikes(sound))
}

pub(super) fn render(strikes: Vec<Strike>) -> Vec<f32> {
    let count = |seconds: f32| (seconds * RATE as f32) as usize;
    let mut samples = Vec::new();
    for Strike(instrument, at, pitch, force, ring) in strikes {
        let (start, length) = (count(at), count(ring));
        samples.resize(samples.len().max(start + length), 0.0);
        for (index, sample) in samples[start..start + length].iter_mut().enumerate() {
            let seconds = index as f32 / RATE as f32;
            let age = seconds / ring;
            let mode = |&(ratio, loudness, decay): &(f32, f32, f32)| {
                loudness * (TAU * pitch * ratio * seconds).sin() * (-5.0 * decay * age).exp()
            };
            // It starts from nothing and ends in nothing, or the speaker would click.
            let envelope = (seconds / instrument.attack).min(1.0) * (1.0 - age * age);
            *sample += force * envelope * instrument.modes.iter().map(mode).sum::<f32>();
        }
    }
    samples
}
