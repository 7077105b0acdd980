//! Sound effects and music. All the work is done on a thread of its own, which holds the device only
//! while there is something to hear.
#![cfg_attr(not(feature = "sound"), allow(dead_code, reason = "nothing takes from the mixer"))]

#[cfg(all(feature = "sound", target_os = "linux"))]
#[path = "alsa.rs"]
mod device;
#[cfg(all(feature = "sound", any(windows, target_os = "macos")))]
#[path = "system.rs"]
mod device;
#[cfg(not(all(feature = "sound", any(windows, target_os = "macos", target_os = "linux"))))]
#[path = "silent.rs"]
mod device;
mod mixer;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use self::device::Output;
use self::mixer::SharedMixer;
use crate::app::Cue;
use crate::theme::{MAX_SOUND_SECONDS, Samples, Theme};

/// With no music, the device is closed after this long with no new sound. Every sound is shorter.
const IDLE: Duration = Duration::from_secs(MAX_SOUND_SECONDS as u64 + 1);
/// While there is music, the device is looked at this often.
const MUSIC_CHECK: Duration = Duration::from_secs(3);

struct Request {
    /// `None` is the theme's music.
    cue: Option<Cue>,
    theme: Arc<Theme>,
    volume: f32,
}

#[derive(Default)]
pub struct Speaker {
    /// Made by the first audible sound.
    requests: Option<Sender<Request>>,
}

/// Each method returns at once. A volume runs from 0, which is silent, to 1.
impl Speaker {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn play(&mut self, cue: Cue, theme: &Arc<Theme>, volume: f32) {
        if volume > 0.0 {
            self.send(Request { cue: Some(cue), theme: theme.clone(), volume });
        }
    }

    pub fn set_music(&mut self, theme: &Arc<Theme>, volume: f32) {
        if volume > 0.0 || self.requests.is_some() {
            self.send(Request { cue: None, theme: theme.clone(), volume });
        }
    }

    fn send(&mut self, request: Request) {
        // This fails only if the thread could not be started.
        let _ = self.requests.get_or_insert_with(start).send(request);
    }
}

fn start() -> Sender<Request> {
    let (sender, requests) = mpsc::channel();
    let serve = move || serve(&requests, Output::open, Output::has_failed);
    let _ = thread::Builder::new().name("sound".into()).spawn(serve);
    sender
}

/// A device that is missing or has failed is opened again for the next sound, and now and then for music.
fn serve<D>(
    requests: &Receiver<Request>,
    open: impl Fn(SharedMixer) -> Option<D>,
    has_failed: fn(&D) -> bool,
) {
    let (mixer, mut kept, mut device) = (SharedMixer::default(), Kept::default(), None);
    loop {
        let has_music = mixer.lock().has_music();
        let next = if has_music {
            requests.recv_timeout(MUSIC_CHECK)
        } else if device.is_some() {
            requests.recv_timeout(IDLE)
        } else {
            requests.recv().map_err(RecvTimeoutError::from)
        };
        let request = match next {
            Ok(request) => Some(request),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if request.is_none() && !has_music {
            device = None;
            continue;
        }
        device.take_if(|device| has_failed(device));
        if device.is_none() {
            // Sounds that were never heard would all come at once.
            mixer.lock().drop_effects();
            device = open(mixer.clone());
        }
        if let Some(request) = request {
            kept.play(request, &mixer);
        }
    }
}

/// The sounds of the latest theme that have been played.
#[derive(Default)]
struct Kept {
    theme: Option<Arc<Theme>>,
    sounds: HashMap<Option<Cue>, Samples>,
}

impl Kept {
    fn play(&mut self, Request { cue, theme, volume }: Request, mixer: &SharedMixer) {
        // Squared, so that a slider's steps sound even.
        let gain = volume.min(1.0).powi(2);
        let is_music = cue.is_none();
        let samples = (gain > 0.0).then(|| self.samples(cue, theme));
        match samples {
            Some(effect) if !is_music => mixer.lock().add(effect, gain),
            music if is_music => mixer.lock().set_music(music, gain),
            _ => {}
        }
    }

    fn samples(&mut self, cue: Option<Cue>, theme: Arc<Theme>) -> Samples {
        if !self.theme.take().is_some_and(|last| Arc::ptr_eq(&last, &theme)) {
            self.sounds.clear();
        }
        let theme = self.theme.insert(theme);
        let make = |cue: &Option<Cue>| cue.as_ref().map_or_else(|| theme.music(), |cue| cue.samples(theme));
        self.sounds.entry(cue).or_insert_with_key(make).clone()
    }
}
