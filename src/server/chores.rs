//! Work that the thread for requests must not wait for.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{Semaphore, oneshot};

use crate::wire::Rejection;

/// How many heavy chores may run at once, and how many may run or wait.
const RUNNING: usize = 2;
const ACCEPTED: usize = 200;
/// As large as a main thread's, so that a deeply nested script meets Lua's own limit first.
pub const SCRIPT_STACK_BYTES: usize = 8 << 20;

/// A panic ends one room or one request, and the rest go on.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For what takes a moment, such as a query.
pub async fn quick<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Rejection> + Send + 'static,
) -> Result<T, Rejection> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Rejection::Unavailable)?
}

pub struct Chores {
    running: Arc<Semaphore>,
    accepted: Semaphore,
}

impl Chores {
    pub fn new() -> Self {
        Self { running: Arc::new(Semaphore::new(RUNNING)), accepted: Semaphore::new(ACCEPTED) }
    }

    /// For what may take seconds, such as reading an upload. It waits its turn, and then runs on a thread that
    /// steps aside for the rooms. So it should hold no lock that others need.
    pub async fn heavy<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Rejection> + Send + 'static,
    ) -> Result<T, Rejection> {
        let _accepted = self.accepted.try_acquire().map_err(|_| Rejection::ServerFull)?;
        let turn = Arc::clone(&self.running).acquire_owned().await.map_err(|_| Rejection::Unavailable)?;
        let (sender, done) = oneshot::channel();
        let thread = std::thread::Builder::new().stack_size(SCRIPT_STACK_BYTES).spawn(move || {
            crate::host::ThisThread::new().step_aside();
            sender.send(crate::script::quietly(work)).ok();
            drop(turn);
        });
        thread.map_err(|_| Rejection::ServerFull)?;
        done.await.map_err(|_| Rejection::Unavailable)?
    }
}
