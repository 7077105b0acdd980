//! Keeps trying to save what could not be saved, and holds back any news that something is saved.

use std::time::Duration;

use serde::Deserialize;

use crate::content::Home;
use crate::host::storage::{Backlog, Status};
use crate::library::unsaved::retry_writes;

/// Between two tries. It doubles after each, since a large file is costly to write in vain.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(16);

/// Why a browser may not keep what it has stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Risk {
    /// The game is in another site's frame.
    Frame,
    /// Safari deletes the data of a site that has not been visited for a week.
    Week,
}

/// News that is true only once everything is saved.
struct Confirmation {
    text: String,
    is_known_to_wait: bool,
}

pub enum News {
    Saved(String),
    NotSavedYet,
}

pub struct Saving {
    pub backlog: Backlog,
    pub risk: Option<Risk>,
    /// The player has read about the risk during this visit.
    pub knows_risk: bool,
    confirmation: Option<Confirmation>,
    /// When the next try is due, and the pause before it.
    next_try: Option<(Duration, Duration)>,
}

impl Saving {
    pub fn new(home: &Home) -> Self {
        let backlog = Backlog::of(&home.file(""));
        Self { backlog, risk: None, knows_risk: false, confirmation: None, next_try: None }
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.backlog.status(), Status::Failed(_))
    }

    pub fn confirm(&mut self, text: String) {
        self.confirmation = Some(Confirmation { text, is_known_to_wait: false });
    }

    /// What has become of the last thing that was to be confirmed, if the player has yet to hear it.
    pub fn take_news(&mut self) -> Option<News> {
        let confirmation = self.confirmation.as_mut()?;
        match self.backlog.status() {
            Status::Saved => self.confirmation.take().map(|confirmed| News::Saved(confirmed.text)),
            Status::UnderWay => None,
            Status::Failed(_) => {
                (!std::mem::replace(&mut confirmation.is_known_to_wait, true)).then_some(News::NotSavedYet)
            }
        }
    }

    /// How long it is until the next try, if anything is unsaved.
    pub fn time_to_retry(&mut self, now: Duration) -> Option<Duration> {
        self.next_try = self.has_failed().then(|| self.next_try.unwrap_or((now + FIRST_PAUSE, FIRST_PAUSE)));
        self.next_try.map(|(due, _)| due.saturating_sub(now))
    }

    /// Returns whether another window's changes were merged with ours.
    pub fn retry(&mut self, home: &Home, now: Duration) -> bool {
        let pause = self.next_try.map_or(FIRST_PAUSE, |(_, pause)| (2 * pause).min(LONGEST_PAUSE));
        self.next_try = Some((now + pause, pause));
        retry_writes(home, &self.backlog)
    }
}
