use std::ops::{Add, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Game time in whole milliseconds. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Millis(pub u32);

impl Millis {
    /// The longest game: 24 hours.
    pub const LIMIT: Self = Self(24 * 60 * 60 * 1000);

    /// The first whole second after this instant.
    pub fn next_second(self) -> Self {
        Self((self.0 / 1000 + 1).saturating_mul(1000))
    }

    /// The first instant after this one at which a countdown to `deadline` shows another second.
    pub fn next_second_before(self, deadline: Self) -> Self {
        self + Self(((deadline - self).0 + 999) % 1000 + 1)
    }

    pub fn as_seconds(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

impl From<Duration> for Millis {
    fn from(duration: Duration) -> Self {
        Self(u32::try_from(duration.as_millis()).unwrap_or(u32::MAX))
    }
}

impl Add for Millis {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Millis {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// `m:ss`, rounded down.
impl std::fmt::Display for Millis {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}:{:02}", self.0 / 60_000, self.0 / 1000 % 60)
    }
}
