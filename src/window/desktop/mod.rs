//! What the window needs of the desktop that macroquad does not give: above all, to be woken. The
//! event loop sleeps between inputs, which is why a still screen uses no processor time.

#[cfg(not(target_os = "linux"))]
mod polling;
#[cfg(target_os = "linux")]
mod x11;

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Instant;

#[cfg(not(target_os = "linux"))]
pub use polling::Desktop;
#[cfg(target_os = "linux")]
pub use x11::Desktop;

enum Request {
    Now,
    At(Option<Instant>),
}

/// Asks for a frame, from any thread.
#[derive(Clone)]
pub struct Waker(Sender<Request>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (sender, requests) = mpsc::channel();
        std::thread::spawn(move || {
            let mut alarm: Option<Instant> = None;
            loop {
                let request = match alarm {
                    Some(at) => requests.recv_timeout(at.saturating_duration_since(Instant::now())),
                    None => requests.recv().map_err(RecvTimeoutError::from),
                };
                match request {
                    Ok(Request::At(at)) => alarm = at,
                    Ok(Request::Now) | Err(RecvTimeoutError::Timeout) => {
                        // The frame that this brings sets the alarm again.
                        alarm = None;
                        wake();
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self(sender)
    }

    pub fn wake(&self) {
        self.0.send(Request::Now).ok();
    }

    /// Replaces the alarm.
    pub fn wake_at(&self, at: Option<Instant>) {
        self.0.send(Request::At(at)).ok();
    }
}
