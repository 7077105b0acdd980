//! The passing of real time.

#[cfg(test)]
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiff::Timestamp;

use super::system::{self, Instant};

/// A clock that never goes backwards. Its clones all show the same time.
#[derive(Clone)]
pub enum Clock {
    System {
        started: Instant,
    },
    #[cfg(test)]
    Fake(Arc<Mutex<Duration>>),
}

impl Clock {
    pub fn system() -> Self {
        Self::System { started: Instant::now() }
    }

    /// The time since the clock was made.
    pub fn now(&self) -> Duration {
        match self {
            Self::System { started } => started.elapsed(),
            #[cfg(test)]
            Self::Fake(now) => *now.lock().unwrap(),
        }
    }

    /// The date and time of day. A fake clock starts at noon UTC on 1 January 2026.
    pub fn date(&self) -> Timestamp {
        match self {
            Self::System { .. } => system::now(),
            #[cfg(test)]
            Self::Fake(_) => Timestamp::constant(1_767_268_800, 0) + self.now(),
        }
    }
}

#[cfg(test)]
impl Clock {
    /// A clock that stands still until a test moves it.
    pub fn fake() -> Self {
        Self::Fake(Arc::default())
    }

    pub fn advance(&self, time: Duration) {
        let Self::Fake(now) = self else { panic!("only a fake clock can be moved") };
        *now.lock().unwrap() += time;
    }
}
