//! Sound output on Windows and macOS, through `cpal`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::mixer::SharedMixer;
use crate::theme::SAMPLE_RATE;

/// Plays a mixer until this is dropped.
pub struct Output {
    _stream: cpal::Stream,
    failed: Arc<AtomicBool>,
}

impl Output {
    /// `None` if there is no device.
    pub fn open(mixer: SharedMixer) -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
        let channels = usize::from(config.channels.max(1));
        let step = f64::from(SAMPLE_RATE) / f64::from(config.sample_rate);
        // The device has its own rate, so each of its frames lies between two of our samples.
        let (mut around, mut place) = ([0.0_f32; 2], 0.0);
        let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
            let mut mixer = mixer.lock();
            for frame in out.chunks_mut(channels) {
                while place >= 1.0 {
                    around[0] = around[1];
                    mixer.fill(&mut around[1..]);
                    place -= 1.0;
                }
                frame.fill(around[0] + (around[1] - around[0]) * place as f32);
                place += step;
            }
        };
        let failed = Arc::new(AtomicBool::new(false));
        let failure = failed.clone();
        let note_failure = move |_| failure.store(true, Ordering::Relaxed);
        let stream = device.build_output_stream(config, fill, note_failure, None).ok()?;
        stream.play().ok()?;
        Some(Self { _stream: stream, failed })
    }

    pub fn has_failed(&self) -> bool {
        self.failed.load(Ordering::Relaxed)
    }
}
