//! One racer's part of a race: their game, and the attacks that are on their way to it.

use super::messages::{FLIGHT, OwnBoard, cell_of};
use crate::experts::Pacer;
use crate::model::{Action, Attack, Millis, Racer, Seat, Seats};
use crate::referee::{Progress, Referee, Stop};
use crate::replay::Waits;
use crate::room::dead_end::{SHUFFLE_PAUSE, shuffles_by_itself};
use crate::room::lens::Viewer;
use crate::room::report::Report;
use crate::room::seated::{Room, Ticket};
use crate::room::view::View;

/// An attack waits this much longer than its flight for a racer who does not say that it has arrived.
const LONGEST_ROUND_TRIP: Millis = Millis(1000);

struct Incoming {
    attack: Attack,
    number: u32,
    lands_at: Millis,
}

/// Its times are on the race's clock.
pub(super) struct Lane {
    room: Room,
    ticket: Ticket,
    /// The last that its racer was given.
    pub view: View,
    /// `None` for a person.
    pacer: Option<Pacer>,
    pub waits: Waits,
    pub answered: u32,
    pub target: Option<Racer>,
    inbox: Vec<Incoming>,
    attacks_so_far: u32,
    shuffles_at: Option<Millis>,
}

impl Lane {
    pub fn new(referee: Referee, pacer: Option<Pacer>) -> Self {
        let mut room = Room::new(referee, Seats::default());
        let (ticket, (_, view)) =
            room.admit(Viewer { seats: Seats::from_iter([Seat::FIRST]), sees_under_covers: false });
        let mut lane = Self {
            room,
            ticket,
            view,
            pacer,
            waits: Waits::default(),
            answered: 0,
            target: None,
            inbox: Vec::new(),
            attacks_so_far: 0,
            shuffles_at: None,
        };
        lane.plan_shuffle(Millis(0));
        lane
    }

    pub fn referee(&self) -> &Referee {
        self.room.referee()
    }

    pub fn is_person(&self) -> bool {
        self.pacer.is_none()
    }

    pub fn is_racing(&self) -> bool {
        !self.referee().has_ended()
    }

    pub fn progress(&self) -> Progress {
        self.referee().progress(self.late())
    }

    fn late(&self) -> Millis {
        self.waits.after(usize::MAX)
    }

    fn is_asked(&self) -> bool {
        self.referee().state().question().is_some()
    }

    pub fn own_board(&self, view: View) -> OwnBoard {
        let passes = self.referee().state().gravity.passes();
        OwnBoard { view, answered: self.answered, late: self.late(), passes }
    }

    /// Its racer's views since the last call.
    pub fn take_views(&mut self) -> Vec<View> {
        let view = |report| if let Report::Changed { view, .. } = report { Some(*view) } else { None };
        let views: Vec<View> = self.room.reports(self.ticket).into_iter().filter_map(view).collect();
        if let Some(last) = views.last() {
            self.view = View { events: Vec::new(), turned_up: Vec::new(), ..last.clone() };
        }
        views
    }
}

/// Time.
impl Lane {
    /// When time alone next changes the game.
    pub fn next_tick(&self) -> Option<Millis> {
        let state = self.referee().state();
        let ticks = [self.referee().ticks().then(|| state.now.next_second()), state.deadline()];
        let soonest = ticks.into_iter().flatten().min().filter(|_| self.is_racing() && !self.is_asked());
        Some(soonest? + self.late())
    }

    /// A script's failure stays in the referee, for the race to find.
    pub fn run_clock(&mut self, now: Millis) {
        if self.is_racing() && self.room.run_clock(now - self.late()) == Ok(true) {
            self.plan_shuffle(now);
        }
    }

    /// When something is next done here that no person asks for.
    pub fn next_action(&self) -> Option<Millis> {
        let unasked = [self.inbox.first().map(|incoming| incoming.lands_at), self.shuffles_at];
        let unasked = unasked.into_iter().flatten().filter(|_| !self.is_asked());
        unasked.chain(self.pacer.as_ref().map(|pacer| pacer.due)).min().filter(|_| self.is_racing())
    }

    /// What [`Lane::next_action`] was for. It is then no longer due.
    pub fn take_due(&mut self, now: Millis) -> Option<Action> {
        if !self.is_asked() {
            if self.inbox.first().is_some_and(|incoming| incoming.lands_at <= now) {
                return Some(Action::Suffer(self.inbox.remove(0).attack));
            }
            if self.shuffles_at.take_if(|at| *at <= now).is_some() {
                return Some(Action::Shuffle);
            }
        }
        let (pacer, referee) = (self.pacer.as_mut().filter(|pacer| pacer.due <= now)?, self.room.referee());
        let action = pacer.choose(referee);
        pacer.look(referee, now);
        action
    }

    fn plan_shuffle(&mut self, now: Millis) {
        let is_due = shuffles_by_itself(self.referee());
        self.shuffles_at = is_due.then(|| self.shuffles_at.unwrap_or(now + SHUFFLE_PAUSE));
    }
}

/// Actions.
impl Lane {
    /// The clock has run to `now`, unless a question stops it.
    pub fn act(&mut self, now: Millis, action: Action) -> Result<(), Stop> {
        let state = self.referee().state();
        let (wait, before) = (now - self.late() - state.now, state.board.clone());
        self.room.act(Seat::FIRST, self.room.number(), action)?;
        if wait > Millis(0) {
            self.waits.0.push((self.room.number(), wait));
        }
        self.plan_shuffle(now);
        match (&mut self.pacer, action) {
            (Some(pacer), Action::Suffer(_)) => pacer.suffer(&before, self.room.referee(), now),
            (Some(pacer), _) => pacer.look(self.room.referee(), now),
            (None, _) => {}
        }
        Ok(())
    }

    pub fn select(&mut self, tile: Option<u32>) {
        self.room.look_at(self.ticket, Seat::FIRST, tile.and_then(|id| cell_of(&self.view.board, id)));
    }

    /// Returns the attack's number.
    pub fn expect(&mut self, attack: Attack, now: Millis) -> u32 {
        self.attacks_so_far += 1;
        let lands_at = now + FLIGHT + if self.is_person() { LONGEST_ROUND_TRIP } else { Millis(0) };
        self.inbox.push(Incoming { attack, number: self.attacks_so_far, lands_at });
        self.attacks_so_far
    }

    pub fn brace(&mut self, number: u32, now: Millis) {
        for incoming in self.inbox.iter_mut().filter(|incoming| incoming.number <= number) {
            incoming.lands_at = now;
        }
    }

    /// Returns whether such an attack was on its way here.
    pub fn forget(&mut self, attack: Attack) -> bool {
        let index = self.inbox.iter().position(|incoming| incoming.attack == attack);
        index.map(|index| self.inbox.remove(index)).is_some()
    }
}
