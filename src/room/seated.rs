//! The heart of a room: who may do what, and who is told. It has no clock but the one handed in.

use super::lens::{Lens, Position, Record, Viewer};
use super::report::Report;
use super::view::{History, Offer, View};
use crate::experts::position_changed;
use crate::level::{Gestures, Look, Presentation};
use crate::model::{Action, Cell, Event, LegalMoves, Millis, Question, Refusal, Seat, Seats};
use crate::referee::{Referee, Stop};
use crate::replay::Venue;
use crate::rules::State;

/// Names a viewer that a room has admitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(usize);

struct Guest {
    lens: Lens,
    /// Those that it has not collected yet.
    reports: Vec<Report>,
}

pub struct Room {
    referee: Referee,
    /// The seats that the computer has.
    computers: Seats,
    guests: Vec<Guest>,
}

/// Actions.
impl Room {
    pub fn new(referee: Referee, computers: Seats) -> Self {
        Self { referee, computers, guests: Vec::new() }
    }

    /// For whoever hosts the room: to save its game, or to think for one of its seats.
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// How many actions it has taken.
    pub fn number(&self) -> usize {
        self.referee.log().len()
    }

    pub fn seat_to_act(&self) -> Seat {
        self.referee.state().turn.seat()
    }

    /// Judges an action without taking it.
    pub fn check(&self, seat: Seat, action: Action) -> Result<(), Refusal> {
        self.check_seat(seat, action)?;
        self.referee.check(action)
    }

    /// Anybody at the board may undo, redo, or turn the page of a story. The rest is for whoever is to act.
    fn check_seat(&self, seat: Seat, action: Action) -> Result<(), Refusal> {
        let state = self.referee.state();
        let is_for_anybody = match action {
            Action::Forfeit(leaver) if leaver != seat => return Err(Refusal::NotYourTurn),
            Action::Undo | Action::Redo | Action::Forfeit(_) | Action::AgreeDraw => true,
            Action::Answer(_) => state.question().is_some_and(Question::is_page),
            _ => state.is_over(),
        };
        if seat != self.seat_to_act() && !(is_for_anybody && state.turn.seats().any(|other| other == seat)) {
            return Err(Refusal::NotYourTurn);
        }
        // There is nothing to undo until a person has moved.
        if action == Action::Undo
            && !self.computers.is_empty()
            && self.referee.movers().all(|mover| self.computers.contains(mover))
        {
            return self.referee.check(action).and(Err(Refusal::NothingToUndo));
        }
        Ok(())
    }

    /// Refuses what was decided on an earlier view, so that nothing that is late or repeated is taken.
    pub fn check_number(&self, number: usize) -> Result<(), Refusal> {
        if number == self.number() { Ok(()) } else { Err(Refusal::Stale) }
    }

    /// Takes an action of `seat`, who decided on it at the view with this `number`.
    pub fn act(&mut self, seat: Seat, number: usize, action: Action) -> Result<(), Stop> {
        self.check_number(number)?;
        self.take(seat, self.referee.state().now, action, None).map(drop)
    }

    fn take(
        &mut self,
        seat: Seat,
        at: Millis,
        action: Action,
        order: Option<&[u16]>,
    ) -> Result<Vec<Event>, Stop> {
        self.check_seat(seat, action)?;
        let taken = self.referee.apply_with(at, action, order);
        match &taken {
            Ok(events) => {
                let is_move = action.hinted_move().is_none();
                if is_move {
                    self.guests.iter_mut().for_each(|guest| guest.lens.looks_at = None);
                }
                self.announce(events, is_move);
            }
            Err(Stop::Fault(_)) => self.announce(&[], true),
            Err(Stop::Refused(_)) => {}
        }
        taken
    }

    /// Lets the clock run to `to`, and returns whether that has changed the position.
    pub fn run_clock(&mut self, to: Millis) -> Result<bool, Stop> {
        let is_quiet = !self.referee.ticks() && self.referee.state().deadline().is_none_or(|end| to < end);
        if is_quiet && self.referee.advance(to).is_ok() {
            let now = self.referee.state().now;
            self.tell(|_| Some(Report::Time(now)));
            return Ok(false);
        }
        let mut before = self.referee.state().clone();
        let advanced = self.referee.advance(to);
        let (after, events) = (self.referee.state(), advanced.as_deref().unwrap_or_default());
        before.now = after.now;
        let has_changed = before != *after;
        let is_new_position = has_changed && position_changed(&before, after);
        if has_changed || !events.is_empty() || matches!(advanced, Err(Stop::Fault(_))) {
            self.announce(events, is_new_position);
        } else {
            self.tell(|_| Some(Report::Time(before.now)));
        }
        advanced.map(|_| is_new_position)
    }

    /// See [`Referee::prepare_undo`].
    pub(super) fn prepare_undo(&mut self) -> bool {
        self.referee.prepare_undo()
    }

    /// Puts another game in this one's place, for the same viewers, and returns this one.
    pub(super) fn replace(&mut self, referee: Referee, computers: Seats) -> Referee {
        self.computers = computers;
        let old = std::mem::replace(&mut self.referee, referee);
        for index in 0..self.guests.len() {
            let viewer = self.guests[index].lens.viewer;
            self.guests[index].lens = Lens::new(viewer);
            let opened = Report::Opened(Box::new(self.opening(Ticket(index))));
            self.guests[index].reports.push(opened);
        }
        old
    }
}

/// Viewers.
impl Room {
    /// Returns the new viewer's ticket, and the game as it stands.
    pub fn admit(&mut self, viewer: Viewer) -> (Ticket, (Presentation, View)) {
        let ticket = Ticket(self.guests.len());
        self.guests.push(Guest { lens: Lens::new(viewer), reports: Vec::new() });
        (ticket, self.opening(ticket))
    }

