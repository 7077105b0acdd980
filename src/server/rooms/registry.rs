//! Finding a room, and waking it if it sleeps.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::{Semaphore, oneshot};

use super::awake::{Awake, House};
use super::crew::Crew;
use super::event::{Event, Reply};
use super::outbox::{self, Inbox};
use super::scribe::Scribe;
use super::store::Store;
use crate::content::{Bundle, CarriedTheme, io_problem};
use crate::hosted::GuestId;
use crate::problem::Problem;
use crate::server::limits::{Address, Limits};
use crate::server::locking::locked;
use crate::wire::{Asking, Hello, Id, NewRoom, Rejection, Summary, Token};

/// How many of one guest's requests may wait for a room that is busy.
const MAX_WAITING: usize = 500;

pub fn room_id(text: String) -> Result<Id, Rejection> {
    Id::try_from(text).map_err(|_| Rejection::NoSuchRoom)
}

fn now() -> i64 {
    crate::host::now().as_second()
}

pub struct Rooms {
    house: Arc<House>,
    limits: Limits,
    last_guest: AtomicU64,
}

/// A guest's stay in a room. Dropping it leaves.
pub struct Visit {
    guest: GuestId,
    room: Arc<Awake>,
    waiting: Arc<Semaphore>,
}

/// These wait for the database.
impl Rooms {
    pub fn open(folder: &Path, limits: Limits) -> Result<Arc<Self>, Problem> {
        let scribe = Arc::new(Scribe::new(Store::open(folder)?));
        let for_crew = Arc::clone(&scribe);
        let crew = Crew::start(move || drop(for_crew.catch_up()))
            .map_err(|error| io_problem("cannot start", &error))?;
        let house = Arc::new(House { awake: Default::default(), crew, scribe });
        Ok(Arc::new(Self { house, limits, last_guest: AtomicU64::new(0) }))
    }

    /// Only stores it. Its scripts have not been run.
    pub fn add(&self, room: &NewRoom, maker: Address) -> Result<Id, Rejection> {
        self.house.scribe.catch_up().add(room, maker, self.limits, now())
    }

    pub fn remove(&self, id: &Id) -> Result<(), Rejection> {
        self.house.scribe.catch_up().remove(id)
    }

    /// Empty if the room came with none.
    pub fn theme(&self, id: &Id) -> Result<Option<CarriedTheme>, Rejection> {
        Ok(self.house.scribe.catch_up().scripts(id)?.level.theme.clone())
    }

    pub fn sweep(&self) -> Result<(), Rejection> {
        let awake: Vec<_> = locked(&self.house.awake).keys().cloned().collect();
        Ok(self.house.scribe.catch_up().sweep(&awake, now())?)
    }

    /// Nothing is written afterwards.
    pub fn stop(&self) {
        self.house.crew.stop();
        self.house.scribe.stop();
        let awake = std::mem::take(&mut *locked(&self.house.awake));
        drop(awake);
    }
}

/// These never block.
impl Rooms {
    pub fn enter(&self, id: &Id, hello: Hello) -> Result<(Visit, Inbox), Rejection> {
        let (guest, (outbox, inbox)) = (GuestId(self.last_guest.fetch_add(1, Relaxed)), outbox::pair());
        let room = self.knock(id, Event::Enter(guest, Box::new(hello), outbox))?;
        Ok((Visit { guest, room, waiting: Arc::new(Semaphore::new(MAX_WAITING)) }, inbox))
    }

    pub async fn summary(&self, id: &Id, asker: Option<Token>) -> Result<Summary, Rejection> {
        self.inquire(id, |reply| Event::Summary(asker, reply)).await
    }

    /// Of the last game that has ended there.
    pub async fn replay(&self, id: &Id) -> Result<Arc<str>, Rejection> {
        self.inquire(id, Event::Replay).await
    }

    pub async fn code(&self, id: &Id) -> Result<Arc<Bundle>, Rejection> {
        self.inquire(id, Event::Code).await
    }

    async fn inquire<T>(&self, id: &Id, event: impl FnOnce(Reply<T>) -> Event) -> Result<T, Rejection> {
        let (reply, answer) = oneshot::channel();
        self.knock(id, event(reply))?;
        answer.await.map_err(|_| Rejection::Unavailable)?
    }

    /// The lock is held until the event is posted, so that the room cannot fall asleep in between.
    fn knock(&self, id: &Id, event: Event) -> Result<Arc<Awake>, Rejection> {
        let mut awake = locked(&self.house.awake);
        if awake.len() >= self.limits.awake_rooms && !awake.contains_key(id) {
            return Err(Rejection::ServerFull);
        }
        let room = awake.entry(id.clone()).or_insert_with(|| Awake::new(id.clone(), Arc::clone(&self.house)));
        room.post(event);
        Ok(Arc::clone(room))
    }
}

impl Visit {
    pub fn ask(&self, asking: Asking) -> Result<(), Rejection> {
        let waiting = Arc::clone(&self.waiting).try_acquire_owned().map_err(|_| Rejection::TooFast)?;
        self.room.post(Event::Ask(self.guest, Box::new(asking), waiting));
        Ok(())
    }

    pub fn note_lag(&self, round_trip: Duration) {
        self.room.post(Event::Lag(self.guest, round_trip));
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.room.post(Event::Leave(self.guest));
    }
}
