//! One sound to be played: the game's own or a script's, at some pitch.

use std::hash::{Hash, Hasher};

use crate::model::{Media, ScriptSound};
use crate::theme::{MAX_SOUND_SECONDS, SAMPLE_RATE, Samples, Sound, Theme, media};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cue {
    source: Source,
    /// In semitones above the sound's own.
    pub pitch: i8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Source {
    BuiltIn(Sound),
    /// A sound that only some theme has. With any other theme it is silent.
    OfTheme(String),
    File(Media),
}

/// A file is hashed by its path alone, since its bytes may be many.
impl Hash for Source {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::BuiltIn(sound) => sound.hash(hasher),
            Self::OfTheme(name) => name.hash(hasher),
            Self::File(media) => media.path.hash(hasher),
        }
    }
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self::pitched(sound, 0)
    }
}

impl Cue {
    pub fn pitched(sound: Sound, pitch: i8) -> Self {
        Self { source: Source::BuiltIn(sound), pitch }
    }

    pub fn of_script(sound: &ScriptSound, pitch: i8) -> Self {
        let source = match sound {
            ScriptSound::Named(name) => {
                Sound::named(name).map_or(Source::OfTheme(name.clone()), Source::BuiltIn)
            }
            ScriptSound::File(media) => Source::File(media.clone()),
        };
        Self { source, pitch }
    }

    /// Whether it is that one of the game's own sounds, at any pitch.
    pub fn is(&self, sound: Sound) -> bool {
        self.source == Source::BuiltIn(sound)
    }

    /// With the pitch applied. A sound that cannot be found or decoded has no samples.
    pub fn samples(&self, theme: &Theme) -> Samples {
        let samples = match &self.source {
            Source::BuiltIn(sound) => sound.samples(theme),
            Source::OfTheme(name) => theme.sound(name).unwrap_or_default().into(),
            Source::File(file) => media::sound(file).unwrap_or_default(),
        };
        if self.pitch == 0 { samples } else { transposed(&samples, self.pitch) }
    }
}

/// Plays the samples faster or slower, as a tape would.
fn transposed(samples: &[f32], semitones: i8) -> Samples {
    let speed = 2_f64.powf(f64::from(semitones) / 12.0);
    let longest = MAX_SOUND_SECONDS as usize * SAMPLE_RATE as usize;
    let length = ((samples.len().saturating_sub(1) as f64 / speed) as usize).min(longest);
    let sample_at = |index: usize| {
        let place = index as f64 * speed;
        let (before, after) = (samples[place as usize], samples[place as usize + 1]);
        before + (after - before) * place.fract() as f32
    };
    (0..length).map(sample_at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_octave_up_is_the_same_wave_in_half_the_time() {
        let theme = Theme::builtin();
        let plain = Cue::from(Sound::Match).samples(&theme);
        let high = Cue::of_script(&ScriptSound::Named("match".into()), 12).samples(&theme);
        assert_eq!((high.len(), high[100]), ((plain.len() - 1) / 2, plain[200]));
    }

    #[test]
    fn an_unknown_name_and_a_damaged_file_are_silent() {
        for sound in [ScriptSound::Named("moo".into()), ScriptSound::File(Media::new("moo.wav", *b"RIFF"))] {
            assert!(Cue::of_script(&sound, -24).samples(&Theme::builtin()).is_empty());
        }
    }
}
