//! Notices when files are saved.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use crate::host::Job;
use crate::host::Jobs;
use crate::library::catalog::fingerprint;

const LOOK_EVERY: Duration = Duration::from_millis(150);

/// Finishes once any of `paths` has changed and then stayed the same for a moment, since editors
/// save in several steps. With no paths there is nothing to wait for.
pub fn until_edited(jobs: &Jobs, paths: Vec<PathBuf>) -> Option<Job<()>> {
    let first = Some(fingerprint(&paths)).filter(|_| !paths.is_empty())?;
    Some(jobs.spawn(move |stop| {
        let mut last = first;
        while !stop.load(Ordering::Relaxed) {
            std::thread::sleep(LOOK_EVERY);
            if std::mem::replace(&mut last, fingerprint(&paths)) == last && last != first {
                return;
            }
        }
    }))
}
