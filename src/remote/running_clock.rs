//! The game's time between two messages. It is only shown: the server keeps the clock that counts.

use std::time::Duration;

use crate::model::Millis;
use crate::room::{Conditions, Report, View};

#[derive(Default)]
pub(super) struct RunningClock {
    /// The game's time that was last told, and the host's time then.
    told: (Millis, Duration),
    conditions: Conditions,
    deadline: Option<Millis>,
    /// When the message that is showing will go.
    message_ends: Option<Millis>,
}

impl RunningClock {
    pub fn follow(&mut self, report: &Report, now: Duration) {
        match report {
            Report::Opened(opened) => self.follow_view(&opened.1, now),
            Report::Changed { view, .. } => self.follow_view(view, now),
            Report::Time(time) => self.told = (*time, now),
            Report::Conditions(conditions) => self.conditions = *conditions,
            Report::Refused(_) | Report::Advised(_) => {}
        }
    }

    fn follow_view(&mut self, view: &View, now: Duration) {
        self.told = (view.now, now);
        (self.deadline, self.message_ends) = (view.deadline(), view.message().map(|(_, until)| until));
    }

    /// Until the next connection says that it runs.
    pub fn stop(&mut self) {
        self.conditions.is_running = false;
    }

    /// `None` while it stands.
    pub fn read(&self, now: Duration) -> Option<Millis> {
        let time = self.told.0 + Millis::from(now.saturating_sub(self.told.1));
        self.conditions.is_running.then(|| time.min(self.deadline.unwrap_or(Millis::LIMIT)))
    }

    /// How long until what is shown of it next changes.
    pub fn next_tick(&self, now: Duration) -> Option<Duration> {
        let time = self.read(now)?;
        let second = match self.deadline {
            Some(deadline) => Some(time.next_second_before(deadline)).filter(|_| time < deadline),
            None => self.conditions.is_timed.then(|| time.next_second()),
        };
        let soonest = second.into_iter().chain(self.message_ends.filter(|&until| until > time)).min()?;
        Some(Duration::from_millis((soonest - time).0.into()))
    }
}
