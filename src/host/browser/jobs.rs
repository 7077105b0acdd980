//! Background work with no threads. A [`Task`] goes to a worker, which has its own copy of the
//! module; other work runs in the page, between two frames. The types are those of
//! `host::desktop::jobs`, which describes them.

use std::cell::{Cell, LazyCell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::page::{Request, send};
use super::time::Instant;
use crate::host::machine::Machine;
use crate::host::task::{Task, decode, encode};

/// Runs one type of task, from its encoded input to its encoded output.
type Entry = fn(&[u8]) -> Vec<u8>;
/// Does the next step of some work in the page, and says whether that was the last. It is gone once
/// it has finished, or when its job is dropped.
type Chore = Cell<Option<Box<dyn FnMut() -> bool>>>;

/// The page has a turn after a chore has run for this long.
const SLICE: Duration = Duration::from_millis(25);

/// What a worker has sent so far.
#[derive(Default)]
struct Report {
    progress: f32,
    output: Option<Vec<u8>>,
}

thread_local! {
    /// By the id of their next turn.
    static CHORES: RefCell<HashMap<u32, Weak<Chore>>> = RefCell::default();
    /// By the id of the job.
    static REPORTS: RefCell<HashMap<u32, Report>> = RefCell::default();
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone)]
pub struct Jobs {
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Jobs {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake) }
    }

    pub fn wake(&self) {
        (self.wake)();
    }

    pub fn machine(&self) -> Machine {
        this_machine()
    }

    pub fn start<T: Task>(&self, task: T) -> Job<T::Output> {
        // A function's address is its index in the module's table, and so is the same in a worker.
        let entry: Entry = |input| encode(&decode::<T>(input).run(&AtomicBool::new(false)));
        let id = next_id();
        REPORTS.with_borrow_mut(|reports| reports.insert(id, Report::default()));
        send(&Request::StartJob { id, entry: entry as usize }, &encode(&task));
        Job { work: Work::InWorker { id, decode }, value: None }
    }

    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Job<T> {
        let mut work = Some(work);
        self.in_steps(|| move || work.take().map(|work| work(&AtomicBool::new(false))))
    }

    pub fn in_steps<T: Send + 'static, Step: FnMut() -> Option<T> + 'static>(
        &self,
        begin: impl FnOnce() -> Step + Send + 'static,
    ) -> Job<T> {
        let result = Rc::new(Cell::new(None));
        let (slot, mut step) = (result.clone(), LazyCell::new(begin));
        let chore: Rc<Chore> = Rc::default();
        chore.set(Some(Box::new(move || (*step)().map(|value| slot.set(Some(value))).is_some())));
        queue(&chore);
        Job { work: Work::InPage { chore, result }, value: None }
    }

    /// A page that is left alone must use no processor time, so this asks only when the job is looked at.
    pub fn repeat_until(&self, _: Duration, mut is_done: impl FnMut() -> bool + Send + 'static) -> Job<()> {
        Job { work: Work::Polled(Box::new(move || is_done().then_some(()))), value: None }
    }
}

pub struct Job<T> {
    work: Work<T>,
    value: Option<T>,
}

enum Work<T> {
    InWorker { id: u32, decode: fn(&[u8]) -> T },
    InPage { chore: Rc<Chore>, result: Rc<Cell<Option<T>>> },
    Polled(Box<dyn FnMut() -> Option<T>>),
    Done,
}

impl<T> Job<T> {
    pub fn get(&mut self) -> Option<&T> {
        let finished = match &mut self.work {
            Work::InWorker { id, decode } => take_output(*id).map(|output| decode(&output)),
            Work::InPage { result, .. } => result.take(),
            Work::Polled(poll) => poll(),
            Work::Done => None,
        };
        if finished.is_some() {
            (self.work, self.value) = (Work::Done, finished);
        }
        self.value.as_ref()
    }

    /// A page cannot wait for a worker. It can only do its own work sooner.
    pub fn wait(&mut self, patience: Duration) -> Option<&T> {
        if let Work::InPage { chore, .. } = &self.work
            && !patience.is_zero()
        {
            run(chore, patience);
        }
        self.get()
    }

    pub fn progress(&self) -> f32 {
        let Work::InWorker { id, .. } = self.work else { return 0.0 };
        REPORTS.with_borrow(|reports| reports.get(&id).map_or(0.0, |report| report.progress))
    }

    pub fn take(&mut self) -> Option<T> {
        self.get();
        self.value.take()
    }
}

impl<T> Drop for Work<T> {
    fn drop(&mut self) {
        if let Self::InWorker { id, .. } = *self
            && REPORTS.with_borrow_mut(|reports| reports.remove(&id)).is_some()
        {
            send(&Request::CancelJob { id }, &[]);
        }
    }
}

fn next_id() -> u32 {
    LAST_ID.set(LAST_ID.get() + 1);
    LAST_ID.get()
}

fn take_output(id: u32) -> Option<Vec<u8>> {
    REPORTS.with_borrow_mut(|reports| {
        let output = reports.get_mut(&id)?.output.take()?;
        reports.remove(&id);
        Some(output)
    })
}

fn queue(chore: &Rc<Chore>) {
    let id = next_id();
    CHORES.with_borrow_mut(|chores| chores.insert(id, Rc::downgrade(chore)));
    send(&Request::WantIdle { id }, &[]);
}

/// Does steps until `time` is up, and says whether the work has finished.
fn run(chore: &Chore, time: Duration) -> bool {
    let (Some(mut step), began) = (chore.take(), Instant::now()) else { return true };
    while !step() {
        if began.elapsed() >= time {
            chore.set(Some(step));
            return false;
        }
    }
    true
}

/// A worker is one core, and can be stopped only by ending it. The page may well be on a battery, too.
pub fn this_machine() -> Machine {
    Machine::Sparing
}

/// With one core there are no helpers.
pub fn side_by_side<Helper: Send, T>(
    _: &mut [Helper],
    _: impl Fn(&mut Helper) + Sync,
    lead: impl FnOnce() -> T,
) -> T {
    lead()
}

pub fn report_progress(share: f32) {
    send(&Request::Progress { share }, &[]);
}

/// The page calls this once for each `WantIdle`. It may put one off, and the others then go ahead.
pub fn run_chore(id: u32) {
    if let Some(chore) = CHORES.with_borrow_mut(|chores| chores.remove(&id)).and_then(|chore| chore.upgrade())
        && !run(&chore, SLICE)
    {
        queue(&chore);
    }
}

/// In a worker: runs the task that a `StartJob` described, and returns its output.
///
/// # Safety
/// `entry` must come from a `StartJob` of this same module.
pub unsafe fn run_task(entry: usize, input: &[u8]) -> Vec<u8> {
    // SAFETY: `Jobs::start` made the number from an `Entry`.
    let entry = unsafe { std::mem::transmute::<usize, Entry>(entry) };
    entry(input)
}

pub fn note_progress(id: u32, share: f32) {
    update(id, |report| report.progress = share);
}

pub fn note_output(id: u32, output: Vec<u8>) {
    update(id, |report| report.output = Some(output));
}

/// A job that has been cancelled has no report.
fn update(id: u32, change: impl FnOnce(&mut Report)) {
    REPORTS.with_borrow_mut(|reports| reports.get_mut(&id).map(change));
}
