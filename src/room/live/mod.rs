//! A room in real time: its clock, pauses, take-backs, hints, automatic shuffles and computer players.

mod coach;
mod computers;
mod request;
mod secrets;
pub(super) mod stopwatch;

use std::time::Duration;

use self::coach::Coach;
use self::computers::Computers;
pub use self::request::{Message, Request};
use self::secrets::Secrets;
use self::stopwatch::Stopwatch;
use super::dead_end::{SHUFFLE_PAUSE, shuffles_by_itself};
use super::lens::Viewer;
use super::report::{Conditions, Report};
use super::seated::{Room, Ticket};
use super::view::View;
use crate::experts::Brain;
use crate::host::Host;
use crate::level::Presentation;
use crate::model::{Action, Allowance, Millis, Refusal, Seat, Seats};
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::rules::State;

/// How much of a frame may go into replaying the game for an undo.
const UNDO_SLICE: Duration = Duration::from_millis(8);

pub struct LiveRoom {
    room: Room,
    host: Host,
    stopwatch: Stopwatch,
    paused: bool,
    held: bool,
    /// While it is, the clock stands, but the game goes on.
    is_resting: bool,
    computers: Computers,
    coach: Coach,
    secrets: Secrets,
    /// When a dead end will be shuffled without the player asking.
    shuffles_at: Option<Millis>,
    /// Undos that were asked for and are still being worked out.
    pending_undos: usize,
    /// The seat that last acted or asked for a hint. Undos are made in its name, and only it is advised.
    asker: Seat,
    /// What the viewers were last told.
    told: Option<Conditions>,
}

/// For whoever hosts it.
impl LiveRoom {
    /// `brains` are by seat, and a seat with none is a person's. The clock starts with the first update.
    pub fn new(referee: Referee, brains: &[Option<Brain>], host: &Host) -> Self {
        let computers = Computers::new(brains);
        let mut live = Self {
            secrets: Secrets::Kept(Box::new(referee.state().clone())),
            room: Room::new(referee, computers.seats()),
            host: host.clone(),
            stopwatch: Stopwatch::new(host.clock.clone()),
            paused: false,
            held: false,
            is_resting: false,
            computers,
            coach: Coach::new(),
            shuffles_at: None,
            pending_undos: 0,
            asker: Seat::FIRST,
            told: None,
        };
        live.plan_shuffle();
        live
    }

    pub fn referee(&self) -> &Referee {
        self.room.referee()
    }

    /// The seats that the computer does not have.
    pub fn people(&self) -> Seats {
        self.state().turn.seats().filter(|&seat| !self.computers.seats().contains(seat)).collect()
    }

    /// Whether the game has shown something about its deal that could not be seen at the start.
    pub fn has_shown_secrets(&self) -> bool {
        matches!(self.secrets, Secrets::Seen)
    }

    /// Spares the work of [`LiveRoom::has_shown_secrets`], where no deal is ever tried twice.
    pub fn with_secrets_shown(self) -> Self {
        Self { secrets: Secrets::Seen, ..self }
    }

    /// See [`Room::admit`].
    pub fn admit(&mut self, viewer: Viewer) -> (Ticket, (Presentation, View)) {
        self.told = None;
        self.room.admit(viewer)
    }

    /// The game as it stands, for a viewer that has lost what it was told.
    pub fn opening(&mut self, ticket: Ticket) -> (Presentation, View) {
        self.room.opening(ticket)
    }

    /// Gives a viewer other seats, from the next view on.
    pub fn reseat(&mut self, ticket: Ticket, seats: Seats) {
        self.room.reseat(ticket, seats);
    }

    /// What the viewer has not been told yet, oldest first.
    pub fn reports(&mut self, ticket: Ticket) -> Vec<Report> {
        self.tell_conditions();
        self.room.reports(ticket)
    }

    /// Goes on with another game in this one's place, and returns this one.
    pub fn replace(&mut self, referee: Referee, brains: &[Option<Brain>]) -> Referee {
        self.computers = Computers::new(brains);
        let old = self.room.replace(referee, self.computers.seats());
        (self.coach, self.shuffles_at, self.pending_undos) = (Coach::new(), None, 0);
        self.secrets.follow(self.room.referee().state());
        self.plan_shuffle();
        self.stopwatch.stop();
        self.sync_stopwatch();
        old
    }

    /// Stops the clock while the board cannot be shown, whether or not the player has paused.
    pub fn set_held(&mut self, held: bool) {
        if held != self.held {
            self.tick();
            self.held = held;
            self.sync_stopwatch();
        }
    }

    /// Stops the clock of a game that is played over days.
    pub fn set_resting(&mut self, is_resting: bool) {
        if is_resting != self.is_resting {
            self.tick();
            self.is_resting = is_resting;
            self.sync_stopwatch();
        }
    }

