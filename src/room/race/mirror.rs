//! A racer's copy of a race, kept up to date from its reports. It shows their own moves at once: the view
//! on screen is the race's last, with the attempts that are still unanswered played on top.

use std::time::Duration;

use super::forecast::foresee;
use super::messages::{
    Attempt, COUNTDOWN, FLIGHT, Opening, OwnBoard, RaceCard, RaceClock, RaceReport, RaceRequest, RivalView,
};
use crate::model::{Action, ButtonId, Cell, Effect, Event, Millis, Racer, Refusal, ScriptSound, Tile};
use crate::referee::Progress;
use crate::room::view::View;
use crate::rules::{Gravity, Passes};

/// What has happened since the last look.
#[derive(Debug)]
pub enum RaceNews {
    /// Another race has taken this one's place.
    NewRound,
    /// The racer's board has come, at the start or with a new connection.
    Dealt,
    Changed {
        before: Box<View>,
        after: Box<View>,
    },
    Refused(Refusal),
    Attack {
        from: Racer,
        to: Racer,
        id: ButtonId,
    },
}

struct Pending {
    attempt: Attempt,
    /// Whether the screen has shown its match.
    was_shown: bool,
}

struct Own {
    confirmed: OwnBoard,
    shown: View,
}

/// Its `now`s are on any steady clock.
pub struct RaceMirror {
    pub card: RaceCard,
    /// By racer.
    pub field: Vec<RivalView>,
    /// As it stood at `heard_at`.
    clock: RaceClock,
    heard_at: Duration,
    own: Option<Own>,
    pending: Vec<Pending>,
    last_serial: u32,
    target: Option<Racer>,
    /// The covered tile that the race was last told is selected.
    selected: Option<u32>,
    /// The attacks on this racer that are in flight, each with the time at which it arrives.
    flights: Vec<(Duration, u32)>,
    outbox: Vec<RaceRequest>,
    news: Vec<RaceNews>,
}

/// What the racer has been told.
impl RaceMirror {
    /// `None` unless the report opens a race that makes sense.
    pub fn new(report: RaceReport, now: Duration) -> Option<Self> {
        let RaceReport::Opened(opening) = report else { return None };
        let mut mirror = Self::empty(&opening, now)?;
        mirror.open(*opening, now);
        Some(mirror)
    }

    fn empty(Opening { card, clock, field, .. }: &Opening, now: Duration) -> Option<Self> {
        let has_everybody =
            Racer::all(field.len()).count() == card.names.len() && field.len() == card.names.len();
        (has_everybody && card.you.is_none_or(|you| you.index() < field.len())).then(|| Self {
            card: card.clone(),
            field: field.clone(),
            clock: clock.clone(),
            heard_at: now,
            own: None,
            pending: Vec::new(),
            last_serial: 0,
            target: None,
            selected: None,
            flights: Vec::new(),
            outbox: Vec::new(),
            news: Vec::new(),
        })
    }

    /// `None` for a spectator, and during the countdown.
    pub fn view(&self) -> Option<&View> {
        self.own.as_ref().map(|own| &own.shown)
    }

    pub fn clock(&self) -> &RaceClock {
        &self.clock
    }

    pub fn is_counting_down(&self) -> bool {
        !self.clock.has_begun
    }

    /// How long until the start.
    pub fn countdown(&self) -> Millis {
        COUNTDOWN - self.clock.elapsed
    }

    /// By racer. The racer's own counts the matches that are still unanswered.
    pub fn progress(&self) -> Vec<Progress> {
        let mut field: Vec<_> = self.field.iter().map(|seen| seen.progress).collect();
        if let Some((you, view)) = self.card.you.zip(self.view()) {
            (field[you.index()].tiles, field[you.index()].score) = (view.board.tiles().count(), view.score);
        }
        field
    }

    /// Whom the racer has chosen to attack, while that rival is still racing.
    pub fn chosen_target(&self) -> Option<Racer> {
        self.target.filter(|target| self.field[target.index()].progress.is_racing())
    }

