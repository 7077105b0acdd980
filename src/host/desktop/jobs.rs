//! Background work, each job on a thread of its own.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::priority::ThisThread;
use crate::host::machine::Machine;
use crate::host::task::Task;

thread_local! {
    /// The progress of the job that this thread runs, as the bits of an `f32`.
    static PROGRESS: OnceCell<Arc<AtomicU32>> = const { OnceCell::new() };
}

/// Says how much of the running job is done, from 0 to 1, for [`Job::progress`] to show.
pub fn report_progress(share: f32) {
    if let Some(progress) = PROGRESS.with(|progress| progress.get().cloned()) {
        progress.store(share.to_bits(), Ordering::Relaxed);
    }
}

/// All the cores that this program is let use.
pub fn this_machine() -> Machine {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    Machine::Own(*CORES)
}

/// Runs `help` for each of `helpers` on a thread of its own, and `lead` on this one. It waits for them all.
pub fn side_by_side<Helper: Send, T>(
    helpers: &mut [Helper],
    help: impl Fn(&mut Helper) + Sync,
    lead: impl FnOnce() -> T,
) -> T {
    std::thread::scope(|scope| {
        for helper in helpers {
            scope.spawn(|| help(helper));
        }
        lead()
    })
}

/// Starts jobs, and asks for a frame whenever one finishes.
#[derive(Clone)]
pub struct Jobs {
    wake: Arc<dyn Fn() + Send + Sync>,
    /// On a shared one, its threads [step aside](ThisThread::step_aside). `None` is all of this one.
    machine: Option<Machine>,
}

impl Jobs {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake), machine: None }
    }

    /// For a server, where no job may hold up another room.
    pub fn lowly(self) -> Self {
        Self { machine: Some(Machine::Shared), ..self }
    }

    #[cfg(test)]
    pub fn sparing(self) -> Self {
        Self { machine: Some(Machine::Sparing), ..self }
    }

    pub fn machine(&self) -> Machine {
        self.machine.unwrap_or_else(this_machine)
    }

    /// Asks for a frame now.
    pub fn wake(&self) {
        (self.wake)();
    }

    /// Starts long work, such as a search or an export.
    pub fn start<T: Task>(&self, task: T) -> Job<T::Output> {
        // Tests send it the way that a browser does, to find what would not survive the journey.
        #[cfg(test)]
        let task: T = crate::host::task::decode(&crate::host::task::encode(&task));
        self.spawn(move |stop| {
            let output = task.run(stop);
            #[cfg(test)]
            let output = crate::host::task::decode(&crate::host::task::encode(&output));
            output
        })
    }

    /// Starts work that is short, or that only the desktop does. A browser runs it between two frames.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Job<T> {
        self.on_thread(move |stop| Some(work(stop)))
    }

    /// Starts long work whose result cannot be sent as plain data. `begin` makes a function, which is
    /// called again and again until it gives the result. A browser draws frames between those steps.
    pub fn in_steps<T: Send + 'static, Step: FnMut() -> Option<T> + 'static>(
        &self,
        begin: impl FnOnce() -> Step + Send + 'static,
    ) -> Job<T> {
        self.on_thread(move |stop| {
            let mut step = begin();
            while !stop.load(Ordering::Relaxed) {
                if let Some(result) = step() {
                    return Some(result);
                }
            }
            None
        })
    }

    fn on_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce(&AtomicBool) -> Option<T> + Send + 'static,
    ) -> Job<T> {
        let (sender, result) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let progress = Arc::<AtomicU32>::default();
        let (jobs, flag, reported) = (self.clone(), stop.clone(), progress.clone());
        std::thread::spawn(move || {
            if jobs.machine == Some(Machine::Shared) {
                ThisThread::new().step_aside();
            }
            PROGRESS.with(|progress| progress.set(reported).ok());
            if work(&flag).is_some_and(|value| sender.send(value).is_ok()) {
                jobs.wake();
            }
        });
        Job { result, value: None, stop, progress }
    }

    /// Asks `is_done` again and again, with a pause before each time, and finishes once it says yes.
    pub fn repeat_until(
        &self,
        pause: Duration,
        mut is_done: impl FnMut() -> bool + Send + 'static,
    ) -> Job<()> {
        self.spawn(move |stop| {
            loop {
                std::thread::sleep(pause);
                if stop.load(Ordering::Relaxed) || is_done() {
                    return;
                }
            }
        })
    }
}

/// A value that is being worked out in the background. Dropping it cancels the work.
pub struct Job<T> {
    result: Receiver<T>,
    value: Option<T>,
    stop: Arc<AtomicBool>,
    progress: Arc<AtomicU32>,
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

    /// What the work last gave to [`report_progress`].
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Ordering::Relaxed))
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
