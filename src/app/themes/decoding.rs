//! Decodes pictures in the background, so that large photos do not freeze the window.

use std::sync::Arc;
use std::time::Duration;

use crate::host::{Instant, Job, Jobs};
use crate::model::Media;
use crate::theme::{Theme, media};

/// A job starts no further picture after this long. A browser runs each job between two frames.
const SLICE: Duration = Duration::from_millis(60);
/// Small pictures are done within this, which spares the player a flash of the progress bar.
const PATIENCE: Duration = Duration::from_millis(80);

#[derive(Clone)]
enum Files {
    OfTheme(Arc<Theme>),
    OfScripts(Arc<[Media]>),
}

impl Files {
    /// The share that is decoded, or `None` once all are.
    fn share(&self) -> Option<f32> {
        match self {
            Self::OfTheme(theme) => theme.loading(),
            Self::OfScripts(files) => {
                let done = files.iter().take_while(|file| media::is_decoded(file)).count();
                (done < files.len()).then(|| done as f32 / files.len() as f32)
            }
        }
    }

    fn decode_next(&self) {
        match self {
            Self::OfTheme(theme) => theme.decode_next(),
            Self::OfScripts(files) => {
                if let Some(file) = files.iter().find(|file| !media::is_decoded(file)) {
                    media::verify(file);
                }
            }
        }
    }

    /// The job ends with the share that is then decoded.
    fn start_slice(&self, jobs: &Jobs) -> Job<Option<f32>> {
        let files = self.clone();
        jobs.spawn(move |_| {
            let began = Instant::now();
            loop {
                files.decode_next();
                let share = files.share();
                if share.is_none() || began.elapsed() >= SLICE {
                    return share;
                }
            }
        })
    }
}

pub struct Decoding {
    files: Files,
    slice: Job<Option<f32>>,
    share: f32,
}

impl Decoding {
    /// `None` if there is nothing to wait for.
    pub fn of_theme(theme: Arc<Theme>, jobs: &Jobs) -> Option<Self> {
        Self::start(Files::OfTheme(theme), jobs)
    }

    /// `None` if there is nothing to wait for.
    pub fn of_media(files: Vec<Media>, jobs: &Jobs) -> Option<Self> {
        Self::start(Files::OfScripts(files.into()), jobs)
    }

    fn start(files: Files, jobs: &Jobs) -> Option<Self> {
        let share = files.share()?;
        let mut decoding = Self { slice: files.start_slice(jobs), files, share };
        decoding.slice.wait(PATIENCE);
        decoding.go_on(jobs).then_some(decoding)
    }

    /// Starts the next job if the last has ended. False once everything is decoded.
    pub fn go_on(&mut self, jobs: &Jobs) -> bool {
        match self.slice.take() {
            None => true,
            Some(None) => false,
            Some(Some(share)) => {
                (self.share, self.slice) = (share, self.files.start_slice(jobs));
                true
            }
        }
    }

    pub fn share(&self) -> f32 {
        self.share
    }
}
