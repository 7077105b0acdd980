//! Brings frames to a sleeping event loop.
//!
//! If events are already queued as miniquad goes to sleep, it reads them and then waits for one more
//! before it draws, so a click made during a frame would hang until the next input. After any
//! activity we therefore nudge it, ever less often, with an event that by itself draws nothing.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

const FIRST_NUDGE: Duration = Duration::from_millis(4);
const LAST_NUDGE: Duration = Duration::from_secs(2);

enum Request {
    Now,
    At(Option<Instant>),
    #[cfg(target_os = "linux")]
    Nudge,
}

/// Asks for a frame, from any thread.
#[derive(Clone)]
pub struct Waker(Sender<Request>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + 'static, nudge: impl Fn() + Send + 'static) -> Self {
        let (sender, requests) = mpsc::channel();
        std::thread::spawn(move || serve(&requests, wake, nudge));
        Self(sender)
    }

    pub fn wake(&self) {
        self.0.send(Request::Now).ok();
    }

    /// Replaces the alarm. Every frame ends with this.
    pub fn wake_at(&self, at: Option<Instant>) {
        self.0.send(Request::At(at)).ok();
    }

    /// Some input has reached the window.
    #[cfg(target_os = "linux")]
    pub fn notice_input(&self) {
        self.0.send(Request::Nudge).ok();
    }
}

fn serve(requests: &Receiver<Request>, wake: impl Fn(), nudge: impl Fn()) {
    let (mut alarm, mut next_nudge, mut stirred) = (None, None, Instant::now());
    loop {
        let request = match [alarm, next_nudge].into_iter().flatten().min() {
            Some(due) => requests.recv_timeout(Instant::saturating_duration_since(&due, Instant::now())),
            None => requests.recv().map_err(RecvTimeoutError::from),
        };
        let now = Instant::now();
        match request {
            #[cfg(target_os = "linux")]
            Ok(Request::Nudge) => {}
            Ok(Request::At(at)) => alarm = at,
            Ok(Request::Now) => wake(),
            Err(RecvTimeoutError::Timeout) if alarm.take_if(|due| *due <= now).is_some() => wake(),
            Err(RecvTimeoutError::Timeout) => {
                nudge();
                let quiet_for = now - stirred;
                next_nudge = (quiet_for < LAST_NUDGE).then(|| now + FIRST_NUDGE.max(quiet_for * 2));
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
        (stirred, next_nudge) = (now, Some(now + FIRST_NUDGE));
    }
}
