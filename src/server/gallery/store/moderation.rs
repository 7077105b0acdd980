//! Players' reports, and what the operator does about an entry.

use rusqlite::params;
use serde::Serialize;

use super::connection::Store;
use super::entries::{Entry, now};
use crate::server::gallery::failure::Failure;
use crate::server::gallery::inspection::shown;
use crate::wire::Id;
use crate::wire::gallery::{Card, Listing, MAX_REASON_CHARS, Owner};

/// More would tell the operator nothing new.
const MOST_REPORTS: u32 = 100;

/// Which entries the operator wants to see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Queue {
    /// Those that wait for approval or have been reported.
    ToDecide,
    /// All that are published, hidden or reported.
    Gallery,
    /// Also the unlisted links, and the replays in tables.
    Everything,
}

#[derive(Serialize)]
pub struct Moderated {
    #[serde(flatten)]
    pub card: Card,
    /// The reason of each, the oldest first.
    pub reports: Vec<String>,
}

impl Store {
    /// A player's second report of an entry replaces their first.
    pub fn report(&self, id: &Id, reporter: &Owner, reason: &str) -> Result<(), Failure> {
        self.changing(|| {
            self.db.execute(
                "INSERT OR REPLACE INTO reports SELECT ?1, ?2, ?3, ?4
                 WHERE (SELECT count(*) FROM reports WHERE entry = ?1) < ?5",
                params![
                    self.entry(id)?.seq,
                    reporter.0,
                    shown(reason, MAX_REASON_CHARS),
                    now(),
                    MOST_REPORTS
                ],
            )?;
            Ok(())
        })
    }

    /// The oldest first.
    pub fn queue(&self, queue: Queue) -> Result<Vec<Moderated>, Failure> {
        let wanted = match queue {
            Queue::ToDecide => {
                "listing = 'waiting' OR listing != 'hidden' AND seq IN (SELECT entry FROM reports)"
            }
            Queue::Gallery => "listing != 'unlisted' OR seq IN (SELECT entry FROM reports)",
            Queue::Everything => "true",
        };
        let mut reasons = self.db.prepare("SELECT reason FROM reports WHERE entry = ? ORDER BY created")?;
        let with_reports = |entry: Entry| {
            let reports = reasons.query_map([entry.seq], |row| row.get(0))?.collect::<Result<_, _>>()?;
            Ok(Moderated { card: entry.card, reports })
        };
        self.entries(&format!("{wanted} ORDER BY seq"), [])?.into_iter().map(with_reports).collect()
    }

    /// Lists a published pack, and makes any other link work again. Its reports are settled.
    pub fn approve(&self, id: &Id) -> Result<Listing, Failure> {
        self.changing(|| {
            let entry = self.any_entry(id)?;
            let listing = if entry.is_published { Listing::Listed } else { Listing::Unlisted };
            if entry.card.listing != listing {
                self.set_listing(entry.seq, listing)?;
            }
            self.db.execute("DELETE FROM reports WHERE entry = ?", [entry.seq])?;
            Ok(listing)
        })
    }

    pub fn hide(&self, id: &Id) -> Result<(), Failure> {
        self.changing(|| Ok(self.set_listing(self.any_entry(id)?.seq, Listing::Hidden)?))
    }
}
