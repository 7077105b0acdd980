//! Stands between one room and the server: it turns events into calls, and what comes of them into parcels.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::event::{Door, Event};
use super::outbox::Outbox;
use super::scribe::{Parcel, Waking};
use super::store::Key;
use crate::host::{self, Host};
use crate::hosted::{GuestId, Hosted, Output, Stored};
use crate::wire::{Codec, Rejection};

/// An idle room stays awake this long, since a guest who has dropped out is soon back.
const LINGER: Duration = Duration::from_secs(10);
/// How often a room that is in use is noted as opened, in seconds.
const NOTED_EVERY: i64 = 60 * 60;

pub struct Keeper {
    room: Hosted,
    guests: BTreeMap<GuestId, (Outbox, Codec)>,
    waking: Arc<Waking>,
    journal_lines: usize,
    /// When the room was last noted as opened.
    noted: i64,
    idle_since: Option<Instant>,
}

// SAFETY: a `Hosted` is not `Send` because its Lua states share `Rc`s and pointers among their parts. It makes all
// of those itself, in `Hosted::open` or later, and hands out only data that is `Send`. No thread-local holds any of
// them between two calls, and Lua keeps no state in its thread. So the whole of it can move together.
unsafe impl Send for Keeper {}

impl Keeper {
    pub fn new(key: Key, stored: Stored, door: Door) -> Result<Self, Rejection> {
        let waking = Arc::new(Waking { key, door: Arc::clone(&door), has_failed: AtomicBool::new(false) });
        let mut host = Host::system(move || door(Event::Wake));
        host.jobs = host.jobs.lowly();
        let (journal_lines, room) = (stored.journal.len(), Hosted::open(stored, host)?);
        Ok(Self { room, guests: BTreeMap::new(), waking, journal_lines, noted: 0, idle_since: None })
    }

    /// How long until it needs an [`Event::Wake`].
    pub fn next_tick(&self) -> Option<Duration> {
        self.idle_since.map(|since| LINGER.saturating_sub(since.elapsed())).or_else(|| self.room.next_tick())
    }

    pub fn may_sleep(&self) -> bool {
        self.idle_since.is_some_and(|since| since.elapsed() >= LINGER)
    }

    /// Returns what has come of the event, if anything has. After an error the room cannot go on.
    pub fn step(&mut self, event: Event) -> Result<Option<Parcel>, Rejection> {
        let mut reply: Option<Box<dyn FnOnce() + Send>> = None;
        match event {
            Event::Enter(id, hello, outbox) => match self.room.admit(id, *hello) {
                Ok(()) => drop(self.guests.insert(id, (outbox, Codec::default()))),
                Err(why) => outbox.close(why),
            },
            Event::Ask(id, asking, _waiting) => self.room.receive(id, *asking),
            Event::Lag(id, round_trip) => self.room.note_lag(id, round_trip),
            Event::Leave(id) => {
                self.guests.remove(&id);
                self.room.dismiss(id);
            }
            Event::Summary(asker, to) => {
                let summary = self.room.summary(asker.as_ref());
                reply = Some(Box::new(|| drop(to.send(Ok(summary)))));
            }
            Event::Replay(to) => {
                let replay = self.room.replay().ok_or(Rejection::GameNotOver);
                reply = Some(Box::new(|| drop(to.send(replay))));
            }
            Event::Code(to) => {
                let scripts = self.room.open_scripts().ok_or(Rejection::CodeIsSecret);
                reply = Some(Box::new(|| drop(to.send(scripts))));
            }
            Event::Stop => return Err(Rejection::Unavailable),
            Event::Wake => {}
        }
        let output = self.room.update();
        self.idle_since = self.room.is_idle().then(|| self.idle_since.unwrap_or_else(Instant::now));
        let is_empty = output.changes.is_empty() && output.letters.is_empty() && reply.is_none();
        Ok((!is_empty).then(|| Parcel { reply, ..self.pack(output) }))
    }

    fn pack(&mut self, Output { changes, letters }: Output) -> Parcel {
        let frames = letters.into_iter().filter_map(|(id, messages)| {
            let (outbox, codec) = self.guests.get_mut(&id)?;
            Some((outbox.clone(), codec.write(messages)))
        });
        let frames: Vec<_> = frames.collect();
        let first_line = if changes.closed_journal.is_some() { 0 } else { self.journal_lines };
        self.journal_lines = first_line + changes.deeds.len();
        let now = host::now().as_second();
        let opened = (!frames.is_empty() && now >= self.noted + NOTED_EVERY).then_some(now);
        self.noted = opened.unwrap_or(self.noted);
        Parcel { from: Arc::clone(&self.waking), changes, first_line, opened, frames, reply: None }
    }
}