    /// Whom the racer's next attack would go to.
    pub fn target(&self) -> Option<Racer> {
        let you = self.card.you.filter(|_| self.card.has_attacks && self.can_act())?;
        self.chosen_target().or_else(|| self.card.measure.usual_target(&self.progress(), you))
    }

    pub fn can_act(&self) -> bool {
        !self.clock.is_over && self.view().is_some_and(|view| !view.is_over())
    }

    pub fn is_waiting_for_answer(&self) -> bool {
        !self.pending.is_empty()
    }

    /// When [`RaceMirror::update`] next has something to send.
    pub fn next_wake(&self) -> Option<Duration> {
        self.flights.first().map(|&(arrives, _)| arrives)
    }
}

/// What the racer does.
impl RaceMirror {
    /// A move that the view shows to be wrong is refused here, and is not sent.
    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let own = self.own.as_ref().ok_or(Refusal::NotYourTurn)?;
        if self.clock.is_over {
            return Err(Refusal::GameOver);
        }
        foresee(&self.card, own.gravity(), &own.shown, action)?;
        let attempt = self.attempt(action).ok_or(Refusal::NotYourTurn)?;
        self.pending.push(Pending { attempt, was_shown: false });
        self.outbox.push(RaceRequest::Act(attempt));
        Ok(())
    }

    /// For a caller that sends it, and shows nothing until it is answered. `None` while there is no board.
    pub fn attempt(&mut self, action: Action) -> Option<Attempt> {
        self.last_serial = self.last_serial.saturating_add(1);
        Some(Attempt::on(&self.view()?.board, self.last_serial, action))
    }

    /// Tells the race which tile is selected, so that it shows the face of a covered one.
    pub fn select(&mut self, cell: Option<Cell>) {
        let tile = cell.and_then(|cell| self.view()?.board.tile(cell)).filter(|tile| tile.is_covered());
        let id = tile.map(|tile: &Tile| tile.id);
        if std::mem::replace(&mut self.selected, id) != id {
            self.outbox.push(RaceRequest::Select(id));
        }
    }

    pub fn choose_target(&mut self, target: Option<Racer>) {
        self.target =
            target.filter(|&target| target.index() < self.field.len() && Some(target) != self.card.you);
        self.outbox.push(RaceRequest::Target(self.target));
    }

    /// What is to be sent, in this order.
    pub fn take_requests(&mut self) -> Vec<RaceRequest> {
        std::mem::take(&mut self.outbox)
    }
}

/// Following the race.
impl RaceMirror {
    pub fn follow(&mut self, report: RaceReport, now: Duration) {
        match report {
            RaceReport::Opened(opening) => self.open(*opening, now),
            RaceReport::Clock(clock) => {
                self.pending.retain(|_| !clock.is_over);
                (self.clock, self.heard_at) = (clock, now);
            }
            RaceReport::Board(board) => self.confirm(*board),
            RaceReport::Refused(serial, refusal) => {
                if let Some(index) = self.pending.iter().position(|pending| pending.attempt.serial == serial)
                {
                    self.pending.remove(index);
                    self.show(Vec::new(), Vec::new());
                    self.news.push(RaceNews::Refused(refusal));
                }
            }
            RaceReport::Rival(racer, seen) => {
                if let Some(known) = self.field.get_mut(racer.index()) {
                    *known = seen;
                }
            }
            RaceReport::Attack { from, to, .. } if from.max(to).index() >= self.field.len() => {}
            RaceReport::Attack { from, to, id, number } => {
                if self.card.you == Some(to) {
                    self.flights.push((now + Duration::from_millis(FLIGHT.0.into()), number));
                }
                self.news.push(RaceNews::Attack { from, to, id });
            }
        }
    }

