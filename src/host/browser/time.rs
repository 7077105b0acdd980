//! The page's clocks.

use std::cell::Cell;
use std::ops::{Add, Sub};
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};

use super::page;

/// A longer gap between two readings of [`processor_time`] is taken for a time when the page did not run.
const LONGEST_RUN: Duration = Duration::from_millis(250);

/// As `std::time::Instant`, which has no clock in a browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_secs_f64(page::elapsed_millis() / 1000.0))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now() - *self
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(time))
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

pub fn now() -> Timestamp {
    Timestamp::from_millisecond(page::unix_millis() as i64).unwrap_or_default()
}

pub fn local_time(unix_seconds: i64) -> DateTime {
    let behind = page::minutes_behind_utc(unix_seconds as f64 * 1000.0);
    let zone = Offset::from_seconds((-60.0 * behind) as i32).map_or(TimeZone::UTC, TimeZone::fixed);
    zone.to_datetime(Timestamp::from_second(unix_seconds).unwrap_or_default())
}

/// A browser does not tell processor time, and may freeze a hidden page in the middle of a script.
/// So this is real time, less the long gaps. A script that is really slow reads it all the while.
pub fn processor_time() -> Duration {
    thread_local! {
        static LAST: Cell<(Instant, Duration)> = Cell::new((Instant::now(), Duration::ZERO));
    }
    let (then, total) = LAST.get();
    let now = Instant::now();
    let total = total + (now - then).min(LONGEST_RUN);
    LAST.set((now, total));
    total
}
