//! The platform: clocks, background jobs, storage and the system's fonts. The rest of the game asks
//! for these here, so that it works the same on the desktop, in a browser and in a test.

#[cfg(target_family = "wasm")]
pub mod browser;
mod clock;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod exchange;
mod kept;
mod machine;
pub mod storage;
mod task;

#[cfg(target_family = "wasm")]
use self::browser as system;
pub use self::clock::Clock;
#[cfg(not(target_family = "wasm"))]
use self::desktop as system;
#[cfg(not(target_family = "wasm"))]
pub use self::desktop::{clear_abandoned_drafts, priority::ThisThread};
pub use self::kept::Kept;
pub use self::machine::Machine;
pub use self::system::jobs::{Job, Jobs, report_progress, side_by_side, this_machine};
pub use self::system::{
    Instant, data_folder, downloads_folder, fonts, local_time, locale, now, processor_time, random,
};
pub use self::task::Task;

/// Talking to a server.
pub mod net {
    #[cfg(any(test, target_family = "wasm"))]
    pub use super::exchange::Response;
    pub use super::exchange::{Fetched, Request, SocketEvent};
    pub use super::system::net::{Fetch, Socket};
}

#[derive(Clone)]
pub struct Host {
    pub clock: Clock,
    pub jobs: Jobs,
}

impl Host {
    /// The real clock and real background work. `wake` is called, from any thread, when a job has
    /// finished and a frame should be drawn.
    pub fn system(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { clock: Clock::system(), jobs: Jobs::new(wake) }
    }

    /// A host whose clock moves only by [`Clock::advance`].
    #[cfg(test)]
    pub fn fake() -> Self {
        Self { clock: Clock::fake(), jobs: Jobs::new(|| {}).sparing() }
    }
}
