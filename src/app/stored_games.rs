//! What is known of the player's replays, worked out in the background and dropped when they change.

use std::time::Duration;

use crate::content::Home;
use crate::host::{Host, Job};
use crate::library::mending::mend;
use crate::library::unfinished::{self, Unfinished};
use crate::problem::Problem;

/// The search for unfinished games nearly always ends within this, so the buttons do not jump.
const SEARCH_PATIENCE: Duration = Duration::from_millis(40);

pub struct StoredGames {
    home: Home,
    host: Host,
    /// Finding only the last is far quicker, for a player with thousands of replays.
    last_left: Option<Job<Option<Unfinished>>>,
    all_left: Option<Job<Vec<Unfinished>>>,
    mending: Option<Job<Result<(), Problem>>>,
    changes: usize,
}

impl StoredGames {
    pub fn new(home: &Home, host: &Host) -> Self {
        Self {
            home: home.clone(),
            host: host.clone(),
            last_left: None,
            all_left: None,
            mending: None,
            changes: 0,
        }
    }

    /// The replays may have changed.
    pub fn forget(&mut self) {
        (self.last_left, self.all_left) = (None, None);
        self.changes += 1;
    }

    /// A number that differs after each [`StoredGames::forget`].
    pub fn changes(&self) -> usize {
        self.changes
    }

    /// Begins to put right what refers to the replays.
    pub fn mend(&mut self) {
        let home = self.home.clone();
        self.mending = Some(self.host.jobs.spawn(move |_| mend(&home)));
    }

    /// How the mending went, once it has ended.
    pub fn take_mended(&mut self) -> Option<Result<(), Problem>> {
        let mended = self.mending.as_mut()?.take()?;
        self.mending = None;
        self.forget();
        Some(mended)
    }

    /// The last game that was begun and left, however many have been finished since.
    pub fn last_left(&mut self) -> Option<Unfinished> {
        let (home, now) = (self.home.clone(), self.host.clock.date());
        let search = || awaited(self.host.jobs.spawn(move |stop| unfinished::left(&home, now, stop).next()));
        self.last_left.get_or_insert_with(search).get()?.clone()
    }

    /// The replay of the last game of this level that was left. `seed` asks for one deal only.
    pub fn left_in(&mut self, level_id: &str, seed: Option<u64>) -> Option<String> {
        let (home, now) = (self.home.clone(), self.host.clock.date());
        let search =
            || awaited(self.host.jobs.spawn(move |stop| unfinished::left(&home, now, stop).collect()));
        let is_wanted = |game: &&Unfinished| {
            game.is_ranked && game.level_id == level_id && seed.is_none_or(|seed| seed == game.seed)
        };
        self.all_left.get_or_insert_with(search).get()?.iter().find(is_wanted).map(|game| game.file.clone())
    }
}

#[cfg(test)]
impl StoredGames {
    pub fn is_mending(&self) -> bool {
        self.mending.is_some()
    }

    pub fn is_searching(&mut self) -> bool {
        self.last_left.as_mut().is_none_or(|search| search.get().is_none())
    }
}

fn awaited<T>(mut job: Job<T>) -> Job<T> {
    job.wait(SEARCH_PATIENCE);
    job
}
