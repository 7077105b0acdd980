//! Work that would hold up a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::desktop::Waker;

/// A value that a thread is working out. Dropping it asks the thread to stop.
pub struct Task<T> {
    result: Receiver<T>,
    value: Option<T>,
    stop: Arc<AtomicBool>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let (waker, flag) = (waker.clone(), stop.clone());
        std::thread::spawn(move || {
            if sender.send(work(&flag)).is_ok() {
                waker.wake();
            }
        });
        Self { result, value: None, stop }
    }

    pub fn get(&mut self) -> Option<&T> {
        self.wait(Duration::ZERO)
    }

    /// Most tasks are quick, and a short wait spares the player a flash of "Loading".
    pub fn wait(&mut self, patience: Duration) -> Option<&T> {
        if self.value.is_none() {
            self.value = self.result.recv_timeout(patience).ok();
        }
        self.value.as_ref()
    }

    pub fn take(&mut self) -> Option<T> {
        self.get();
        self.value.take()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
