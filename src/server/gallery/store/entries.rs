//! Whatever has a short link: adding it, reading it and taking it down.

use axum::http::StatusCode;
use rusqlite::{OptionalExtension, Row, params};
use sha2::{Digest, Sha256};

use super::connection::Store;
use super::stored::{Packed, Stored, column};
use crate::host;
use crate::problem::Problem;
use crate::server::gallery::failure::Failure;
use crate::server::gallery::inspection::Upload;
use crate::wire::Id;
use crate::wire::gallery::{Card, Listing, Owner, Subject};

/// A row of `entries`.
pub(super) struct Entry {
    pub seq: i64,
    pub owner: Owner,
    pub is_published: bool,
    pub digest: String,
    pub card: Card,
}

impl Entry {
    pub fn read(row: &Row) -> rusqlite::Result<Self> {
        let card = Card {
            id: column(row, "id")?,
            kind: column(row, "kind")?,
            listing: column(row, "listing")?,
            version: row.get("version")?,
            plays: row.get::<_, i64>("plays")?.unsigned_abs(),
            updated: row.get("updated")?,
            scores: column(row, "subject")?,
            about: column(row, "about")?,
        };
        Ok(Self {
            seq: row.get("seq")?,
            owner: Owner(row.get("owner")?),
            is_published: row.get::<_, Option<String>>("uid")?.is_some(),
            digest: row.get("digest")?,
            card,
        })
    }
}

pub(super) fn now() -> i64 {
    host::now().as_second()
}

