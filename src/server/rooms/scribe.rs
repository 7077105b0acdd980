//! The one thread that stores what happens in rooms. It commits all that is waiting at once, and sends the
//! news only afterwards. So whatever a guest has been told survives the process.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};

use super::event::Event;
use super::outbox::Outbox;
use super::store::{Key, Store};
use crate::hosted::Changes;
use crate::server::rejecting::log_failure;

/// The most parcels in one commit.
const BATCH: usize = 1024;

/// One waking of one room.
pub struct Sitting {
    pub key: Key,
    pub keeper: Sender<Event>,
    /// Set once a change could not be stored. The room is then ahead of the database, and nothing more of it counts.
    pub has_failed: AtomicBool,
}

pub struct Parcel {
    pub from: Arc<Sitting>,
    pub changes: Changes,
    /// How many lines the journal has before the new ones.
    pub first_line: usize,
    /// When the room was opened, if that is worth noting.
    pub opened: Option<i64>,
    pub frames: Vec<(Outbox, String)>,
    /// It is dropped once the parcel has been dealt with.
    pub receipt: Option<SyncSender<()>>,
}

/// The thread ends when the last sender is dropped.
pub fn start(store: Arc<Mutex<Store>>) -> std::io::Result<Sender<Parcel>> {
    let (sender, parcels) = mpsc::channel();
    std::thread::Builder::new().name("scribe".into()).spawn(move || run(&store, &parcels))?;
    Ok(sender)
}

fn run(store: &Mutex<Store>, parcels: &Receiver<Parcel>) {
    while let Ok(first) = parcels.recv() {
        let batch: Vec<_> = [first].into_iter().chain(parcels.try_iter().take(BATCH)).collect();
        let to_store = || batch.iter().filter(|parcel| parcel.is_to_be_stored());
        if to_store().next().is_some()
            && let Err(error) = commit(&mut store.lock().unwrap_or_else(PoisonError::into_inner), to_store())
        {
            log_failure(&error);
            for Parcel { from, .. } in to_store() {
                from.has_failed.store(true, Relaxed);
                from.keeper.send(Event::Stop).ok();
            }
        }
        for Parcel { frames, receipt, .. } in
            batch.into_iter().filter(|parcel| !parcel.from.has_failed.load(Relaxed))
        {
            frames.into_iter().for_each(|(outbox, frame)| outbox.send(frame));
            drop(receipt);
        }
    }
}

impl Parcel {
    fn is_to_be_stored(&self) -> bool {
        !self.from.has_failed.load(Relaxed) && (!self.changes.is_empty() || self.opened.is_some())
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
