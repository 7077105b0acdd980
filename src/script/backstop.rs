//! One instruction can compare megabytes, so counting instructions is not enough to stop a runaway.
//! The backstop notices instructions that are far slower than they should be.

use std::cell::Cell;
use std::time::Duration;

use crate::host::{Instant, processor_time};

/// Well above what an ordinary instruction takes, which is much longer in a debug build.
const FAIR_NANOS: u64 = if cfg!(debug_assertions) { 150 } else { 30 };
/// How far scripts may fall behind that pace.
const MAX_LAG: Duration = Duration::from_millis(600);
/// Processor time is costly to read, so it is read only after scripts have run for this long.
const SHORTEST_SAMPLE: Duration = Duration::from_millis(10);
/// One sample counts for no more than this. So a single long gap, as when a browser freezes the
/// page, never stops a game.
const LONGEST_SAMPLE: Duration = Duration::from_millis(400);

/// For how long scripts can hold up a page before its player notices.
pub const PATIENCE: Duration = Duration::from_millis(40);

thread_local! {
    static PATIENCE_LEFT: Cell<Option<Duration>> = const { Cell::new(None) };
}

/// Runs `work`, and stops its scripts as too slow once they have taken `patience`, if there is one. That says
/// nothing about them, so the caller is to find out in the background what would have come of it.
pub fn impatiently<T>(patience: Option<Duration>, work: impl FnOnce() -> T) -> T {
    let before = PATIENCE_LEFT.replace(patience);
    let result = work();
    PATIENCE_LEFT.set(before);
    result
}

/// It goes by processor time, so that a busy or suspended machine stops no game.
pub struct Backstop {
    last_look: Instant,
    /// The time that scripts have run since the last sample, on the ordinary clock.
    in_scripts: Duration,
    processor_at_sample: Duration,
    instructions_at_sample: u64,
    lag: Duration,
}

impl Backstop {
    pub fn new() -> Self {
        Self {
            last_look: Instant::now(),
            in_scripts: Duration::ZERO,
            processor_at_sample: processor_time(),
            instructions_at_sample: 0,
            lag: Duration::ZERO,
        }
    }

    /// Scripts start to run again. The time since the last look was not theirs.
    pub fn resume(&mut self) {
        self.last_look = Instant::now();
    }

    /// Whether scripts have taken too long for `instructions`, the total that they have run or earned.
    pub fn lags(&mut self, instructions: u64) -> bool {
        let now = Instant::now();
        self.in_scripts += now - self.last_look;
        self.last_look = now;
        if self.in_scripts < SHORTEST_SAMPLE {
            return false;
        }
        let processor = processor_time();
        let taken = self.in_scripts.min(processor.saturating_sub(self.processor_at_sample));
        self.in_scripts = Duration::ZERO;
        self.processor_at_sample = processor;
        PATIENCE_LEFT.set(PATIENCE_LEFT.get().map(|left| left.saturating_sub(taken)));
        self.add_sample(taken, instructions) || PATIENCE_LEFT.get() == Some(Duration::ZERO)
    }

    fn add_sample(&mut self, taken: Duration, instructions: u64) -> bool {
        let run = instructions - self.instructions_at_sample;
        self.instructions_at_sample = instructions;
        let fair = Duration::from_nanos(run.saturating_mul(FAIR_NANOS));
        self.lag = (self.lag + taken.min(LONGEST_SAMPLE)).saturating_sub(fair);
        self.lag > MAX_LAG
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_long_gap_is_forgiven_and_two_in_a_row_are_not() {
        let (mut backstop, hour) = (Backstop::new(), Duration::from_secs(3600));
        assert!(!backstop.add_sample(hour, 1));
        assert!(!backstop.add_sample(SHORTEST_SAMPLE, 100_000_000));
        assert!(!backstop.add_sample(hour, 100_000_001));
        assert!(backstop.add_sample(hour, 100_000_002));
    }
}
