//! Opening the database, and changing it all or nothing.

use std::path::Path;

use axum::http::StatusCode;
use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::problem::Problem;
use crate::server::database;
use crate::server::gallery::failure::Failure;

const FILE_NAME: &str = "gallery.sqlite";
const MIGRATIONS: [&str; 1] = [include_str!("version_1.sql")];

/// The operator's commands open a second one while the server runs, so nothing of it is kept in memory.
pub struct Store {
    pub(super) db: Connection,
    most_bytes: u64,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let db = database::open(&folder.join(FILE_NAME), &MIGRATIONS)?;
        // What is taken down is overwritten, and not only marked as free.
        db.pragma_update(None, "secure_delete", true).map_err(|error| Problem::error(error.to_string()))?;
        Ok(Self { db, most_bytes: u64::MAX })
    }

    pub fn limited_to(self, most_bytes: u64) -> Self {
        Self { most_bytes, ..self }
    }

    pub fn bytes_used(&self) -> rusqlite::Result<u64> {
        let pragma = |name| self.db.pragma_query_value(None, name, |row| row.get::<_, u32>(0).map(u64::from));
        Ok((pragma("page_count")? - pragma("freelist_count")?) * pragma("page_size")?)
    }

    /// If `change` fails, nothing of it stays.
    pub(super) fn changing<T>(&self, change: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
        let transaction = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
        let value = change()?;
        transaction.commit()?;
        Ok(value)
    }

    /// As [`Store::changing`], but it also fails if the change has made the database too large.
    pub(super) fn adding<T>(&self, change: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
        self.changing(|| {
            let (before, value, after) = (self.bytes_used()?, change()?, self.bytes_used()?);
            if after > self.most_bytes.max(before) {
                let problem = Problem::said("uploads.full", &[&(self.most_bytes >> 20)]);
                return Err(Failure::Refused(StatusCode::INSUFFICIENT_STORAGE, vec![problem]));
            }
            Ok(value)
        })
    }
}
