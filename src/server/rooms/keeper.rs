//! Runs one room on its own thread.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::{Duration, Instant};

use super::event::Event;
use super::outbox::Outbox;
use super::scribe::{Parcel, Sitting};
use super::store::Key;
use crate::host::{self, Host};
use crate::hosted::{GuestId, Hosted, Output, Stored};
use crate::wire::{Codec, Rejection};

/// An idle room stays awake this long, since a guest who has dropped out is soon back.
const LINGER: Duration = Duration::from_secs(10);
/// How often a room that is in use is noted as opened, in seconds.
const NOTED_EVERY: i64 = 60 * 60;
/// A room steps aside for good once it has had the processor for this long, plus this share of its life.
const GREEDY: (Duration, f32) = (Duration::from_millis(if cfg!(debug_assertions) { 3000 } else { 300 }), 0.2);
/// A step that takes this long is worth a look at that.
const SLOW_STEP: Duration = Duration::from_millis(2);

/// Why a keeper's work has come to a halt.
pub enum Halt {
    /// All is stored, and nobody needs the room.
    Idle,
    Stopped,
}

pub struct Keeper {
    room: Hosted,
    guests: BTreeMap<GuestId, (Outbox, Codec)>,
    sitting: Arc<Sitting>,
    scribe: Sender<Parcel>,
    journal_lines: usize,
    /// When the room was last noted as opened.
    noted: i64,
    woke: Instant,
}

impl Keeper {
    /// `door` leads to the events that [`Keeper::run`] will be given.
    pub fn new(
        key: Key,
        stored: Stored,
        door: Sender<Event>,
        scribe: Sender<Parcel>,
    ) -> Result<Self, Rejection> {
        let sitting = Arc::new(Sitting { key, keeper: door.clone(), has_failed: AtomicBool::new(false) });
        let mut host = Host::system(move || drop(door.send(Event::Wake)));
        host.jobs = host.jobs.lowly();
        host::offer_to_step_aside();
        let (journal_lines, woke) = (stored.journal.len(), Instant::now());
        let room = Hosted::open(stored, host)?;
        Ok(Self { room, guests: BTreeMap::new(), sitting, scribe, journal_lines, noted: 0, woke })
    }

    pub fn run(&mut self, events: &Receiver<Event>) -> Halt {
        loop {
            let is_idle = self.room.is_idle();
            let wait = if is_idle { Some(LINGER) } else { self.room.next_tick() };
            let event = wait.map_or_else(|| events.recv().ok(), |wait| events.recv_timeout(wait).ok());
            if event.is_none() && is_idle {
                return self.wait_until_stored().map_or(Halt::Stopped, |()| Halt::Idle);
            }
            if !self.step(event) {
                return Halt::Stopped;
            }
        }
    }

    /// Deals with an event, or with the passing of time. Returns whether the room goes on.
    pub fn step(&mut self, event: Option<Event>) -> bool {
        let began = Instant::now();
        match event {
            Some(Event::Enter(id, hello, outbox)) => match self.room.admit(id, *hello) {
                Ok(()) => drop(self.guests.insert(id, (outbox, Codec::default()))),
                Err(why) => outbox.close(why),
            },
            Some(Event::Ask(id, asking, _waiting)) => self.room.receive(id, *asking),
            Some(Event::Lag(id, round_trip)) => self.room.note_lag(id, round_trip),
            Some(Event::Leave(id)) => {
                self.guests.remove(&id);
                self.room.dismiss(id);
            }
            Some(Event::Summary(asker, reply)) => {
                drop(reply.send(self.wait_until_stored().map(|()| self.room.summary(asker.as_ref()))))
            }
            Some(Event::Replay(reply)) => {
                let replay = self.wait_until_stored().and(self.room.replay().ok_or(Rejection::GameNotOver));
                reply.send(replay).ok();
            }
            Some(Event::Stop) => return false,
            Some(Event::Wake) | None => {}
        }
        self.hand_over(None);
        if began.elapsed() > SLOW_STEP
            && host::processor_time() > GREEDY.0 + self.woke.elapsed().mul_f32(GREEDY.1)
        {
            host::step_aside();
        }
        true
    }

    fn wait_until_stored(&mut self) -> Result<(), Rejection> {
        let (receipt, dropped) = mpsc::sync_channel(0);
        self.hand_over(Some(receipt));
        dropped.recv().ok();
        if self.sitting.has_failed.load(Relaxed) { Err(Rejection::Unavailable) } else { Ok(()) }
    }

    /// Runs the room, and gives the scribe what has come of it.
    fn hand_over(&mut self, receipt: Option<SyncSender<()>>) {
        let Output { changes, letters } = self.room.update();
        if changes.is_empty() && letters.is_empty() && receipt.is_none() {
            return;
        }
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
        let from = Arc::clone(&self.sitting);
        self.scribe.send(Parcel { from, changes, first_line, opened, frames, receipt }).ok();
    }
}

/// So that whoever wakes the room next finds all of it.
impl Drop for Keeper {
    fn drop(&mut self) {
        let (receipt, dropped) = mpsc::sync_channel(0);
        let (from, changes, receipt) = (Arc::clone(&self.sitting), Default::default(), Some(receipt));
        self.scribe
            .send(Parcel { from, changes, first_line: 0, opened: None, frames: Vec::new(), receipt })
            .ok();
        dropped.recv().ok();
    }
}
