//! A game by turns in a hosted room.

use std::collections::BTreeMap;
use std::time::Duration;

use super::contest::{Beginning, Contest, Deed, GuestId};
use crate::experts::Brain;
use crate::host::Clock;
use crate::model::{Action, MAX_PLAYERS, Millis, Refusal, Seat, Seats, Square};
use crate::referee::{Referee, Stop};
use crate::replay::{Meta, Occupant, Origin, Replay};
use crate::room::{Conditions, LiveRoom, Message, Report, Request, Ticket, Viewer};
use crate::script::{self, Loan};
use crate::wire::{Ask, Chair, Denial, Proposal, Stage, ToClient};

const MAX_ACTIONS: usize = 20_000;
/// The most that a player's clock waits, at each turn, for the way to them and back.
const MAX_REFUND: Duration = Duration::from_millis(500);
/// With no clock, a longer thought counts as this long. The game's time would else run out after a day.
const LONGEST_THOUGHT: Duration = Duration::from_secs(60);
/// A running clock is stored this often, so that a restart gives back no more.
const CLOCK_STORED_EVERY: Millis = Millis(5000);

/// The guests who are shown the same: those of one seat, or the spectators.
struct Audience {
    ticket: Ticket,
    guests: Vec<GuestId>,
    conditions: Conditions,
}

pub(super) struct Turns {
    room: LiveRoom,
    clock: Clock,
    audiences: BTreeMap<Option<Seat>, Audience>,
    news: Vec<(GuestId, ToClient)>,
    deeds: Vec<Deed>,
    /// How many actions the journal has, and the time of its last line.
    journalled: (usize, Millis),
    /// By seat, the last action that was taken, with the number of the view that it answered.
    last_taken: [Option<(usize, Action)>; MAX_PLAYERS],
    lags: [Duration; MAX_PLAYERS],
    last_moved_at: Duration,
    is_held: bool,
    /// For the boards that the referee keeps for take-backs.
    history: Loan,
}

impl Turns {
    /// The error is the cause, in one line.
    pub fn begin(Beginning { mut referee, occupants, journal, host }: Beginning) -> Result<Self, String> {
        if usize::from(referee.state().turn.players()) != occupants.len() {
            return Err("the level has another number of players in each game".into());
        }
        let mut last_taken = [None; MAX_PLAYERS];
        for deed in journal {
            if let (Some(seat), Some(action)) = (deed.chair.seat(), deed.action) {
                last_taken[seat.index()] = Some((referee.log().len(), action));
            }
            script::with_replay_limits(|| redo(&mut referee, deed))
                .map_err(|stop| format!("the game cannot be taken up again: {stop}"))?;
        }
        let brain = |occupant: &Occupant| match occupant {
            Occupant::Computer(strength) => Brain::own(*strength),
            _ => None,
        };
        Ok(Self {
            journalled: (referee.log().len(), referee.state().now),
            room: LiveRoom::new(referee, &occupants.iter().map(brain).collect::<Vec<_>>(), host)
                .with_secrets_shown(),
            clock: host.clock.clone(),
            audiences: BTreeMap::new(),
            news: Vec::new(),
            deeds: Vec::new(),
            last_taken,
            lags: Default::default(),
            last_moved_at: host.clock.now(),
            is_held: !journal.is_empty(),
            history: script::POOL.loan(),
        })
    }

    fn referee(&self) -> &Referee {
        self.room.referee()
    }

    fn seat_to_act(&self) -> Seat {
        self.referee().state().turn.seat()
    }

    fn is_timed(&self) -> bool {
        self.referee().state().time_limit.is_some() || self.referee().ticks()
    }

    /// How long until an untimed game stops counting, if it is a person who is thinking.
    fn thought_left(&self) -> Option<Duration> {
        let is_unhurried = !self.is_timed() && self.room.people().contains(self.seat_to_act());
        is_unhurried.then(|| (self.last_moved_at + LONGEST_THOUGHT).saturating_sub(self.clock.now()))
    }

    fn audience(&mut self, seat: Option<Seat>) -> &mut Audience {
        self.audiences.entry(seat).or_insert_with(|| {
            let (ticket, _) =
                self.room.admit(Viewer { seats: Seats::from_iter(seat), sees_under_covers: false });
            Audience { ticket, guests: Vec::new(), conditions: Conditions::default() }
        })
    }

