//! The platform: a clock, background jobs and storage. Whatever runs in real time is handed these,
//! so that it works the same on the desktop, in a browser and in a test.

mod clock;
mod job;

pub use self::clock::Clock;
pub use self::job::{Job, Jobs, Task};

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
        Self { clock: Clock::fake(), jobs: Jobs::new(|| {}) }
    }
}
