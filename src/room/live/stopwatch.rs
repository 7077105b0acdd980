//! Turns the host's time into game time, which stands still while the game does.

use std::time::Duration;

use crate::host::Clock;
use crate::model::Millis;

pub struct Stopwatch {
    clock: Clock,
    /// While it runs: the host's time when it was started, and the game time then.
    started: Option<(Duration, Millis)>,
}

impl Stopwatch {
    pub fn new(clock: Clock) -> Self {
        Self { clock, started: None }
    }

    /// Does nothing if it is running already.
    pub fn run_from(&mut self, game_time: Millis) {
        self.started.get_or_insert((self.clock.now(), game_time));
    }

    /// Makes it wait this long, from now, before it goes on.
    pub fn wait(&mut self, pause: Duration) {
        if let Some(game_time) = self.read().filter(|_| !pause.is_zero()) {
            self.started = Some((self.clock.now() + pause, game_time));
        }
    }

    pub fn stop(&mut self) {
        self.started = None;
    }

    /// The game time, or `None` while it is stopped. It is rounded before the rules see it, so that
    /// the replay holds the very same value.
    pub fn read(&self) -> Option<Millis> {
        let (host_time, game_time) = self.started?;
        let elapsed = Millis::from(self.clock.now().saturating_sub(host_time));
        Some((game_time + elapsed).min(Millis::LIMIT))
    }
}