    /// Stops the clock for as long as the news of a move takes to reach the next player, and theirs to come back.
    pub fn allow_for(&mut self, lag: Duration) {
        self.stopwatch.wait(lag);
    }

    /// Runs the clock, and collects what hints and computer players have found. Returns why an outside
    /// engine has forfeited, if one has.
    pub fn update(&mut self) -> Option<Problem> {
        self.tick();
        self.work_on_undos();
        if self.paused || self.held || self.is_undoing() || self.referee().fault().is_some() {
            return None;
        }
        self.poll_coach();
        let forfeit = self.poll_computer();
        if self.shuffles_at.take_if(|at| *at <= self.room.referee().state().now).is_some() {
            self.apply(self.room.seat_to_act(), Action::Shuffle);
        }
        forfeit
    }

    /// How long until a clock on screen, or the game itself, next changes.
    pub fn next_tick(&self) -> Option<Duration> {
        if self.is_undoing() {
            return Some(Duration::ZERO);
        }
        let (state, now) = (self.state(), self.stopwatch.read()?);
        let instants = [
            self.shows_seconds().then(|| now.next_second()),
            state.deadline().map(|deadline| now.next_second_before(deadline)),
            state.hud.message_at(state.now).map(|(_, until)| until),
            self.shuffles_at,
            self.computers.waits_until(self.referee()),
        ];
        let soonest = instants.into_iter().flatten().min()?;
        Some(Duration::from_millis((soonest - now).0.into()))
    }
}

/// Requests.
impl LiveRoom {
    /// Carries out what a viewer asks, and says whether that was accepted.
    pub fn receive(&mut self, from: Ticket, Message { seat, number, request }: Message) -> bool {
        let may_ask = match request {
            _ if !self.speaks_for(from, seat) => Err(Refusal::NotYourTurn),
            Request::Act(_) | Request::Hint => self.room.check_number(number),
            Request::Select(_) | Request::Pause(_) => Ok(()),
        };
        if let Err(refusal) = may_ask {
            self.room.tell_one(from, Report::Refused(refusal));
            return false;
        }
        match request {
            Request::Act(action) => return self.act(seat, action),
            Request::Hint => return self.seek_hint(seat),
            Request::Select(cell) => {
                if self.room.look_at(from, seat, cell) {
                    self.secrets = Secrets::Seen;
                }
            }
            Request::Pause(paused) => {
                self.tick();
                self.paused = paused;
                self.sync_stopwatch();
            }
        }
        true
    }

    /// How many undos, as people make them, strike out the last move of `seat`.
    pub fn undos_back_to(&self, seat: Seat) -> Result<usize, Refusal> {
        self.room.check(seat, Action::Undo)?;
        let (people, movers) = (self.people(), Vec::from_iter(self.referee().movers()));
        let last = movers.iter().rposition(|&mover| mover == seat).ok_or(Refusal::NothingToUndo)?;
        let undos = movers[last..].iter().filter(|&&mover| people.contains(mover)).count();
        let left = self.state().allowances.left(Allowance::Undo);
        if left.is_some_and(|left| (left as usize) < undos) {
            Err(Refusal::NoneLeft(Allowance::Undo))
        } else {
            Ok(undos)
        }
    }

    /// Strikes out the last move of `seat`, and all that followed it.
    pub fn take_back(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.tick();
        (self.pending_undos, self.asker) = (self.undos_back_to(seat)?, seat);
        self.work_on_undos();
        Ok(())
    }

    fn speaks_for(&self, ticket: Ticket, seat: Seat) -> bool {
        self.room.viewer(ticket).seats.contains(seat)
    }

    fn act(&mut self, seat: Seat, action: Action) -> bool {
        self.asker = seat;
        if action == Action::Undo {
            self.tick();
            self.pending_undos += 1;
            return self.work_on_undos();
        }
        if self.is_undoing() || !self.apply(seat, action) {
            return false;
        }
        while action == Action::Redo && self.can_go_past_computer(action) {
            if !self.apply(seat, action) {
                break;
            }
        }
        self.coach.judge_puzzle(self.room.referee(), &self.host.jobs, false);
        true
    }

    /// Whether the computer is to move against a person, and this undo or redo would go on past it.
    fn can_go_past_computer(&self, action: Action) -> bool {
        !self.people().is_empty()
            && self.computers.seat_to_move(self.state()).is_some()
            && self.room.check(self.asker, action).is_ok()
    }

    /// With scripts, an undo plays the game again without its last move. That can take longer than a
    /// frame, so it is done in slices. Returns false if an undo was refused.
    fn work_on_undos(&mut self) -> bool {
        let slice_ends = self.host.clock.now() + UNDO_SLICE;
        let mut is_accepted = true;
        while self.is_undoing() && is_accepted && self.host.clock.now() < slice_ends {
            if let Err(refusal) = self.room.check(self.asker, Action::Undo) {
                self.tell_seat(self.asker, &Report::Refused(refusal));
                is_accepted = false;
            } else if self.room.prepare_undo() {
                is_accepted = self.apply(self.asker, Action::Undo);
                if !self.can_go_past_computer(Action::Undo) {
                    self.pending_undos -= 1;
                    self.coach.judge_puzzle(self.room.referee(), &self.host.jobs, true);
                }
            }
        }
        if !is_accepted {
            self.pending_undos = 0;
        }
        self.sync_stopwatch();
        is_accepted
    }

