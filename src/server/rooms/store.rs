//! The rooms' tables.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Weak};

use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::content::Bundle;
use crate::hosted::{Changes, Standing, Stored};
use crate::problem::Problem;
use crate::server::database;
use crate::server::limits::{Address, Limits};
use crate::wire::{Id, NewRoom, Rejection};

const FILE: &str = "rooms.sqlite";
const DAY: i64 = 24 * 60 * 60;
/// A room is deleted when nobody has opened it for this long.
const KEPT_FOR: i64 = 30 * DAY;

/// Times are Unix seconds, and `bundle`, `standing` and `deed` are JSON. `maker` is the address that a
/// room counts against, for as long as it does.
const MIGRATIONS: [&str; 1] = ["
    CREATE TABLE scripts (
        key INTEGER PRIMARY KEY,
        hash BLOB NOT NULL UNIQUE,
        bundle TEXT NOT NULL
    ) STRICT;
    CREATE TABLE rooms (
        key INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        scripts INTEGER NOT NULL REFERENCES scripts,
        maker TEXT,
        opened INTEGER NOT NULL,
        standing TEXT NOT NULL,
        earlier_replay TEXT
    ) STRICT;
    CREATE INDEX rooms_by_maker ON rooms (maker) WHERE maker IS NOT NULL;
    CREATE INDEX rooms_by_scripts ON rooms (scripts);
    CREATE TABLE journal (
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        line INTEGER NOT NULL,
        deed TEXT NOT NULL,
        PRIMARY KEY (room, line)
    ) STRICT, WITHOUT ROWID;
"];

/// Names a room's row.
#[derive(Clone, Copy)]
pub struct Key(i64);

pub struct Store {
    connection: Connection,
    /// Those that rooms are using, by their hash, so that a thousand rooms of one game hold one copy.
    bundles: HashMap<Vec<u8>, Weak<Bundle>>,
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what is stored is plain data")
}

fn from_json<T: DeserializeOwned>(text: &str) -> rusqlite::Result<T> {
    let unreadable =
        |error| rusqlite::Error::FromSqlConversionFailure(0, rusqlite::types::Type::Text, Box::new(error));
    serde_json::from_str(text).map_err(unreadable)
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        Ok(Self { connection: database::open(&folder.join(FILE), &MIGRATIONS)?, bundles: HashMap::new() })
    }

    pub fn begin(&mut self) -> rusqlite::Result<Transaction<'_>> {
        self.connection.transaction_with_behavior(TransactionBehavior::Immediate)
    }

    pub fn add(&mut self, room: &NewRoom, maker: Address, limits: Limits, now: i64) -> Result<Id, Rejection> {
        let (id, maker, bundle) = (Id::random(), maker.to_string(), json(&room.scripts));
        let hash = Sha256::digest(&bundle).to_vec();
        let standing = Standing::new(room.terms.clone(), room.host.as_ref());
        let store = self.begin()?;
        let in_use = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        if store.query_row(in_use, [], |row| row.get::<_, i64>(0))? as u64 > limits.stored_room_bytes {
            return Err(Rejection::ServerFull);
        }
        let held = "SELECT count(*) FROM rooms WHERE maker = ?";
        if store.query_row(held, [&maker], |row| row.get::<_, i64>(0))? as usize >= limits.rooms_each {
            return Err(Rejection::TooManyRooms(limits.rooms_each));
        }
        store.execute("INSERT OR IGNORE INTO scripts (hash, bundle) VALUES (?, ?)", params![hash, bundle])?;
        store.execute(
            "INSERT INTO rooms (id, scripts, maker, opened, standing) SELECT ?, key, ?, ?, ? FROM scripts WHERE hash = ?",
            params![id.as_str(), maker, now, json(&standing), hash],
        )?;
        store.commit()?;
        Ok(id)
    }

    pub fn remove(&mut self, id: &Id) -> Result<(), Rejection> {
        let store = self.begin()?;
        let removal = "DELETE FROM rooms WHERE id = ? RETURNING scripts";
        let scripts: Option<i64> = store.query_row(removal, [id.as_str()], |row| row.get(0)).optional()?;
        store.execute(
            "DELETE FROM scripts WHERE key = ?1 AND NOT EXISTS (SELECT 1 FROM rooms WHERE scripts = ?1)",
            [scripts],
        )?;
        Ok(store.commit()?)
    }

    pub fn load(&mut self, id: &Id, now: i64) -> Result<(Key, Stored), Rejection> {
        let row = self
            .connection
            .prepare_cached(
                "SELECT rooms.key, hash, standing, earlier_replay FROM rooms JOIN scripts ON scripts.key = rooms.scripts
                 WHERE id = ? AND opened > ?",
            )?
            .query_row(params![id.as_str(), now - KEPT_FOR], |row| {
                let standing = from_json(&row.get::<_, String>(2)?)?;
                Ok((row.get(0)?, row.get::<_, Vec<u8>>(1)?, standing, row.get::<_, Option<String>>(3)?))
            });
        let (key, hash, standing, earlier_replay) = row.optional()?.ok_or(Rejection::NoSuchRoom)?;
        let journal = self
            .connection
            .prepare_cached("SELECT deed FROM journal WHERE room = ? ORDER BY line")?
            .query_map([key], |row| from_json(&row.get::<_, String>(0)?))?
            .collect::<Result<_, _>>()?;
        let (scripts, earlier_replay) = (self.bundle(hash)?, earlier_replay.map(Arc::from));
        Ok((Key(key), Stored { scripts, standing, journal, earlier_replay }))
    }

    pub fn scripts(&mut self, id: &Id) -> Result<Arc<Bundle>, Rejection> {
        let query = "SELECT hash FROM rooms JOIN scripts ON scripts.key = rooms.scripts WHERE id = ?";
        let hash = self.connection.query_row(query, [id.as_str()], |row| row.get(0)).optional()?;
        Ok(self.bundle(hash.ok_or(Rejection::NoSuchRoom)?)?)
    }

    fn bundle(&mut self, hash: Vec<u8>) -> rusqlite::Result<Arc<Bundle>> {
        if let Some(bundle) = self.bundles.get(&hash).and_then(Weak::upgrade) {
            return Ok(bundle);
        }
        let query = "SELECT bundle FROM scripts WHERE hash = ?";
        let bundle =
            Arc::new(self.connection.query_row(query, [&hash], |row| from_json(&row.get::<_, String>(0)?))?);
        self.bundles.retain(|_, known| known.strong_count() > 0);
        self.bundles.insert(hash, Arc::downgrade(&bundle));
        Ok(bundle)
    }

    /// Deletes the rooms that have run out, and forgets who made those that no longer count against a limit.
    pub fn sweep(&mut self, awake: &[Id], now: i64) -> rusqlite::Result<()> {
        let store = self.begin()?;
        let expired = "DELETE FROM rooms WHERE opened <= ? AND id NOT IN (SELECT value FROM json_each(?))";
        store.execute(expired, params![now - KEPT_FOR, json(&awake)])?;
        store
            .execute("UPDATE rooms SET maker = NULL WHERE maker IS NOT NULL AND opened <= ?", [now - DAY])?;
        store.execute("DELETE FROM scripts WHERE key NOT IN (SELECT scripts FROM rooms)", [])?;
        store.commit()
    }
}

impl Key {
    /// `first_line` is how many lines the journal has before these changes' deeds.
    pub fn store(self, store: &Transaction, changes: &Changes, first_line: usize) -> rusqlite::Result<()> {
        if let Some(replay) = &changes.closed_journal {
            store.execute(
                "UPDATE rooms SET earlier_replay = ? WHERE key = ?",
                params![replay.as_deref(), self.0],
            )?;
            store.execute("DELETE FROM journal WHERE room = ?", [self.0])?;
        }
        if let Some(standing) = &changes.standing {
            store
                .prepare_cached("UPDATE rooms SET standing = ?, maker = iif(?, NULL, maker) WHERE key = ?")?
                .execute(params![json(standing), standing.has_ended(), self.0])?;
        }
        for (line, deed) in (first_line as i64..).zip(&changes.deeds) {
            store.prepare_cached("INSERT INTO journal VALUES (?, ?, ?)")?.execute(params![
                self.0,
                line,
                json(deed)
            ])?;
        }
        Ok(())
    }

    pub fn note_opened(self, store: &Transaction, now: i64) -> rusqlite::Result<()> {
        store.prepare_cached("UPDATE rooms SET opened = ? WHERE key = ?")?.execute([now, self.0]).map(drop)
    }
}
