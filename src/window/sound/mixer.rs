//! Adds the sounds that are playing, and the music, into one channel.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::theme::Samples;

const MAX_VOICES: usize = 8;

/// The sound thread adds to it, and the device takes from it.
#[derive(Clone, Default)]
pub struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    pub fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Voice {
    samples: Samples,
    played: usize,
    gain: f32,
}

#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    /// Played round and round.
    music: Option<Voice>,
}

impl Mixer {
    pub fn add(&mut self, samples: Samples, gain: f32) {
        // Two copies in step would be one sound at twice the loudness.
        let is_twin = |other: &Voice| other.played == 0 && Samples::ptr_eq(&other.samples, &samples);
        if self.voices.len() < MAX_VOICES && !self.voices.iter().any(is_twin) {
            self.voices.push(Voice { samples, played: 0, gain });
        }
    }

    /// The piece that is already playing goes on from where it is, at the new gain.
    pub fn set_music(&mut self, samples: Option<Samples>, gain: f32) {
        let playing = self.music.take();
        self.music = samples.filter(|samples| !samples.is_empty()).map(|samples| {
            let same = playing.filter(|playing| Samples::ptr_eq(&playing.samples, &samples));
            Voice { samples, played: same.map_or(0, |same| same.played), gain }
        });
    }

    pub fn drop_effects(&mut self) {
        self.voices.clear();
    }

    pub fn has_music(&self) -> bool {
        self.music.is_some()
    }

    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        if let Some(music) = &mut self.music {
            for sum in out.iter_mut() {
                *sum = music.samples[music.played] * music.gain;
                music.played = (music.played + 1) % music.samples.len();
            }
        }
        self.voices.retain_mut(|voice| {
            for (sum, sample) in out.iter_mut().zip(&voice.samples[voice.played..]) {
                *sum += sample * voice.gain;
            }
            voice.played += out.len();
            voice.played < voice.samples.len()
        });
        // Rounds off the peaks of a pile-up, which would otherwise crackle.
        for sum in out {
            *sum = sum.tanh();
        }
    }
}