    /// What the viewer has not been told yet, oldest first.
    pub fn reports(&mut self, ticket: Ticket) -> Vec<Report> {
        std::mem::take(&mut self.guests[ticket.0].reports)
    }

    pub(super) fn viewer(&self, ticket: Ticket) -> Viewer {
        self.guests[ticket.0].lens.viewer
    }

    pub(super) fn reseat(&mut self, ticket: Ticket, seats: Seats) {
        self.guests[ticket.0].lens.viewer.seats = seats;
    }

    pub(super) fn tell_one(&mut self, ticket: Ticket, report: Report) {
        self.guests[ticket.0].reports.push(report);
    }

    /// Gives each viewer what `report_for` has for it.
    pub(super) fn tell(&mut self, report_for: impl Fn(Viewer) -> Option<Report>) {
        for guest in &mut self.guests {
            guest.reports.extend(report_for(guest.lens.viewer));
        }
    }

    /// A covered tile shows its face to the player who selects it, until another is selected or a move
    /// is made. Returns whether one does now.
    pub(super) fn look_at(&mut self, ticket: Ticket, seat: Seat, cell: Option<Cell>) -> bool {
        let tile = cell.filter(|&cell| seat == self.seat_to_act() && self.can_select(cell));
        let tile = tile.and_then(|cell| self.referee.state().board.tile(cell));
        let id = tile.filter(|tile| tile.is_covered()).map(|tile| tile.id);
        if std::mem::replace(&mut self.guests[ticket.0].lens.looks_at, id) != id {
            let view = Box::new(self.view(ticket, &[]));
            self.tell_one(ticket, Report::Changed { view, is_new_position: false });
        }
        id.is_some()
    }

    fn can_select(&self, cell: Cell) -> bool {
        let (traits, state) = (self.referee.level().traits, self.referee.state());
        traits.look == Look::Tiles
            && match traits.gestures {
                Gestures::Pairs => state.board.tile(cell).is_some_and(|tile| !tile.is_locked()),
                Gestures::Points => false,
                Gestures::Listed => LegalMoves::new(self.referee.legal_actions())
                    .selectable(&state.board, traits.is_solo())
                    .contains(&cell),
            }
    }

    fn announce(&mut self, events: &[Event], is_new_position: bool) {
        for ticket in (0..self.guests.len()).map(Ticket) {
            let view = Box::new(self.view(ticket, events));
            self.tell_one(ticket, Report::Changed { view, is_new_position });
        }
    }

    pub(super) fn opening(&mut self, ticket: Ticket) -> (Presentation, View) {
        let events = if self.number() == 0 { self.referee.opening_events().to_vec() } else { Vec::new() };
        (self.referee.level().presentation.clone(), self.view(ticket, &events))
    }

    /// The game as it stands, for one viewer. `events` led to it from that viewer's last view.
    pub fn view(&mut self, ticket: Ticket, events: &[Event]) -> View {
        let has_shuffled = events.iter().any(|event| match event {
            Event::Undone => self.referee.last_undone() == Some(Action::Shuffle),
            other => *other == Event::Shuffled,
        });
        let (offer, history) = (self.offer(self.viewer(ticket).seats), self.history());
        let before_last_move = self.referee.earlier_states().next_back().map(Position::of);
        let record = Record { number: self.number(), offer, history, before_last_move, has_shuffled };
        self.guests[ticket.0].lens.view(self.referee.level(), self.referee.state(), events, record)
    }

    fn offer(&self, seats: Seats) -> Offer {
        let (state, traits) = (self.referee.state(), self.referee.level().traits);
        let is_turn = is_awaited(state, seats);
        let mut offer = Offer { is_turn, ..Offer::default() };
        if is_turn {
            offer.others = self.referee.legal_presses();
            if traits.gestures == Gestures::Listed {
                offer.moves = LegalMoves::new(self.referee.legal_actions());
            }
        }
        let controls =
            [Action::Undo, Action::Redo].into_iter().chain(traits.can_shuffle.then_some(Action::Shuffle));
        offer
            .others
            .extend(controls.filter(|&action| seats.iter().any(|seat| self.check(seat, action).is_ok())));
        offer
    }

    fn history(&self) -> History {
        let referee = &self.referee;
        let pairs = || referee.standing_moves().filter(|action| matches!(action, Action::Match(..))).count();
        History {
            last_move: referee.standing_moves().next_back(),
            is_assisted: referee.is_assisted(),
            pairs: if referee.state().is_over() { pairs() } else { 0 },
            win_bonus: referee.win_bonus(),
        }
    }
}

/// Whether the game is waiting for one of these seats. A page of a story waits for anybody.
pub(super) fn is_awaited(state: &State, seats: Seats) -> bool {
    let is_page = state.question().is_some_and(Question::is_page);
    !state.is_over() && (seats.contains(state.turn.seat()) || is_page && !seats.is_empty())
}

/// A replay does not say who took each action, so it comes from whoever is to act, unless it names its seat.
impl Venue for Room {
    fn of(referee: Referee) -> Self {
        Self::new(referee, Seats::default())
    }

    fn referee(&self) -> &Referee {
        &self.referee
    }

    fn advance(&mut self, to: Millis) -> Result<Vec<Event>, Stop> {
        self.referee.advance(to)
    }

    fn apply_with(&mut self, at: Millis, action: Action, order: Option<&[u16]>) -> Result<Vec<Event>, Stop> {
        let seat = if let Action::Forfeit(leaver) = action { leaver } else { self.seat_to_act() };
        self.take(seat, at, action, order)
    }
}
