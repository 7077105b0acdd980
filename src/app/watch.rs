//! Notices when files are saved.

use std::path::PathBuf;
use std::time::Duration;

use crate::host::Job;
use crate::host::Jobs;
use crate::library::catalog::fingerprint;

const LOOK_EVERY: Duration = Duration::from_millis(150);

/// Finishes once any of `paths` has changed and then stayed the same for a moment, since editors
/// save in several steps. With no paths there is nothing to wait for.
pub fn until_edited(jobs: &Jobs, paths: Vec<PathBuf>) -> Option<Job<()>> {
    let first = Some(fingerprint(&paths)).filter(|_| !paths.is_empty())?;
    let mut last = first;
    Some(jobs.repeat_until(LOOK_EVERY, move || {
        let earlier = std::mem::replace(&mut last, fingerprint(&paths));
        last == earlier && last != first
    }))
}
