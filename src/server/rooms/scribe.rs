//! Stores what happens in rooms. It commits all that is waiting at once, and sends the news only afterwards. So
//! whatever a guest has been told survives the process.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use super::event::{Door, Event};
use super::outbox::Outbox;
use super::store::{Key, Store};
use crate::hosted::Changes;
use crate::server::locking::locked;
use crate::server::rejecting::log_failure;

/// One waking of one room.
pub struct Waking {
    pub key: Key,
    pub door: Door,
    /// Set once a change could not be stored. The room is then ahead of the database, and nothing more of it counts.
    pub has_failed: AtomicBool,
}

pub struct Parcel {
    pub from: Arc<Waking>,
    pub changes: Changes,
    /// How many lines the journal has before the new ones.
    pub first_line: usize,
    /// When the room was opened, if that is worth noting.
    pub opened: Option<i64>,
    pub frames: Vec<(Outbox, String)>,
    /// Answers a request that came over HTTP.
    pub reply: Option<Box<dyn FnOnce() + Send>>,
}

impl Parcel {
    fn counts(&self) -> bool {
        !self.from.has_failed.load(Relaxed)
    }
}

pub struct Scribe {
    store: Mutex<Store>,
    /// `None` once the server has stopped.
    parcels: Mutex<Option<Vec<Parcel>>>,
}

impl Scribe {
    pub fn new(store: Store) -> Self {
        Self { store: Mutex::new(store), parcels: Mutex::new(Some(Vec::new())) }
    }

    pub fn take(&self, parcel: Parcel) {
        if let Some(parcels) = &mut *locked(&self.parcels) {
            parcels.push(parcel);
        }
    }

    /// Commits, sends, and returns the store, which is then up to date.
    pub fn catch_up(&self) -> MutexGuard<'_, Store> {
        let mut store = locked(&self.store);
        let batch = locked(&self.parcels).as_mut().map(std::mem::take).unwrap_or_default();
        let to_store =
            || batch.iter().filter(|it| it.counts() && (!it.changes.is_empty() || it.opened.is_some()));
        if to_store().next().is_some()
            && let Err(error) = commit(&mut store, to_store())
        {
            log_failure(&error);
            for Parcel { from, .. } in to_store() {
                from.has_failed.store(true, Relaxed);
                (from.door)(Event::Stop);
            }
        }
        for Parcel { frames, reply, .. } in batch.into_iter().filter(Parcel::counts) {
            frames.into_iter().for_each(|(outbox, frame)| outbox.send(frame));
            reply.into_iter().for_each(|reply| reply());
        }
        store
    }

    /// Nothing that it is given from now on is stored or sent.
    pub fn stop(&self) {
        let _store = self.catch_up();
        locked(&self.parcels).take();
    }
}

fn commit<'a>(store: &mut Store, parcels: impl Iterator<Item = &'a Parcel>) -> rusqlite::Result<()> {
    let transaction = store.begin()?;
    for Parcel { from, changes, first_line, opened, .. } in parcels {
        from.key.store(&transaction, changes, *first_line)?;
        opened.map_or(Ok(()), |now| from.key.note_opened(&transaction, now))?;
    }
    transaction.commit()
}
