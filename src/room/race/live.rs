//! A race in real time.

use std::time::Duration;

use super::course::Race;
use crate::host::Clock;
use crate::room::live::stopwatch::Stopwatch;

pub struct LiveRace {
    pub race: Race,
    stopwatch: Stopwatch,
}

impl LiveRace {
    /// Its clock starts with the first update.
    pub fn new(race: Race, clock: Clock) -> Self {
        Self { race, stopwatch: Stopwatch::new(clock) }
    }

    /// Brings the race up to the present. Its clock then stands if it `is_held`.
    pub fn update(&mut self, is_held: bool) {
        if let Some(elapsed) = self.stopwatch.read() {
            self.race.advance(elapsed);
        }
        if is_held {
            self.stopwatch.stop();
        } else {
            self.stopwatch.run_from(self.race.clock().elapsed);
        }
        self.race.set_held(is_held);
    }

    /// How long until [`LiveRace::update`] has something to do.
    pub fn next_tick(&self) -> Option<Duration> {
        Some(Duration::from_millis((self.race.next_wake()? - self.stopwatch.read()?).0.into()))
    }
}
