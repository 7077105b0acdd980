//! Sound effects. All the work is done on a thread of its own, which holds the device only while
//! there is something to hear.

mod device;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use self::device::Output;
use crate::app::Cue;
use crate::theme::{MAX_SOUND_SECONDS, SAMPLE_RATE as RATE, Samples, Theme};

/// The device is closed after this long with no new sound. Every sound is shorter.
const IDLE: Duration = Duration::from_secs(MAX_SOUND_SECONDS as u64 + 1);
/// Sounds past this many waiting are dropped.
const QUEUE: usize = 8;

struct Request {
    cue: Cue,
    theme: Arc<Theme>,
    volume: f32,
}

#[derive(Default)]
pub struct Speaker {
    /// Made by the first audible sound.
    requests: Option<SyncSender<Request>>,
}

impl Speaker {
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns at once. `volume` runs from 0, which is silent, to 1.
    pub fn play(&mut self, cue: Cue, theme: &Arc<Theme>, volume: f32) {
        if volume > 0.0 {
            let request = Request { cue, theme: theme.clone(), volume: volume.min(1.0) };
            // With no device the thread has ended, and so this fails.
            let _ = self.requests.get_or_insert_with(start).try_send(request);
        }
    }
}

fn start() -> SyncSender<Request> {
    let (sender, requests) = mpsc::sync_channel(QUEUE);
    let _ = thread::Builder::new().name("sound".into()).spawn(move || serve(&requests));
    sender
}

fn serve(requests: &Receiver<Request>) {
    let mut kept = Kept::default();
    while let Ok(first) = requests.recv() {
        let Some(output) = Output::open() else { return };
        let later = std::iter::from_fn(|| requests.recv_timeout(IDLE).ok());
        for Request { cue, theme, volume } in std::iter::once(first).chain(later) {
            // Squared, so that a slider's steps sound even.
            output.play(kept.samples(cue, theme), volume * volume);
        }
    }
}

/// The sounds of the latest theme that have been played.
#[derive(Default)]
struct Kept {
    theme: Option<Arc<Theme>>,
    sounds: HashMap<Cue, Samples>,
}

impl Kept {
    fn samples(&mut self, cue: Cue, theme: Arc<Theme>) -> Samples {
        if !self.theme.take().is_some_and(|last| Arc::ptr_eq(&last, &theme)) {
            self.sounds.clear();
        }
        let theme = self.theme.insert(theme);
        self.sounds.entry(cue).or_insert_with_key(|cue| cue.samples(theme)).clone()
    }
}