    /// Runs the clock, shows the attempts that have not been answered, and returns what has happened.
    pub fn update(&mut self, now: Duration) -> Vec<RaceNews> {
        let passed = Millis::from(now.saturating_sub(self.heard_at));
        self.heard_at += Duration::from_millis(passed.0.into());
        if !self.clock.is_over && !self.clock.is_held {
            self.clock.elapsed = self.clock.elapsed + passed;
        }
        while self.flights.first().is_some_and(|&(arrives, _)| arrives <= now) {
            self.outbox.push(RaceRequest::Brace(self.flights.remove(0).1));
        }
        self.show(Vec::new(), Vec::new());
        std::mem::take(&mut self.news)
    }

    /// In the same race, what was never answered is still shown, since the transport sends it again.
    fn open(&mut self, opening: Opening, now: Duration) {
        let Some(fresh) = Self::empty(&opening, now) else { return };
        let old = std::mem::replace(self, fresh);
        self.news = old.news;
        if (old.card.round, old.card.you) == (self.card.round, self.card.you) {
            (self.pending, self.last_serial) = (old.pending, old.last_serial);
            self.pending.retain(|_| !opening.clock.is_over);
            if old.target.is_some() {
                self.choose_target(old.target);
            }
        } else {
            self.news.push(RaceNews::NewRound);
        }
        if let Some(board) = opening.board {
            self.confirm(board);
        }
    }

    fn confirm(&mut self, mut board: OwnBoard) {
        let answered = board.answered;
        let was_shown =
            self.pending.iter().any(|pending| pending.attempt.serial == answered && pending.was_shown);
        self.pending.retain(|pending| pending.attempt.serial > answered);
        self.last_serial = self.last_serial.max(answered);
        let Some(own) = &mut self.own else {
            self.own = Some(Own { shown: board.view.clone(), confirmed: board });
            self.news.push(RaceNews::Dealt);
            return;
        };
        let (mut events, turned_up) =
            (std::mem::take(&mut board.view.events), std::mem::take(&mut board.view.turned_up));
        // Any action covers the selected tile again.
        if board.view.number != own.confirmed.view.number {
            self.selected = None;
        }
        own.confirmed = board;
        events.retain(|event| !(was_shown && is_part_of_a_match(event)));
        self.show(events, turned_up);
    }

    /// Brings the shown view up to date. `events` led to the confirmed one, and have not been shown.
    fn show(&mut self, mut events: Vec<Event>, turned_up: Vec<(Cell, Tile)>) {
        let Some(own) = &mut self.own else { return };
        let mut view = own.confirmed.view.clone();
        for pending in &mut self.pending {
            let action = pending.attempt.action_on(&view.board);
            let foreseen =
                action.and_then(|action| foresee(&self.card, own.gravity(), &view, action).ok().flatten());
            let Some(mut after) = foreseen else { continue };
            if !after.events.is_empty() && !std::mem::replace(&mut pending.was_shown, true) {
                events.append(&mut after.events);
            }
            view = after;
        }
        if !view.is_over() && view.question.is_none() {
            let now = view.now.max(self.clock.now() - own.confirmed.late);
            view.now = view.deadline().map_or(now, |deadline| now.min(deadline));
        }
        let has_changed =
            !events.is_empty() || (&view.board, view.score) != (&own.shown.board, own.shown.score);
        let has_changed = has_changed || view.outcome != own.shown.outcome;
        let before = std::mem::replace(&mut own.shown, View { events, turned_up, ..view });
        if has_changed {
            self.news
                .push(RaceNews::Changed { before: Box::new(before), after: Box::new(own.shown.clone()) });
        }
    }
}

impl Own {
    fn gravity(&self) -> Gravity {
        Gravity::Passes(Passes::of(&self.confirmed.passes))
    }
}

/// A script may play the sound of the match itself, at another pitch.
fn is_part_of_a_match(event: &Event) -> bool {
    match event {
        Event::Effect(Effect::Sound { sound: ScriptSound::Named(name), .. }) => name == "match",
        other => matches!(other, Event::Matched { .. }),
    }
}
