//! A theme's WAV file, as one channel at our rate.

use hound::{SampleFormat, WavReader};

use super::RATE;

pub const MAX_SECONDS: u32 = 4;

/// `None` if the file is damaged, compressed or too long.
pub fn decode(bytes: &[u8]) -> Option<Vec<f32>> {
    let reader = WavReader::new(bytes).ok()?;
    let format = reader.spec();
    if format.sample_rate == 0 || reader.duration() > format.sample_rate.saturating_mul(MAX_SECONDS) {
        return None;
    }
    let samples: Result<Vec<f32>, _> = match format.sample_format {
        SampleFormat::Float => reader.into_samples().collect(),
        SampleFormat::Int => {
            let full = (f32::from(format.bits_per_sample) - 1.0).exp2();
            reader.into_samples::<i32>().map(|sample| sample.map(|sample| sample as f32 / full)).collect()
        }
    };
    let samples = samples.ok().filter(|samples| samples.iter().all(|sample| sample.is_finite()))?;
    let mix = |frame: &[f32]| (frame.iter().sum::<f32>() / frame.len() as f32).clamp(-1.0, 1.0);
    let mono: Vec<_> = samples.chunks(format.channels.into()).map(mix).collect();
    Some(resample(&mono, f64::from(format.sample_rate) / f64::from(RATE)))
}

fn resample(samples: &[f32], step: f64) -> Vec<f32> {
    let at = |index: usize| samples.get(index).copied().unwrap_or_default();
    let between = |place: f64| {
        let (before, share) = (place as usize, place.fract() as f32);
        at(before) * (1.0 - share) + at(before + 1) * share
    };
    (0..(samples.len() as f64 / step).round() as u32).map(|index| between(f64::from(index) * step)).collect()
}
