//! The threads that run rooms. Nearly every turn takes microseconds, so one *runner* takes them all, one after
//! the other, and commits many at once. A *lookout* notices a turn that takes long. It leaves that thread to finish
//! at a low priority, and starts another runner. So a script that runs away holds the others up for a
//! millisecond or two, whatever it is doing.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::host::ThisThread;
use crate::server::chores::SCRIPT_STACK_BYTES;
use crate::server::locking::locked;

/// The most turns that wait for one commit.
const BATCH: usize = 64;
const LOOK_EVERY: Duration = Duration::from_millis(1);
/// The lookout sleeps once it has seen no turn this many times.
const QUIET_LOOKS: u32 = 20;
/// A turn is long once it has been seen to have the processor for the first of these, or to last for the second.
const LONG_TURN: (Duration, Duration) = match cfg!(debug_assertions) {
    true => (Duration::from_millis(100), Duration::from_secs(1)),
    false => (Duration::from_micros(500), Duration::from_millis(20)),
};

pub trait Task: Send + Sync {
    fn take_turn(self: Arc<Self>);

    /// Whether its turns have been long of late. The next then has a thread of its own from the start.
    fn is_slow(&self) -> bool;

    /// A time that it gave to [`Crew::set_alarm`] has come.
    fn ring(self: Arc<Self>);
}

#[derive(Default)]
struct Roster {
    waiting: VecDeque<Arc<dyn Task>>,
    /// The number keeps alarms of the same instant apart.
    alarms: BTreeMap<(Instant, u64), Weak<dyn Task>>,
    alarms_set: u64,
    /// How many runners have been left behind.
    shift: u64,
    /// How many turns runners have begun, and who is taking the last of them if it has not ended.
    turns: u64,
    busy: Option<ThisThread>,
    uncommitted: usize,
    is_runner_asleep: bool,
    is_lookout_asleep: bool,
    is_stopped: bool,
}

pub struct Crew {
    roster: Mutex<Roster>,
    for_runner: Condvar,
    for_lookout: Condvar,
    /// Is called after turns, and never on a thread that has stepped aside.
    commit: Box<dyn Fn() + Send + Sync>,
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let thread = thread::Builder::new().name(name.into()).stack_size(SCRIPT_STACK_BYTES);
    thread.spawn(|| crate::script::quietly(work)).map(drop)
}

impl Crew {
    pub fn start(commit: impl Fn() + Send + Sync + 'static) -> io::Result<Arc<Self>> {
        let (roster, for_runner, for_lookout) = Default::default();
        let crew = Arc::new(Self { roster, for_runner, for_lookout, commit: Box::new(commit) });
        let lookout = Arc::clone(&crew);
        crew.start_runner(0)?;
        spawn("lookout", move || lookout.look_out())?;
        Ok(crew)
    }

    pub fn push(&self, task: Arc<dyn Task>) {
        self.tell_runner(|roster| roster.waiting.push_back(task));
    }

    pub fn set_alarm(&self, at: Instant, task: Weak<dyn Task>) {
        self.tell_runner(|roster| {
            roster.alarms_set += 1;
            roster.alarms.insert((at, roster.alarms_set), task);
        });
    }

    /// No other turn is begun.
    pub fn stop(&self) {
        let waiting = self.tell_runner(|roster| {
            roster.is_stopped = true;
            std::mem::take(&mut roster.waiting)
        });
        self.for_lookout.notify_one();
        drop(waiting);
    }

    fn tell_runner<T>(&self, change: impl FnOnce(&mut Roster) -> T) -> T {
        let mut roster = locked(&self.roster);
        let (changed, is_asleep) = (change(&mut roster), std::mem::take(&mut roster.is_runner_asleep));
        drop(roster);
        if is_asleep {
            self.for_runner.notify_one();
        }
        changed
    }

    fn start_runner(self: &Arc<Self>, shift: u64) -> io::Result<()> {
        let crew = Arc::clone(self);
        spawn("runner", move || crew.run(shift))
    }