    /// Runs `change`, and writes down the actions that came of it in the name of `seat`.
    fn in_name_of<T>(&mut self, seat: Seat, change: impl FnOnce(&mut LiveRoom) -> T) -> T {
        let mover = self.seat_to_act();
        let done = change(&mut self.room);
        for (number, entry) in self.room.referee().log().iter().enumerate().skip(self.journalled.0) {
            self.deeds.push(Deed {
                chair: seat.into(),
                at: entry.at,
                action: Some(entry.action),
                serial: None,
            });
            self.last_taken[seat.index()] = Some((number, entry.action));
            (self.journalled, self.last_moved_at) = ((number + 1, entry.at), self.clock.now());
        }
        if self.seat_to_act() != mover {
            self.room.allow_for(self.lags[self.seat_to_act().index()]);
        }
        done
    }

    fn ask(&mut self, seat: Seat, number: usize, request: Request) -> Result<(), Denial> {
        let ticket = self.audience(Some(seat)).ticket;
        let is_accepted =
            self.in_name_of(seat, |room| room.receive(ticket, Message { seat, number, request }));
        match self.pass_on_reports() {
            _ if is_accepted => Ok(()),
            Some(refusal) => Err(refusal.into()),
            None if self.referee().has_ended() => Err(Refusal::GameOver.into()),
            None => Err(Denial::TooSoon),
        }
    }

    /// Turns the room's reports into news. A refusal goes into an answer instead, and is returned.
    fn pass_on_reports(&mut self) -> Option<Refusal> {
        let mut refused = None;
        for audience in self.audiences.values_mut() {
            for report in self.room.reports(audience.ticket) {
                let mut send = |report: Report| {
                    let Some((last, others)) = audience.guests.split_last() else { return };
                    self.news.extend(others.iter().map(|&guest| (guest, ToClient::Game(report.clone()))));
                    self.news.push((*last, ToClient::Game(report)));
                };
                match report {
                    Report::Refused(refusal) => refused = Some(refusal),
                    // A client runs the clock itself, and needs the time only when that starts or stops.
                    Report::Time(_) => {}
                    Report::Conditions(conditions) if conditions == audience.conditions => {}
                    Report::Conditions(conditions) => {
                        audience.conditions = conditions;
                        send(report);
                        send(Report::Time(self.room.referee().state().now));
                    }
                    _ => send(report),
                }
            }
        }
        refused
    }
}

fn redo(referee: &mut Referee, deed: &Deed) -> Result<(), Stop> {
    match deed.action {
        Some(action) => referee.apply(deed.at, action).map(drop),
        None => referee.advance(deed.at).map(drop),
    }
}

impl Contest for Turns {
    fn admit(&mut self, guest: GuestId, chair: Option<Chair>) {
        let seat = chair.and_then(Chair::seat);
        let ticket = self.audience(seat).ticket;
        // What is still to be told leads up to the opening, and is only for those who were here before.
        self.update(self.is_held);
        self.pass_on_reports();
        self.audience(seat).guests.push(guest);
        let conditions = Report::Conditions(self.audience(seat).conditions);
        let opening = [Report::Opened(Box::new(self.room.opening(ticket))), conditions];
        self.news.extend(opening.map(|report| (guest, ToClient::Game(report))));
    }

    fn dismiss(&mut self, guest: GuestId) {
        self.audiences.values_mut().for_each(|audience| audience.guests.retain(|&other| other != guest));
    }

    fn play(&mut self, chair: Chair, ask: Ask) -> Result<(), Denial> {
        let seat = chair.seat().ok_or(Denial::NotSeated)?;
        let (number, request) = match ask {
            Ask::Resign | Ask::Play { request: Request::Act(Action::Resign), .. } => {
                let action = if seat == self.seat_to_act() { Action::Resign } else { Action::Forfeit(seat) };
                (self.referee().log().len(), Request::Act(action))
            }
            Ask::Play { number, request } => (number, request),
            _ => return Err(Denial::NotInARoom),
        };
        match request {
            // Its answer was lost with a connection.
            Request::Act(action) if self.last_taken[seat.index()] == Some((number, action)) => Ok(()),
            Request::Act(Action::Undo | Action::AgreeDraw) => Err(Denial::NeedsAgreement),
            Request::Act(action) if action.hinted_move().is_some() => Err(Denial::NotInARoom),
            Request::Act(Action::Redo) | Request::Pause(_) => Err(Denial::NotInARoom),
            Request::Act(_) | Request::Hint | Request::Select(_) => self.ask(seat, number, request),
        }
    }

