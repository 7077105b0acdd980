//! How much work scripts may do. Going past a limit stops the game. No script can catch that, so a
//! budget never decides how a game ends.

use std::cell::{Cell, RefCell};
use std::fmt;

use super::backstop::Backstop;

pub const MEMORY: usize = 32 << 20;

/// Instructions for one call, or for one round of questions.
pub const CALL: u64 = 30_000_000;
/// A game starts with this many in reserve, and never holds more. Each call adds its income first,
/// so a frugal script can run for a day while a greedy one soon stops.
pub const RESERVE: u64 = 60_000_000;
pub const SECOND_INCOME: u64 = 10_000;
pub const QUESTION_INCOME: u64 = 500;
pub const MOVE_INCOME: u64 = 500_000;

/// A recorded game is played again under limits this many times the live ones. So it still verifies
/// where its scripts cost a little more: in a later version, or on another kind of machine.
const REPLAY_HEADROOM: u64 = 3;

/// The most instructions between two looks at the clock.
const MAX_STRIDE: u64 = 2000;
/// The bytes that instructions may work through between two looks at the clock.
const BYTES_PER_STRIDE: u64 = 1 << 28;

thread_local! {
    static HEADROOM: Cell<u64> = const { Cell::new(1) };
}

/// Runs `work` under the wider limits for a recorded game.
pub fn with_replay_limits<T>(work: impl FnOnce() -> T) -> T {
    let before = HEADROOM.replace(REPLAY_HEADROOM);
    let result = work();
    HEADROOM.set(before);
    result
}

/// What each limit on work is multiplied by at this moment.
pub fn headroom() -> u64 {
    HEADROOM.get()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overrun {
    Call,
    Game,
    Memory,
    /// The only one that depends on the machine.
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

/// Counts instructions exactly. Lua and [`Meter::charge`] only subtract from `fuel`; the limits and
/// the clock are looked at when it runs out.
pub struct Meter {
    /// It runs out at the end of a stride, or at the first instruction past a limit.
    pub(super) fuel: Cell<i64>,
    /// What [`Meter::spent`] will be when the fuel reaches 0.
    spent_when_empty: Cell<u64>,
    /// What [`Meter::spent`] may reach in this call, and what it may reach by the reserve.
    call_ends: Cell<u64>,
    reserve_ends: Cell<u64>,
    /// How much of what was spent has been earned back.
    repaid: Cell<u64>,
    /// All that was ever earned, whether or not the reserve had room for it.
    earned: Cell<u64>,
    stride: Cell<u64>,
    overrun: Cell<Option<Overrun>>,
    backstop: RefCell<Backstop>,
    /// See [`Meter::expect_steady_work`].
    is_steady: Cell<bool>,
}

impl Meter {
    pub fn new() -> Self {
        Self {
            fuel: Cell::new(0),
            spent_when_empty: Cell::new(0),
            call_ends: Cell::new(CALL),
            reserve_ends: Cell::new(RESERVE),
            repaid: Cell::new(0),
            earned: Cell::new(0),
            stride: Cell::new(MAX_STRIDE),
            overrun: Cell::new(None),
            backstop: RefCell::new(Backstop::new()),
            is_steady: Cell::new(false),
        }
    }

    pub fn begin_loading(&self) {
        self.begin(0);
    }

    /// Starts a call, or a round of questions, which earns `income` for the reserve.
    #[inline]
    pub fn begin(&self, income: u64) {
        let (spent, headroom) = (self.spent(), headroom());
        self.repaid.set((self.repaid.get() + income * headroom).min(spent));
        self.earned.set(self.earned.get() + income.min(CALL));
        self.call_ends.set(spent + CALL * headroom);
        self.reserve_ends.set(self.repaid.get() + RESERVE * headroom);
        if !self.is_steady.get() {
            self.excuse_time_so_far();
        }
        self.refuel();
    }

    /// Ends a call. Fails if it went past a limit.
    #[inline]
    pub fn end(&self) -> Result<(), Overrun> {
        if self.is_steady.get() && self.fuel.get() > 0 { Ok(()) } else { self.check() }
    }

    /// From now on one call follows another at once, as in a search. So the time between them may count as
    /// theirs, and the clock need not be read for each.
    pub fn expect_steady_work(&self) {
        self.is_steady.set(true);
    }

    /// Lets scripts run again after an overrun, with a full reserve.
    pub fn forgive(&self) {
        self.overrun.set(None);
        self.repaid.set(self.spent());
        self.backstop.replace(Backstop::new());
    }

    /// The time since the last check was spent on the rules, and does not count against the scripts.
    pub fn excuse_time_so_far(&self) {
        self.backstop.borrow_mut().resume();
    }

    /// The instructions that this call may still run.
    pub fn left(&self) -> u64 {
        self.limit().saturating_sub(self.spent())
    }

    fn limit(&self) -> u64 {
        self.call_ends.get().min(self.reserve_ends.get())
    }

    pub fn spent(&self) -> u64 {
        self.spent_when_empty.get().wrapping_sub_signed(self.fuel.get())
    }

    pub fn overrun(&self) -> Option<Overrun> {
        self.overrun.get()
    }

    /// Fails from the first overrun on.
    #[inline]
    pub fn charge(&self, instructions: u64) -> mlua::Result<()> {
        self.try_charge(instructions).map_err(mlua::Error::runtime)
    }

    #[inline]
    pub fn try_charge(&self, instructions: u64) -> Result<(), Overrun> {
        // Far past every limit, and small enough that no sum overflows.
        let fuel = self.fuel.get() - instructions.min(u32::MAX.into()) as i64;
        self.fuel.set(fuel);
        if fuel > 0 { Ok(()) } else { self.check() }
    }

    /// Looks at the limits and at the clock.
    pub fn check(&self) -> Result<(), Overrun> {
        if self.spent() > self.limit() {
            self.stop(if self.reserve_ends < self.call_ends { Overrun::Game } else { Overrun::Call });
        } else if self.backstop.borrow_mut().lags(self.spent() + self.earned.get()) {
            self.stop(Overrun::Time);
        }
        self.refuel();
        self.overrun().map_or(Ok(()), Err)
    }

    /// Returns the first overrun, which is the one that counts. Every instruction fails from here
    /// on, or `__close` handlers could go on making more.
    pub fn stop(&self, overrun: Overrun) -> Overrun {
        let first = self.overrun().unwrap_or(overrun);
        self.overrun.set(Some(first));
        self.check_soon();
        first
    }

    /// Has the next instruction look at the limits and at the clock.
    pub fn check_soon(&self) {
        self.set_fuel(0);
    }

    /// Notes that one instruction may now have to work through this many bytes, so that the clock
    /// is looked at more often.
    pub fn expect_work_on(&self, bytes: u64) {
        if bytes.saturating_mul(self.stride.get()) > BYTES_PER_STRIDE {
            self.stride.set((BYTES_PER_STRIDE / bytes).max(1));
            self.check_soon();
        }
    }

    fn refuel(&self) {
        self.set_fuel(if self.overrun().is_some() { 0 } else { self.stride.get().min(self.left() + 1) });
    }

    fn set_fuel(&self, fuel: u64) {
        self.spent_when_empty.set(self.spent() + fuel);
        self.fuel.set(fuel as i64);
    }
}
