//! The system's audio output, which miniaudio finds at run time.

use std::sync::mpsc::{self, Sender};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::{RATE, Samples};

const MAX_VOICES: usize = 8;

/// An open device. Dropping it closes the device and ends its thread.
pub struct Output {
    voices: Sender<Voice>,
    _device: Device<f32>,
}

impl Output {
    pub fn open() -> Option<Self> {
        #[cfg(target_os = "linux")]
        hush_alsa();
        // The null backend would spin for nobody, and JACK complains on stderr when it has no server.
        let unwanted = [Backend::Null, Backend::Custom, Backend::Jack];
        Backend::all_supported_on_this_platform().filter(|found| !unwanted.contains(found)).find_map(Self::on)
    }

    fn on(backend: Backend) -> Option<Self> {
        let context = ContextBuilder::new().preferred_backends([backend]).build().ok()?;
        let (voices, arrivals) = mpsc::channel();
        let mut mixer = Mixer::default();
        let mut device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(1)
            .sample_rate(SampleRate::try_from(RATE).ok()?)
            .with_callback(move |_, out| {
                arrivals.try_iter().for_each(|voice| mixer.add(voice));
                mixer.fill(out);
            })
            .ok()?;
        device.device_start().ok()?;
        Some(Self { voices, _device: device })
    }

    pub fn play(&self, samples: Samples, gain: f32) {
        let _ = self.voices.send(Voice::new(samples, gain));
    }
}

pub struct Voice {
    samples: Samples,
    played: usize,
    gain: f32,
}

impl Voice {
    pub fn new(samples: Samples, gain: f32) -> Self {
        Self { samples, played: 0, gain }
    }
}

#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
}

impl Mixer {
    pub fn add(&mut self, voice: Voice) {
        // Two copies in step would be one sound at twice the loudness.
        let is_twin = |other: &Voice| other.played == 0 && Samples::ptr_eq(&other.samples, &voice.samples);
        if self.voices.len() < MAX_VOICES && !self.voices.iter().any(is_twin) {
            self.voices.push(voice);
        }
    }

    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        self.voices.retain_mut(|voice| {
            for (sum, sample) in out.iter_mut().zip(&voice.samples[voice.played..]) {
                *sum += sample * voice.gain;
            }
            voice.played += out.len();
            voice.played < voice.samples.len()
        });
        // Rounds off the peaks of a pile-up, which would otherwise crackle.
        out.iter_mut().for_each(|sum| *sum = sum.tanh());
    }
}

/// ALSA prints a page of errors for each card that is not there, unless it is given a handler.
#[cfg(target_os = "linux")]
fn hush_alsa() {
    use std::ffi::c_int;
    use std::sync::OnceLock;

    use libloading::Library;

    extern "C" fn ignore() {}
    // Kept loaded, since unloading it would forget the handler.
    static ALSA: OnceLock<Option<Library>> = OnceLock::new();
    // SAFETY: the function takes one function pointer, and under Linux's C calling conventions
    // the caller removes the arguments, so a handler may ignore them.
    ALSA.get_or_init(|| unsafe {
        let alsa = Library::new("libasound.so.2").ok()?;
        alsa.get::<unsafe extern "C" fn(extern "C" fn()) -> c_int>(b"snd_lib_error_set_handler").ok()?(
            ignore,
        );
        Some(alsa)
    });
}
