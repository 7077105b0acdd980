//! How much work scripts may do. Going past it stops the game: no script can catch that, so a
//! budget never decides how a game ends.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

pub const MEMORY: usize = 32 << 20;

/// Instructions for one call, or for one round of questions.
pub const CALL: u64 = 30_000_000;
/// A game starts with this many in reserve, and never holds more. Each call adds its income first,
/// so a frugal script can run for a day while a greedy one soon stops.
pub const RESERVE: u64 = 60_000_000;
pub const SECOND_INCOME: u64 = 10_000;
pub const QUESTION_INCOME: u64 = 500;
pub const MOVE_INCOME: u64 = 500_000;

/// Well above what an ordinary instruction takes, which is much longer in a debug build.
const FAIR_NANOS: u64 = if cfg!(debug_assertions) { 150 } else { 30 };
const MAX_LAG: Duration = Duration::from_millis(600);
const SAMPLE: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overrun {
    Call,
    Game,
    Memory,
    Time,
}

impl fmt::Display for Overrun {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Call => write!(out, "the script ran past the limit of {CALL} instructions for one call"),
            Self::Game => write!(out, "the scripts ran past the limit of instructions for a whole game"),
            Self::Memory => write!(out, "the script is past the limit of {} MiB of memory", MEMORY >> 20),
            Self::Time => write!(out, "the script ran past the limit of time for its instructions"),
        }
    }
}

impl Overrun {
    pub fn help(self) -> &'static str {
        match self {
            Self::Call => "look for a loop or a pattern that never ends",
            Self::Game => "do less in `on_second` and in question hooks, which are called most often",
            Self::Memory => "look for a table or a string that grows without end",
            Self::Time => "work on very long strings or very large tables is slow",
        }
    }
}

pub struct Meter {
    call_left: Cell<u64>,
    reserve: Cell<u64>,
    spent: Cell<u64>,
    overrun: Cell<Option<Overrun>>,
    /// Instructions run or earned since the backstop last looked.
    credit: Cell<u64>,
    backstop: RefCell<Backstop>,
}

impl Meter {
    pub fn new() -> Self {
        Self {
            call_left: Cell::new(CALL),
            reserve: Cell::new(RESERVE),
            spent: Cell::new(0),
            overrun: Cell::new(None),
            credit: Cell::new(0),
            backstop: RefCell::new(Backstop::new()),
        }
    }

    pub fn begin_loading(&self) {
        self.begin(0);
    }

    pub fn begin(&self, income: u64) {
        self.call_left.set(CALL);
        self.reserve.set((self.reserve.get() + income).min(RESERVE));
        self.credit.set(self.credit.get() + income.min(CALL));
        self.backstop.borrow_mut().last = Instant::now();
    }

    pub fn left(&self) -> u64 {
        self.call_left.get().min(self.reserve.get())
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn overrun(&self) -> Option<Overrun> {
        self.overrun.get()
    }

    /// Fails from the first overrun on.
    pub fn charge(&self, instructions: u64) -> mlua::Result<()> {
        if instructions > self.left() {
            return Err(self.stop(if self.reserve < self.call_left { Overrun::Game } else { Overrun::Call }));
        }
        self.call_left.set(self.call_left.get() - instructions);
        self.reserve.set(self.reserve.get() - instructions);
        self.spent.set(self.spent.get() + instructions);
        self.credit.set(self.credit.get() + instructions);
        self.overrun().map_or(Ok(()), |overrun| Err(self.stop(overrun)))
    }

    /// Charges for instructions that have just run, and tells whether more may.
    pub fn allows(&self, instructions: u64) -> bool {
        self.charge(instructions).is_ok() && self.check_time().is_ok()
    }

    pub fn check_time(&self) -> mlua::Result<()> {
        if self.backstop.borrow_mut().lags(&self.credit) { Err(self.stop(Overrun::Time)) } else { Ok(()) }
    }

    pub fn stop(&self, overrun: Overrun) -> mlua::Error {
        let first = self.overrun().unwrap_or(overrun);
        self.overrun.set(Some(first));
        mlua::Error::runtime(first)
    }
}

/// One instruction can compare megabytes, so counting is not enough. This notices instructions that
/// are far slower than they should be. It goes by processor time, so that a busy or suspended
/// machine stops no game, but reads that costly clock only now and then.
struct Backstop {
    last: Instant,
    in_scripts: Duration,
    processor: Option<ThreadTime>,
    lag: Duration,
}

impl Backstop {
    fn new() -> Self {
        let processor = ThreadTime::try_now().ok();
        Self { last: Instant::now(), in_scripts: Duration::ZERO, processor, lag: Duration::ZERO }
    }

    fn lags(&mut self, credit: &Cell<u64>) -> bool {
        let now = Instant::now();
        self.in_scripts += now - std::mem::replace(&mut self.last, now);
        if self.in_scripts < SAMPLE {
            return false;
        }
        let mut spent = std::mem::take(&mut self.in_scripts);
        let earlier = std::mem::replace(&mut self.processor, ThreadTime::try_now().ok());
        if let Some((earlier, later)) = earlier.zip(self.processor) {
            spent = spent.min(later.as_duration().saturating_sub(earlier.as_duration()));
        }
        let fair = Duration::from_nanos(credit.take().saturating_mul(FAIR_NANOS));
        self.lag = (self.lag + spent).saturating_sub(fair);
        self.lag > MAX_LAG
    }
}
