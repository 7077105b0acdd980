//! Pages of cards. Each is read from an index in its order, so its cost does not grow with the gallery.

use rusqlite::params;

use super::connection::Store;
use super::entries::Entry;
use super::search_terms;
use super::stored::Stored;
use crate::server::gallery::failure::Failure;
use crate::wire::gallery::{Browsing, CardPage, Owner, PAGE_CARDS, Sorting};

/// One more than a page is asked for, to learn whether there is another.
const LIMIT: i64 = PAGE_CARDS as i64 + 1;

fn offset(page: u16) -> i64 {
    i64::from(page) * PAGE_CARDS as i64
}

fn page_of(entries: Vec<Entry>) -> CardPage {
    let has_more = entries.len() > PAGE_CARDS;
    CardPage { cards: entries.into_iter().take(PAGE_CARDS).map(|entry| entry.card).collect(), has_more }
}

impl Store {
    /// Only what is listed.
    pub fn browse(&self, browsing: &Browsing) -> Result<CardPage, Failure> {
        let offset = offset(browsing.page);
        if !browsing.search.trim().is_empty() {
            let Some(query) = search_terms::query(&browsing.search) else { return Ok(CardPage::default()) };
            let found =
                "position IN (SELECT -rowid FROM search WHERE search MATCH ? ORDER BY rowid LIMIT ? OFFSET ?)
                ORDER BY position DESC";
            return Ok(page_of(self.entries(found, params![query, LIMIT, offset])?));
        }
        let listed = match browsing.sort {
            Sorting::New => "position IS NOT NULL ORDER BY position DESC LIMIT ? OFFSET ?",
            Sorting::Played => "position IS NOT NULL ORDER BY plays DESC, position DESC LIMIT ? OFFSET ?",
        };
        Ok(page_of(self.entries(listed, [LIMIT, offset])?))
    }

    pub fn owned_by(&self, owners: &[Owner], page: u16) -> Result<CardPage, Failure> {
        let owned = "owner IN (SELECT value FROM json_each(?)) ORDER BY seq DESC LIMIT ? OFFSET ?";
        Ok(page_of(self.entries(owned, params![Stored(owners), LIMIT, offset(page)])?))
    }
}
