//! Reads a manager's commands on a thread of its own, so that END is heard during a search.

use std::io::BufRead;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::wire;

/// An END that follows the line before it within this time is the last line of a prepared script,
/// whose author wants every answer. A later one is a manager's order to stop.
const SCRIPTED_GAP: Duration = Duration::from_millis(30);
const QUEUED_LINES: usize = 1024;

/// The lines before END or the end of the input. `ended` is set when a manager orders a stop.
pub fn listen(input: impl BufRead + Send + 'static, ended: Arc<AtomicBool>) -> Receiver<String> {
    let (sender, commands) = mpsc::sync_channel(QUEUED_LINES);
    std::thread::spawn(move || {
        let mut waiting_since = Instant::now();
        for line in wire::lines(input) {
            if wire::split_word(&line).0 == "END" {
                ended.store(waiting_since.elapsed() > SCRIPTED_GAP, Ordering::Relaxed);
                return;
            }
            if sender.send(line).is_err() {
                return;
            }
            waiting_since = Instant::now();
        }
    });
    commands
}
