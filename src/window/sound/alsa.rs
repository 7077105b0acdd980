//! Sound output on Linux. ALSA's default device leads to PipeWire or PulseAudio where there is one.
//!
//! The audio crates link to ALSA, which takes a `-dev` package to build and the library to start at
//! all. Loading these few functions at run time needs neither.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;

use libloading::Library;

use super::mixer::SharedMixer;
use crate::theme::SAMPLE_RATE;

const PLAYBACK: c_int = 0;
const NATIVE_FLOATS: c_int = if cfg!(target_endian = "little") { 14 } else { 15 };
const INTERLEAVED_WRITES: c_int = 3;
const LATENCY_MICROS: c_uint = 60_000;
/// Samples in one write: 10 ms.
const BLOCK: usize = SAMPLE_RATE as usize / 100;

type Pcm = *mut c_void;

struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const f32, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    /// Never unloaded, which keeps the functions above valid.
    _library: Library,
}

impl Alsa {
    fn load() -> Option<Self> {
        extern "C" fn ignore() {}
        // SAFETY: each type is that of the function in ALSA's headers. Under Linux's C calling
        // conventions the caller removes the arguments, so the error handler may ignore them.
        unsafe {
            let library = Library::new("libasound.so.2").ok()?;
            // Without a handler, ALSA prints a page of errors for each card that is not there.
            library
                .get::<unsafe extern "C" fn(extern "C" fn()) -> c_int>(b"snd_lib_error_set_handler")
                .ok()?(ignore);
            Some(Self {
                open: *library.get(b"snd_pcm_open").ok()?,
                set_params: *library.get(b"snd_pcm_set_params").ok()?,
                write: *library.get(b"snd_pcm_writei").ok()?,
                recover: *library.get(b"snd_pcm_recover").ok()?,
                close: *library.get(b"snd_pcm_close").ok()?,
                _library: library,
            })
        }
    }
}

/// An open device, which is closed when this is dropped.
struct Device(&'static Alsa, Pcm);

impl Device {
    fn open() -> Option<Self> {
        static ALSA: OnceLock<Option<Alsa>> = OnceLock::new();
        let (alsa, mut pcm) = (ALSA.get_or_init(Alsa::load).as_ref()?, null_mut());
        // SAFETY: `pcm` is used only once `open` has filled it in.
        unsafe {
            let device =
                ((alsa.open)(&mut pcm, c"default".as_ptr(), PLAYBACK, 0) == 0).then(|| Self(alsa, pcm))?;
            let (channels, may_resample) = (1, 1);
            let set = (alsa.set_params)(
                pcm,
                NATIVE_FLOATS,
                INTERLEAVED_WRITES,
                channels,
                SAMPLE_RATE,
                may_resample,
                LATENCY_MICROS,
            );
            (set == 0).then_some(device)
        }
    }

    /// Waits until the device has room. Returns false if it has gone.
    fn write(&self, samples: &[f32]) -> bool {
        let Self(alsa, pcm) = *self;
        // SAFETY: the device is open, and takes one float for each frame.
        unsafe {
            let written = (alsa.write)(pcm, samples.as_ptr(), samples.len() as c_ulong);
            written >= 0 || (alsa.recover)(pcm, written as c_int, 1) == 0
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.0.close)(self.1) };
    }
}

/// Plays a mixer on a thread of its own, until this is dropped.
pub struct Output {
    stop: Arc<AtomicBool>,
    playing: thread::JoinHandle<()>,
}

impl Output {
    /// `None` if there is no device.
    pub fn open(mixer: SharedMixer) -> Option<Self> {
        let (stop, (report, opened)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let stopped = stop.clone();
        let play = move || {
            let Some(device) = Device::open() else { return };
            let _ = report.send(());
            let mut block = [0.0; BLOCK];
            loop {
                mixer.lock().fill(&mut block);
                if stopped.load(Ordering::Relaxed) || !device.write(&block) {
                    return;
                }
            }
        };
        let playing = thread::Builder::new().name("speaker".into()).spawn(play).ok()?;
        opened.recv().ok().map(|()| Self { stop, playing })
    }

    pub fn has_failed(&self) -> bool {
        self.playing.is_finished()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