    fn check_proposal(&self, proposal: Proposal, by: Chair) -> Result<(), Denial> {
        let seat = by.seat().filter(|_| self.is_in(by)).ok_or(Refusal::GameOver)?;
        let has_computer = self.referee().state().turn.seats().any(|seat| !self.room.people().contains(seat));
        match proposal {
            Proposal::Draw if has_computer => Err(Denial::NoDrawWithComputer),
            Proposal::TakeBack => Ok(self.room.undos_back_to(seat).map(drop)?),
            _ => Ok(()),
        }
    }

    fn carry_out(&mut self, proposal: Proposal, by: Chair) -> Result<(), Denial> {
        let seat = by.seat().ok_or(Denial::NotSeated)?;
        match proposal {
            Proposal::Draw => self.ask(seat, self.referee().log().len(), Request::Act(Action::AgreeDraw)),
            Proposal::TakeBack => {
                let taken = self.in_name_of(seat, |room| room.take_back(seat));
                Ok(taken.and(self.pass_on_reports().map_or(Ok(()), Err))?)
            }
            Proposal::Hints | Proposal::Rematch => Ok(()),
        }
    }

    fn note_lag(&mut self, chair: Chair, round_trip: Duration) {
        if let Some(seat) = chair.seat() {
            self.lags[seat.index()] = round_trip.min(MAX_REFUND);
        }
    }

    fn update(&mut self, is_held: bool) {
        self.is_held = is_held;
        let is_standing = is_held && self.is_timed() || self.referee().has_ended();
        self.room.set_held(is_standing);
        self.room.set_resting(self.thought_left() == Some(Duration::ZERO));
        self.in_name_of(self.seat_to_act(), LiveRoom::update);
        let (now, stored) = (self.referee().state().now, self.journalled.1);
        let is_due = self.referee().has_ended() || self.is_timed() && now >= stored + CLOCK_STORED_EVERY;
        if is_due && now > stored {
            self.deeds.push(Deed { chair: self.seat_to_act().into(), at: now, action: None, serial: None });
            self.journalled.1 = now;
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        [self.room.next_tick(), self.thought_left().filter(|left| !left.is_zero())]
            .into_iter()
            .flatten()
            .min()
    }

    fn take_news(&mut self) -> Vec<(GuestId, ToClient)> {
        self.pass_on_reports();
        std::mem::take(&mut self.news)
    }

    fn take_deeds(&mut self) -> Vec<Deed> {
        std::mem::take(&mut self.deeds)
    }

    fn stage(&self) -> Stage {
        let (referee, actions) = (self.referee(), self.referee().log().len());
        let board_bytes = referee.state().board.topology().cell_count() * size_of::<Square>();
        if let Some(fault) = referee.fault() {
            Stage::Stopped(fault.one_line())
        } else if referee.state().is_over() {
            Stage::Over
        } else if actions >= MAX_ACTIONS {
            Stage::Stopped(format!("the game is at the limit of {MAX_ACTIONS} actions in a room"))
        } else if referee.state().now >= Millis::LIMIT && self.is_timed() {
            Stage::Stopped("the game is at the limit of 24 hours on its clock".into())
        } else if !self.history.cover(actions * board_bytes) {
            Stage::Stopped("the server has no memory left for a game as long as this".into())
        } else {
            Stage::Playing
        }
    }

    fn is_in(&self, chair: Chair) -> bool {
        let turn = &self.referee().state().turn;
        chair.seat().is_some_and(|seat| !turn.is_out(turn.player_of(seat)))
    }

    fn awaited(&self) -> Vec<Chair> {
        vec![self.seat_to_act().into()]
    }

    fn goes_on_unattended(&self) -> bool {
        let state = self.referee().state();
        let has_clock = state.time_limit.is_some() && state.question().is_none();
        has_clock || !self.room.people().contains(self.seat_to_act())
    }

    fn replay(&self, occupants: &[Occupant], date: i64) -> String {
        Replay::of(self.referee(), &Meta { date, origin: Origin::Played, players: occupants.to_vec() })
            .to_ron()
    }
}
