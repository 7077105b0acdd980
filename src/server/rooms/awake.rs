//! A room that is in memory: the events that wait for it, and one turn at dealing with them.

use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use super::crew::{Crew, Task};
use super::event::Event;
use super::keeper::Keeper;
use super::scribe::Scribe;
use crate::server::locking::locked;
use crate::wire::{Id, Rejection};

/// A room is slow while it has had more than a hundredth of the time, by more than this.
const CREDIT: Duration = Duration::from_millis(if cfg!(debug_assertions) { 2000 } else { 50 });
const SHARE: u32 = 100;

/// What all rooms share.
pub struct House {
    /// A room is awake once at most. Whoever needs both this lock and a room's mail takes this first.
    pub awake: Mutex<HashMap<Id, Arc<Awake>>>,
    pub crew: Arc<Crew>,
    pub scribe: Arc<Scribe>,
}

#[derive(Default)]
struct Mail {
    events: VecDeque<Event>,
    /// Whether the room is waiting for a turn, or taking one.
    has_turn: bool,
    /// Why it has gone, if it has.
    gone: Option<Rejection>,
}

/// What only a turn touches.
#[derive(Default)]
struct Inside {
    /// `None` until its first turn.
    keeper: Option<Keeper>,
    alarm: Option<Instant>,
    /// When its share of the time will have paid for its turns.
    paid_up_at: Option<Instant>,
}

pub struct Awake {
    id: Id,
    house: Arc<House>,
    mail: Mutex<Mail>,
    inside: Mutex<Inside>,
    is_slow: AtomicBool,
}

impl Awake {
    pub fn new(id: Id, house: Arc<House>) -> Arc<Self> {
        let (mail, inside, is_slow) = Default::default();
        Arc::new(Self { id, house, mail, inside, is_slow })
    }

    pub fn post(self: &Arc<Self>, event: Event) {
        let mut mail = locked(&self.mail);
        if let Some(why) = &mail.gone {
            return event.reject(why.clone());
        }
        mail.events.push_back(event);
        if !std::mem::replace(&mut mail.has_turn, true) {
            drop(mail);
            self.house.crew.push(Arc::clone(self) as _);
        }
    }

    /// Plays the room again from what is stored.
    fn wake_up(self: &Arc<Self>) -> Result<Keeper, Rejection> {
        let (key, stored) = self.house.scribe.catch_up().load(&self.id, crate::host::now().as_second())?;
        let room = Arc::downgrade(self);
        let door = move |event| {
            if let Some(room) = room.upgrade() {
                room.post(event);
            }
        };
        Keeper::new(key, stored, Arc::new(door))
    }

    /// Deals with the oldest event, and returns whether the room may sleep.
    fn step(self: &Arc<Self>, inside: &mut Inside) -> Result<bool, Rejection> {
        let keeper = match &mut inside.keeper {
            Some(keeper) => keeper,
            none => none.insert(self.wake_up()?),
        };
        let event = locked(&self.mail).events.pop_front();
        if let Some(parcel) = keeper.step(event.unwrap_or(Event::Wake))? {
            self.house.scribe.take(parcel);
        }
        // An alarm that rings too early only sets the next.
        let now = Instant::now();
        inside.alarm.take_if(|at| *at <= now);
        if let Some(at) =
            keeper.next_tick().map(|wait| now + wait).filter(|&at| inside.alarm.is_none_or(|set| at < set))
        {
            inside.alarm = Some(at);
            self.house.crew.set_alarm(at, Arc::downgrade(self) as Weak<dyn Task>);
        }
        Ok(keeper.may_sleep())
    }

    /// Leaves the house, unless `is_wanted` says otherwise of its mail. Returns whether it has.
    fn leave(&self, why: Rejection, is_wanted: impl FnOnce(&Mail) -> bool) -> bool {
        let (mut awake, mut mail) = (locked(&self.house.awake), locked(&self.mail));
        if is_wanted(&mail) {
            return false;
        }
        awake.remove(&self.id);
        mail.events.drain(..).for_each(|event| event.reject(why.clone()));
        mail.gone = Some(why);
        true
    }
}

impl Task for Awake {
    fn take_turn(self: Arc<Self>) {
        let (mut inside, began) = (locked(&self.inside), Instant::now());
        let stepped = catch_unwind(AssertUnwindSafe(|| self.step(&mut inside)));
        let has_left = match stepped.unwrap_or(Err(Rejection::Unavailable)) {
            Ok(may_sleep) => may_sleep && self.leave(Rejection::Unavailable, |mail| !mail.events.is_empty()),
            Err(why) => self.leave(why, |_| false),
        };
        if has_left {
            // Its guests' sockets close with their outboxes, and they come back to what is stored.
            inside.keeper = None;
            return;
        }
        // A slow turn is stretched by its low priority, so the debt has a ceiling.
        let (owed, taken) = (
            inside.paid_up_at.map_or(Duration::ZERO, |at| at.saturating_duration_since(began)),
            began.elapsed(),
        );
        let owed = (owed + taken * SHARE).min(2 * CREDIT * SHARE);
        inside.paid_up_at = Some(began + owed);
        self.is_slow.store(owed > CREDIT * SHARE, Relaxed);
        drop(inside);

        let mut mail = locked(&self.mail);
        mail.has_turn = !mail.events.is_empty();
        if mail.has_turn {
            drop(mail);
            self.house.crew.push(Arc::clone(&self) as _);
        }
    }

    fn is_slow(&self) -> bool {
        self.is_slow.load(Relaxed)
    }

    fn ring(self: Arc<Self>) {
        self.post(Event::Wake);
    }
}
