//! The music. Making it takes a good part of a second, so a worker does that.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::messages::Request;
use crate::content::Files;
use crate::host::{Job, Jobs, Task};
use crate::model::{Media, MediaFiles};
use crate::theme::{SAMPLE_RATE, Theme};

pub struct Music {
    jobs: Jobs,
    /// The theme whose music the page has or is about to get, and the job that sends it.
    sent: Option<(Arc<Theme>, Job<()>)>,
}

impl Music {
    pub fn new(jobs: Jobs) -> Self {
        Self { jobs, sent: None }
    }

    pub fn set(&mut self, theme: &Arc<Theme>, volume: f32) {
        Request::MusicVolume { volume: volume * volume }.send();
        if volume > 0.0 && !self.sent.as_ref().is_some_and(|(sent, _)| Arc::ptr_eq(sent, theme)) {
            self.sent = Some((theme.clone(), self.jobs.start(SendMusic::of(theme))));
        }
    }
}

/// Holds the files of a theme that has sounds of its own. The samples go from the worker straight to the page.
#[derive(Serialize, Deserialize)]
struct SendMusic(Option<MediaFiles>);

impl SendMusic {
    fn of(theme: &Theme) -> Self {
        let files = theme.files();
        let read = |path: &str| files.read(path).ok().map(|bytes| Media::new(path, bytes));
        let has_sounds = files.paths().any(Media::names_sound);
        Self(has_sounds.then(|| files.paths().filter_map(read).collect()))
    }
}

impl Task for SendMusic {
    type Output = ();

    fn run(self, _: &AtomicBool) {
        let theme = match self.0 {
            Some(sent) => {
                let files = sent.iter().map(|file| (file.path.to_string(), &*file.bytes));
                Theme::load("", &Files::in_memory(String::new(), files)).0
            }
            None => Theme::builtin(),
        };
        Request::Music { rate: SAMPLE_RATE }.send_with(&as_bytes(&theme.music()));
    }
}

/// Samples, as the page takes them.
pub fn as_bytes(samples: &[f32]) -> Vec<u8> {
    samples.iter().flat_map(|sample| sample.to_le_bytes()).collect()
}