    fn run(self: Arc<Self>, shift: u64) {
        let (this_thread, mut roster) = (ThisThread::new(), locked(&self.roster));
        while !roster.is_stopped {
            let (now, next_alarm) = (Instant::now(), roster.alarms.keys().next().map(|&(at, _)| at));
            if roster.uncommitted >= BATCH || roster.uncommitted > 0 && roster.waiting.is_empty() {
                roster.uncommitted = 0;
                roster = self.without(roster, &self.commit);
            } else if next_alarm.is_some_and(|at| at <= now) {
                let task = roster.alarms.pop_first().map(|(_, task)| task);
                roster = self.without(roster, || {
                    task.and_then(|task| task.upgrade()).into_iter().for_each(Task::ring)
                });
            } else if let Some(task) = roster.waiting.pop_front() {
                (roster.turns, roster.busy) = (roster.turns + 1, Some(this_thread));
                if std::mem::take(&mut roster.is_lookout_asleep) {
                    self.for_lookout.notify_one();
                }
                roster = self.without(roster, || self.give_turn(task));
                if roster.shift != shift {
                    drop(roster);
                    return self.tell_runner(|roster| roster.uncommitted += 1);
                }
                (roster.busy, roster.uncommitted) = (None, roster.uncommitted + 1);
            } else {
                roster.is_runner_asleep = true;
                let wait = next_alarm.map_or(Duration::MAX, |at| at - now);
                roster = self.for_runner.wait_timeout(roster, wait).unwrap_or_else(PoisonError::into_inner).0;
            }
        }
    }

    fn without<'a>(&'a self, roster: MutexGuard<'a, Roster>, work: impl FnOnce()) -> MutexGuard<'a, Roster> {
        drop(roster);
        work();
        locked(&self.roster)
    }

    fn give_turn(self: &Arc<Self>, task: Arc<dyn Task>) {
        let aside = || {
            let (crew, task) = (Arc::clone(self), Arc::clone(&task));
            spawn("slow room", move || {
                ThisThread::new().step_aside();
                task.take_turn();
                crew.tell_runner(|roster| roster.uncommitted += 1);
            })
        };
        if !task.is_slow() || aside().is_err() {
            task.take_turn();
        }
    }

    fn look_out(self: Arc<Self>) {
        let (mut roster, mut quiet_looks) = (locked(&self.roster), 0);
        // The last turn that was seen, and since when: by the clock, and by its thread's processor time.
        let (mut turn, mut since) = (0, (Instant::now(), None));
        while !roster.is_stopped {
            let processor = roster.busy.and_then(ThisThread::processor_time);
            if std::mem::replace(&mut turn, roster.turns) != roster.turns {
                (since, quiet_looks) = ((Instant::now(), processor), 0);
            } else if let Some(runner) = roster.busy {
                let lasted = since.0.elapsed();
                let worked = processor.zip(since.1).map_or(lasted, |(now, then)| now.saturating_sub(then));
                if (worked > LONG_TURN.0 || lasted > LONG_TURN.1)
                    && self.start_runner(roster.shift + 1).is_ok()
                {
                    (roster.shift, roster.busy) = (roster.shift + 1, None);
                    runner.step_aside();
                }
            } else {
                quiet_looks += 1;
            }
            if quiet_looks < QUIET_LOOKS {
                roster = self.without(roster, || thread::sleep(LOOK_EVERY));
            } else {
                roster.is_lookout_asleep = true;
                roster = self.for_lookout.wait(roster).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Receiver, Sender};

    use super::*;

    /// Reports its number, once it is let go.
    struct Reporter(u32, Sender<u32>, Option<Mutex<Receiver<()>>>);

    impl Task for Reporter {
        fn take_turn(self: Arc<Self>) {
            self.2.iter().for_each(|gate| locked(gate).recv().unwrap());
            self.1.send(self.0).unwrap();
        }

        fn is_slow(&self) -> bool {
            false
        }

        fn ring(self: Arc<Self>) {
            self.take_turn();
        }
    }

    #[test]
    fn a_turn_that_does_not_end_holds_up_no_other_and_is_committed_when_it_does() {
        let ((reports, heard), (let_go, gate)) = (mpsc::channel(), mpsc::channel());
        let commits = reports.clone();
        let crew = Crew::start(move || _ = commits.send(0)).unwrap();
        let next = || heard.recv_timeout(Duration::from_secs(60)).unwrap();
        crew.push(Arc::new(Reporter(1, reports.clone(), Some(Mutex::new(gate)))));
        crew.push(Arc::new(Reporter(2, reports.clone(), None)));
        assert_eq!([next(), next()], [2, 0]);
        let_go.send(()).unwrap();
        assert_eq!([next(), next()], [1, 0]);

        let sleeper: Arc<dyn Task> = Arc::new(Reporter(3, reports, None));
        crew.set_alarm(Instant::now() + Duration::from_millis(5), Arc::downgrade(&sleeper));
        assert_eq!(next(), 3);
        crew.stop();
    }
}