pub(super) fn digest_of(upload: &Upload) -> String {
    Sha256::digest(&upload.file).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn not_yours() -> Failure {
    let problem =
        Problem::said("uploads.not_yours", &[]).with_told_help(|language| language.say("uploads.bring_key"));
    Failure::Refused(StatusCode::FORBIDDEN, vec![problem])
}

impl Store {
    /// `condition` is SQL, and may end in an order and a limit.
    pub(super) fn entries(
        &self,
        condition: &str,
        values: impl rusqlite::Params,
    ) -> rusqlite::Result<Vec<Entry>> {
        let mut query = self.db.prepare_cached(&format!("SELECT * FROM entries WHERE {condition}"))?;
        query.query_map(values, Entry::read)?.collect()
    }

    /// Also one that is hidden.
    pub(super) fn any_entry(&self, id: &Id) -> Result<Entry, Failure> {
        self.entries("id = ?", [id.as_str()])?.pop().ok_or_else(Failure::missing)
    }

    pub(super) fn entry(&self, id: &Id) -> Result<Entry, Failure> {
        let shown = "id = ? AND listing != 'hidden' AND NOT EXISTS
            (SELECT 1 FROM entries AS above WHERE above.seq = entries.parent AND above.listing = 'hidden')";
        self.entries(shown, [id.as_str()])?.pop().ok_or_else(Failure::missing)
    }

    pub fn card(&self, id: &Id) -> Result<Card, Failure> {
        Ok(self.entry(id)?.card)
    }

    /// The newest, unless a `version` is named.
    pub fn file(&self, id: &Id, version: Option<u32>) -> Result<Vec<u8>, Failure> {
        let entry = self.entry(id)?;
        let mut query = self.db.prepare_cached("SELECT bytes FROM files WHERE entry = ? AND version = ?")?;
        let found =
            query.query_row(params![entry.seq, version.unwrap_or(entry.card.version)], |row| row.get(0));
        found.optional()?.map(|Packed(bytes)| bytes).ok_or_else(Failure::missing)
    }

    pub fn count_play(&self, id: &Id) -> rusqlite::Result<()> {
        self.db.execute("UPDATE entries SET plays = plays + 1 WHERE id = ?", [id.as_str()]).map(drop)
    }

    pub fn picture(&self, id: &Id) -> Result<Option<Vec<u8>>, Failure> {
        Ok(self.picture_of(self.entry(id)?.seq)?)
    }

    pub(super) fn picture_of(&self, entry: i64) -> rusqlite::Result<Option<Vec<u8>>> {
        self.db.query_row("SELECT png FROM pictures WHERE entry = ?", [entry], |row| row.get(0)).optional()
    }

    pub fn keep_picture(&self, id: &Id, png: &[u8]) -> Result<(), Failure> {
        self.adding(|| Ok(self.set_picture(self.entry(id)?.seq, png)?))
    }

    fn set_picture(&self, entry: i64, png: &[u8]) -> rusqlite::Result<()> {
        self.db.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?)", params![entry, png]).map(drop)
    }

    /// Sharing the same thing again gives the same link, so a sender who did not hear the answer can try again.
    pub fn share(&self, upload: &Upload, owners: &[Owner]) -> Result<Card, Failure> {
        self.adding(|| {
            let is_same = |entry: &Entry| {
                let is_plain = !entry.is_published && !entry.card.is_score();
                is_plain && entry.card.kind == upload.kind && owners.contains(&entry.owner)
            };
            match self.entries("digest = ?", [digest_of(upload)])?.into_iter().find(is_same) {
                Some(entry) => self.card(&entry.card.id),
                None => Ok(self.insert(upload, &owners[0], None)?.card),
            }
        })
    }

    /// It is unlisted. A replay that is a score has the subject of its table, and that subject's entry.
    pub(super) fn insert(
        &self,
        upload: &Upload,
        owner: &Owner,
        in_table_of: Option<(&Subject, Option<i64>)>,
    ) -> Result<Entry, Failure> {
        let id = Id::random();
        let own = Subject::Shared(id.clone());
        let (subject, parent) = in_table_of.unwrap_or((&own, None));
        let mut insert = self.db.prepare_cached(
            "INSERT INTO entries (id, kind, owner, listing, created, updated, version, digest, subject, parent, about)
             VALUES (?1, ?2, ?3, ?4, ?5, ?5, 0, '', ?6, ?7, '{}')",
        )?;
        let seq = insert.insert(params![
            id.as_str(),
            Stored(upload.kind),
            owner.0,
            Stored(Listing::Unlisted),
            now(),
            Stored(subject),
            parent
        ])?;
        self.add_version(seq, 1, upload)?;
        self.any_entry(&id)
    }

    pub(super) fn add_version(&self, entry: i64, version: u32, upload: &Upload) -> rusqlite::Result<()> {
        let change = "UPDATE entries SET version = ?, updated = ?, digest = ?, about = ? WHERE seq = ?";
        let values = params![version, now(), digest_of(upload), Stored(&upload.about), entry];
        self.db.prepare_cached(change)?.execute(values)?;
        let (edition, bytes) = (&upload.edition, Packed(&upload.file[..]));
        let values = params![entry, version, now(), edition.version, edition.revision, bytes];
        self.db.prepare_cached("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?)")?.execute(values)?;
        let mut add_level = self.db.prepare_cached("INSERT OR REPLACE INTO levels VALUES (?, ?, ?, ?)")?;
        for (position, rules) in (0_u32..).zip(&upload.rules) {
            add_level.execute(params![entry, rules.0, version, position])?;
        }
        upload.picture.iter().try_for_each(|picture| self.set_picture(entry, &picture.png))
    }

    /// All its versions go, and so do its tables with their replays. A table's owner may take a row out of it.
    pub fn take_down(&self, id: &Id, owners: &[Owner]) -> Result<(), Failure> {
        let entry = self.any_entry(id)?;
        let keeper = self.entries("seq = (SELECT parent FROM entries WHERE seq = ?)", [entry.seq])?.pop();
        if ![entry].into_iter().chain(keeper).any(|entry| owners.contains(&entry.owner)) {
            return Err(not_yours());
        }
        self.remove(id)
    }

    pub fn remove(&self, id: &Id) -> Result<(), Failure> {
        self.changing(|| {
            Ok(self.db.execute("DELETE FROM entries WHERE seq = ?", [self.any_entry(id)?.seq]).map(drop)?)
        })
    }
}
