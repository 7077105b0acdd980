//! Finding a room, and waking it if it sleeps.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{Semaphore, oneshot};

use super::event::{Event, Reply};
use super::keeper::{Halt, Keeper};
use super::outbox::{self, Inbox};
use super::scribe::{self, Parcel};
use super::store::Store;
use crate::content::io_problem;
use crate::hosted::GuestId;
use crate::problem::Problem;
use crate::server::chores::SCRIPT_STACK_BYTES;
use crate::server::limits::{Address, Limits};
use crate::wire::{Asking, Hello, Id, NewRoom, Rejection, Summary, Token};

/// How many of one guest's requests may wait for a room that is busy.
const MAX_WAITING: usize = 500;

pub fn room_id(text: String) -> Result<Id, Rejection> {
    Id::try_from(text).map_err(|_| Rejection::NoSuchRoom)
}

fn now() -> i64 {
    crate::host::now().as_second()
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Rooms {
    /// The way to the keeper of each room that is awake. A room has one keeper at most.
    doors: Mutex<HashMap<Id, Sender<Event>>>,
    keeper_gone: Condvar,
    store: Arc<Mutex<Store>>,
    scribe: Sender<Parcel>,
    limits: Limits,
    last_guest: AtomicU64,
}

/// A guest's stay in a room. Dropping it leaves.
pub struct Visit {
    guest: GuestId,
    door: Sender<Event>,
    waiting: Arc<Semaphore>,
}

/// These wait for the database.
impl Rooms {
    pub fn open(folder: &Path, limits: Limits) -> Result<Arc<Self>, Problem> {
        let store = Arc::new(Mutex::new(Store::open(folder)?));
        let scribe = scribe::start(Arc::clone(&store)).map_err(|error| io_problem("cannot start", &error))?;
        let (doors, keeper_gone, last_guest) = Default::default();
        Ok(Arc::new(Self { doors, keeper_gone, store, scribe, limits, last_guest }))
    }

    /// Only stores it. Its scripts have not been run.
    pub fn add(&self, room: &NewRoom, maker: Address) -> Result<Id, Rejection> {
        locked(&self.store).add(room, maker, self.limits, now())
    }

    pub fn remove(&self, id: &Id) -> Result<(), Rejection> {
        locked(&self.store).remove(id)
    }

    /// Empty if the room came with none.
    pub fn theme(&self, id: &Id) -> Result<Vec<u8>, Rejection> {
        locked(&self.store).theme(id)
    }

    pub fn sweep(&self) -> Result<(), Rejection> {
        let awake: Vec<_> = locked(&self.doors).keys().cloned().collect();
        Ok(locked(&self.store).sweep(&awake, now())?)
    }

    /// Returns once every room is stored and asleep.
    pub fn stop(&self) {
        let doors = locked(&self.doors);
        doors.values().for_each(|door| drop(door.send(Event::Stop)));
        drop(self.keeper_gone.wait_timeout_while(doors, Duration::from_secs(10), |doors| !doors.is_empty()));
    }
}

/// These never block.
impl Rooms {
    pub fn enter(self: &Arc<Self>, id: &Id, hello: Hello) -> Result<(Visit, Inbox), Rejection> {
        let (guest, (outbox, inbox)) = (GuestId(self.last_guest.fetch_add(1, Relaxed)), outbox::pair());
        let door = self.knock(id, Event::Enter(guest, Box::new(hello), outbox))?;
        Ok((Visit { guest, door, waiting: Arc::new(Semaphore::new(MAX_WAITING)) }, inbox))
    }

    pub async fn summary(self: &Arc<Self>, id: &Id, asker: Option<Token>) -> Result<Summary, Rejection> {
        self.inquire(id, |reply| Event::Summary(asker, reply)).await
    }

    /// Of the last game that has ended there.
    pub async fn replay(self: &Arc<Self>, id: &Id) -> Result<Arc<str>, Rejection> {
        self.inquire(id, Event::Replay).await
    }

    async fn inquire<T>(
        self: &Arc<Self>,
        id: &Id,
        event: impl FnOnce(Reply<T>) -> Event,
    ) -> Result<T, Rejection> {
        let (reply, answer) = oneshot::channel();
        self.knock(id, event(reply))?;
        answer.await.map_err(|_| Rejection::Unavailable)?
    }

    /// A keeper leaves only while it holds the lock on the doors, so it cannot miss the event.
    fn knock(self: &Arc<Self>, id: &Id, event: Event) -> Result<Sender<Event>, Rejection> {
        let mut doors = locked(&self.doors);
        let door = match doors.get(id) {
            Some(door) => door.clone(),
            None if doors.len() >= self.limits.awake_rooms => return Err(Rejection::ServerFull),
            None => {
                let ((door, events), rooms, own_id) = (mpsc::channel(), Arc::clone(self), id.clone());
                let (own_door, thread) =
                    (door.clone(), std::thread::Builder::new().stack_size(SCRIPT_STACK_BYTES));
                thread
                    .spawn(move || rooms.keep(&own_id, own_door, &events))
                    .map_err(|_| Rejection::ServerFull)?;
                doors.entry(id.clone()).or_insert(door).clone()
            }
        };
        door.send(event).map_err(|_| Rejection::Unavailable)?;
        Ok(door)
    }
}

/// On a keeper's thread.
impl Rooms {
    fn keep(&self, id: &Id, door: Sender<Event>, events: &Receiver<Event>) {
        let work = || crate::script::quietly(|| self.run_until_idle(id, door, events));
        if let Err(why) = catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Rejection::Unavailable)) {
            locked(&self.doors).remove(id);
            events.try_iter().for_each(|event| event.reject(why.clone()));
        }
        self.keeper_gone.notify_all();
    }

    /// If it succeeds, it has taken the room's door away.
    fn run_until_idle(
        &self,
        id: &Id,
        door: Sender<Event>,
        events: &Receiver<Event>,
    ) -> Result<(), Rejection> {
        let (key, stored) = locked(&self.store).load(id, now())?;
        let mut keeper = Keeper::new(key, stored, door, self.scribe.clone())?;
        while let Halt::Idle = keeper.run(events) {
            let mut doors = locked(&self.doors);
            let Ok(last_moment) = events.try_recv() else {
                doors.remove(id);
                return Ok(());
            };
            drop(doors);
            if !keeper.step(Some(last_moment)) {
                break;
            }
        }
        Err(Rejection::Unavailable)
    }
}

impl Visit {
    pub fn ask(&self, asking: Asking) -> Result<(), Rejection> {
        let waiting = Arc::clone(&self.waiting).try_acquire_owned().map_err(|_| Rejection::TooFast)?;
        self.door.send(Event::Ask(self.guest, Box::new(asking), waiting)).map_err(|_| Rejection::Unavailable)
    }

    pub fn note_lag(&self, round_trip: Duration) {
        self.door.send(Event::Lag(self.guest, round_trip)).ok();
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.door.send(Event::Leave(self.guest)).ok();
    }
}