    /// Asking again while a hint is showing would spend another for nothing, so that does nothing.
    fn seek_hint(&mut self, seat: Seat) -> bool {
        let refusal = if seat != self.room.seat_to_act() {
            Refusal::NotYourTurn
        } else if self.coach.hint.is_some() || self.coach.is_seeking_hint() {
            return true;
        } else if self.state().allowances.has(Allowance::Hint) {
            self.asker = seat;
            self.coach.seek_hint(self.room.referee(), &self.host.jobs);
            return true;
        } else {
            Refusal::NoneLeft(Allowance::Hint)
        };
        self.tell_seat(seat, &Report::Refused(refusal));
        false
    }
}

/// What it does by itself.
impl LiveRoom {
    fn state(&self) -> &State {
        self.referee().state()
    }

    fn is_undoing(&self) -> bool {
        self.pending_undos > 0
    }

    fn shows_seconds(&self) -> bool {
        self.state().turn.is_solo() || self.referee().ticks()
    }

    fn sync_stopwatch(&mut self) {
        let state = self.room.referee().state();
        let is_waiting =
            self.paused || self.held || self.is_resting || self.is_undoing() || state.question().is_some();
        if is_waiting || self.referee().has_ended() {
            self.stopwatch.stop();
        } else {
            self.stopwatch.run_from(state.now);
        }
    }

    fn tick(&mut self) {
        if let Some(now) = self.stopwatch.read().filter(|&now| now > self.state().now) {
            if self.room.run_clock(now) == Ok(true) {
                self.leave_position(true);
            }
            self.secrets.follow(self.room.referee().state());
        }
        self.sync_stopwatch();
    }

    fn apply(&mut self, seat: Seat, action: Action) -> bool {
        self.tick();
        let applied = self.room.act(seat, self.room.number(), action);
        match &applied {
            Ok(()) => {
                self.leave_position(false);
                self.coach.hint = action.hinted_move();
                self.secrets.follow(self.room.referee().state());
            }
            Err(Stop::Refused(refusal)) => self.tell_seat(seat, &Report::Refused(refusal.clone())),
            Err(Stop::Fault(_)) => {}
        }
        self.sync_stopwatch();
        applied.is_ok()
    }

    /// Drops all that was being worked out for the old position.
    fn leave_position(&mut self, by_itself: bool) {
        self.coach.start_over(self.room.referee(), &self.host.jobs, by_itself);
        self.computers.cancel();
        self.plan_shuffle();
    }

    fn plan_shuffle(&mut self) {
        if shuffles_by_itself(self.room.referee()) {
            self.shuffles_at.get_or_insert(self.room.referee().state().now + SHUFFLE_PAUSE);
        } else {
            self.shuffles_at = None;
        }
    }

    fn poll_coach(&mut self) {
        let Some(advice) = self.coach.poll() else { return };
        if let Some(hint) = advice.action().and_then(Action::as_hint) {
            self.apply(self.asker, hint);
        }
        self.tell_seat(self.asker, &Report::Advised(advice));
    }

    fn poll_computer(&mut self) -> Option<Problem> {
        let answer = self.computers.poll(self.room.referee());
        if let Some(answer) = &answer {
            self.apply(self.room.seat_to_act(), *answer.as_ref().unwrap_or(&Action::Resign));
        }
        if self.referee().fault().is_none() {
            self.computers.think(self.room.referee(), &self.host.jobs);
        }
        answer?.err()
    }

    fn tell_seat(&mut self, seat: Seat, report: &Report) {
        self.room.tell(|viewer| viewer.seats.contains(seat).then(|| report.clone()));
    }

    fn tell_conditions(&mut self) {
        let for_all = Conditions {
            is_paused: self.paused,
            is_running: self.stopwatch.read().is_some(),
            is_timed: self.shows_seconds() || self.state().time_limit.is_some(),
            is_undoing: self.is_undoing(),
            is_about_to_shuffle: self.shuffles_at.is_some(),
            ..Conditions::default()
        };
        let for_asker = Conditions {
            hint: self.coach.hint,
            is_seeking_hint: self.coach.is_seeking_hint(),
            setback: self.coach.setback.filter(|_| !self.state().is_over()),
            ..for_all
        };
        if self.told.replace(for_asker) != Some(for_asker) {
            let asker = self.asker;
            self.room.tell(|viewer| {
                Some(Report::Conditions(if viewer.seats.contains(asker) { for_asker } else { for_all }))
            });
        }
    }
}
