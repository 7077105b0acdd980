//! The clock that a budget reads.

use std::time::{Duration, Instant};

#[derive(Clone)]
pub struct Clock(Instant);

impl Clock {
    pub fn system() -> Self {
        Self(Instant::now())
    }

    pub fn now(&self) -> Duration {
        self.0.elapsed()
    }
}
