//! A theme's WAV file, as one channel at our rate.

use hound::{SampleFormat, WavReader};

/// Samples a second, in one channel.
pub const SAMPLE_RATE: u32 = 48_000;
pub const MAX_SOUND_SECONDS: u32 = 4;

pub(super) fn decode(bytes: &[u8]) -> Result<Vec<f32>, String> {
    if !bytes.starts_with(b"RIFF") || bytes.get(8..12) != Some(b"WAVE") {
        return Err("this is not a WAV sound".into());
    }
    let damaged = "the sound is damaged or compressed; save it as a PCM WAV";
    let reader = WavReader::new(bytes).ok().filter(|reader| reader.spec().sample_rate > 0).ok_or(damaged)?;
    let format = reader.spec();
    if reader.duration() > format.sample_rate.saturating_mul(MAX_SOUND_SECONDS) {
        return Err(format!("the sound is over the limit of {MAX_SOUND_SECONDS} seconds"));
    }
    let samples: Result<Vec<f32>, _> = match format.sample_format {
        SampleFormat::Float => reader.into_samples().collect(),
        SampleFormat::Int => {
            let full = (f32::from(format.bits_per_sample) - 1.0).exp2();
            reader.into_samples::<i32>().map(|sample| sample.map(|sample| sample as f32 / full)).collect()
        }
    };
    let samples =
        samples.ok().filter(|samples| samples.iter().all(|sample| sample.is_finite())).ok_or(damaged)?;
    let mix = |frame: &[f32]| (frame.iter().sum::<f32>() / frame.len() as f32).clamp(-1.0, 1.0);
    let mono: Vec<_> = samples.chunks(format.channels.into()).map(mix).collect();
    Ok(resample(&mono, f64::from(format.sample_rate) / f64::from(SAMPLE_RATE)))
}

fn resample(samples: &[f32], step: f64) -> Vec<f32> {
    let at = |index: usize| samples.get(index).copied().unwrap_or_default();
    let between = |place: f64| {
        let (before, share) = (place as usize, place.fract() as f32);
        at(before) * (1.0 - share) + at(before + 1) * share
    };
    (0..(samples.len() as f64 / step).round() as u32).map(|index| between(f64::from(index) * step)).collect()
}

/// A steady half of full scale, in stereo at 8,000 samples a second.
#[cfg(test)]
pub fn steady_wav(frames: u32) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Int;
    let format = hound::WavSpec { channels: 2, sample_rate: 8000, bits_per_sample: 16, sample_format };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, format).unwrap();
    (0..2 * frames).for_each(|_| writer.write_sample(16384_i16).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}
