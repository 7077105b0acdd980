//! Decoding a WAV, Ogg Vorbis or MP3 file into one channel at our rate.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::riff;

/// Samples a second, in one channel.
pub const SAMPLE_RATE: u32 = 48_000;
/// The longest that a sound effect may be.
pub const MAX_SOUND_SECONDS: u32 = 4;
/// The longest that a theme's music may be. It is held decoded, in about 11 MiB a minute.
pub const MAX_MUSIC_SECONDS: u32 = 300;
/// No real recording has more samples a second. It bounds the memory that a length in seconds allows.
const MAX_FILE_RATE: u32 = 384_000;
const DAMAGED: &str = "the sound is damaged, or is not uncompressed WAV, Ogg Vorbis or MP3";

/// One channel of sound at [`SAMPLE_RATE`].
pub type Samples = Arc<[f32]>;

/// Mixes the channels into one. A sound longer than `max_seconds` is refused, without decoding the rest.
pub fn decode_sound(bytes: &[u8], max_seconds: u32) -> Result<Vec<f32>, String> {
    // A WAV file that was written to a pipe has lengths that the decoder would refuse.
    let wav = riff::plain_wav(bytes);
    let bytes = wav.as_deref().unwrap_or(bytes);
    // The decoders assert on some absurd headers.
    let decoded = catch_unwind(AssertUnwindSafe(|| decode_at_own_rate(bytes, max_seconds)));
    match decoded.unwrap_or(Err(Failure::Damaged)) {
        Ok((samples, rate)) => Ok(resample(samples, rate)),
        Err(Failure::Damaged) => Err(DAMAGED.into()),
        Err(Failure::TooLong) => Err(format!("the sound is over the limit of {max_seconds} seconds")),
    }
}

enum Failure {
    Damaged,
    TooLong,
}

impl From<Error> for Failure {
    fn from(_: Error) -> Self {
        Self::Damaged
    }
}

/// The mixed samples, and how many of them make a second.
fn decode_at_own_rate(bytes: &[u8], max_seconds: u32) -> Result<(Vec<f32>, u32), Failure> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let mut file = probe.probe(&Default::default(), stream, Default::default(), Default::default())?;
    let track = file.default_track(TrackType::Audio).ok_or(Failure::Damaged)?;
    let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(Failure::Damaged)?;
    let rate = codec.sample_rate.filter(|rate| (1..=MAX_FILE_RATE).contains(rate)).ok_or(Failure::Damaged)?;
    let mut decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default())?;
    let track_id = track.id;

    let (mut mixed, mut interleaved) = (Vec::new(), Vec::<f32>::new());
    while let Some(packet) = file.next_packet()? {
        if packet.track_id != track_id {
            continue;
        }
        let decoded = match decoder.decode(&packet) {
            Ok(decoded) => decoded,
            // An MP3 that was cut from a longer one begins with a frame that lacks its predecessor.
            Err(Error::DecodeError(_)) => continue,
            Err(error) => return Err(error.into()),
        };
        decoded.copy_to_vec_interleaved(&mut interleaved);
        for frame in interleaved.chunks(decoded.num_planes().max(1)) {
            mixed.push((frame.iter().sum::<f32>() / frame.len() as f32).clamp(-1.0, 1.0));
        }
        if mixed.len() as u64 > u64::from(rate) * u64::from(max_seconds) {
            return Err(Failure::TooLong);
        }
    }
    if mixed.iter().any(|sample| sample.is_nan()) {
        return Err(Failure::Damaged);
    }
    Ok((mixed, rate))
}

fn resample(samples: Vec<f32>, rate: u32) -> Vec<f32> {
    if rate == SAMPLE_RATE {
        return samples;
    }
    let step = f64::from(rate) / f64::from(SAMPLE_RATE);
    let at = |index: usize| samples.get(index).copied().unwrap_or_default();
    let between = |place: f64| {
        let (before, share) = (place as usize, place.fract() as f32);
        at(before) * (1.0 - share) + at(before + 1) * share
    };
    (0..(samples.len() as f64 / step).round() as u32).map(|index| between(f64::from(index) * step)).collect()
}

/// A steady half of full scale, in 16-bit stereo at 8,000 samples a second.
#[cfg(test)]
pub fn steady_wav(frames: u32) -> Vec<u8> {
    let data = 16384_i16.to_le_bytes().repeat(2 * frames as usize);
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x02\0\x40\x1f\0\0\0\x7d\0\0\x04\0\x10\0data";
    let length = data.len() as u32;
    [&b"RIFF"[..], &(length + 36).to_le_bytes(), format, &length.to_le_bytes(), &data].concat()
}
