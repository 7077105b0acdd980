//! Work that would hold up a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Long work, described as plain data. A browser has no threads that share memory, so it sends the
/// description to a worker and gets the output back.
pub trait Task: Serialize + DeserializeOwned + Send + 'static {
    type Output: Serialize + DeserializeOwned + Send + 'static;

    /// Should return soon after `stop` is set. Its output is then thrown away.
    fn run(self, stop: &AtomicBool) -> Self::Output;
}

/// Starts jobs, and asks for a frame whenever one finishes.
#[derive(Clone)]
pub struct Jobs {
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Jobs {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake) }
    }

    /// Asks for a frame now.
    pub fn wake(&self) {
        (self.wake)();
    }

    /// Starts long work, such as a search or an export.
    pub fn start<T: Task>(&self, task: T) -> Job<T::Output> {
        self.spawn(move |stop| task.run(stop))
    }

    /// Starts work that is short, or that only the desktop does. A browser runs it between two frames.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Job<T> {
        let (sender, result) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let (jobs, flag) = (self.clone(), stop.clone());
        std::thread::spawn(move || {
            if sender.send(work(&flag)).is_ok() {
                jobs.wake();
            }
        });
        Job { result, value: None, stop }
    }
}

/// A value that is being worked out in the background. Dropping it cancels the work.
pub struct Job<T> {
    result: Receiver<T>,
    value: Option<T>,
    stop: Arc<AtomicBool>,
}

impl<T> Job<T> {
    pub fn get(&mut self) -> Option<&T> {
        self.wait(Duration::ZERO)
    }

    /// Most jobs are quick, and a short wait spares the player a flash of "Loading".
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

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
