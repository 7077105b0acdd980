//! Work that the thread for requests must not wait for.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::{Semaphore, oneshot};

use super::limits::{Address, Tally};
use super::locking::locked;
use crate::wire::Rejection;

/// How many heavy chores may run at once, and how many may run or wait: of one address, and in all.
const RUNNING: usize = 2;
const ACCEPTED: (usize, usize) = (100, 400);
/// As large as a main thread's, so that a deeply nested script meets Lua's own limit first.
pub const SCRIPT_STACK_BYTES: usize = 8 << 20;

/// For what takes a moment, such as a query.
pub async fn quick<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Rejection> + Send + 'static,
) -> Result<T, Rejection> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Rejection::Unavailable)?
}

pub struct Chores {
    running: Arc<Semaphore>,
    accepted: Arc<Tally>,
    /// An address has one chore running at most, so that it cannot keep all the others waiting.
    lines: Mutex<HashMap<Address, Weak<Semaphore>>>,
}

impl Chores {
    pub fn new() -> Self {
        let (running, accepted) = (Arc::new(Semaphore::new(RUNNING)), Tally::new(ACCEPTED.0, ACCEPTED.1));
        Self { running, accepted, lines: Mutex::default() }
    }

    fn line_of(&self, address: Address) -> Arc<Semaphore> {
        let mut lines = locked(&self.lines);
        lines.retain(|_, line| line.strong_count() > 0);
        let line = lines.get(&address).and_then(Weak::upgrade).unwrap_or_else(|| Arc::new(Semaphore::new(1)));
        lines.insert(address, Arc::downgrade(&line));
        line
    }

    /// For what may take seconds, such as reading an upload. It waits its turn, and then runs on a thread that
    /// steps aside for the rooms. So it should hold no lock that others need.
    pub async fn heavy<T: Send + 'static>(
        &self,
        from: Address,
        work: impl FnOnce() -> Result<T, Rejection> + Send + 'static,
    ) -> Result<T, Rejection> {
        let _accepted = self.accepted.take(from).map_err(|_| Rejection::TooFast)?;
        let own_turn = self.line_of(from).acquire_owned().await;
        let turn = Arc::clone(&self.running).acquire_owned().await;
        let (sender, done) = oneshot::channel();
        let thread = std::thread::Builder::new().stack_size(SCRIPT_STACK_BYTES).spawn(move || {
            crate::host::ThisThread::new().step_aside();
            sender.send(crate::script::quietly(work)).ok();
            drop((own_turn, turn));
        });
        thread.map_err(|_| Rejection::ServerFull)?;
        done.await.map_err(|_| Rejection::Unavailable)?
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn the_endless_chores_of_one_address_do_not_keep_another_waiting() {
        let [greedy, other] = [1, 2].map(|last| Address::from(IpAddr::from([192, 0, 2, last])));
        let (chores, gate) = (Chores::new(), Arc::new(Mutex::new(())));
        let shut = locked(&gate);
        let endless = |gate: Arc<Mutex<()>>| chores.heavy(greedy, move || Ok(gate.lock().is_ok())).boxed();
        let mut waiting = [(); 3].map(|()| endless(Arc::clone(&gate)));
        assert!(waiting.iter_mut().all(|chore| chore.now_or_never().is_none()));

        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let patience = std::time::Duration::from_secs(60);
        let done =
            runtime.block_on(async { tokio::time::timeout(patience, chores.heavy(other, || Ok(7))).await });
        assert_eq!(done, Ok(Ok(7)));
        drop(shut);
    }
}
