//! One racer, or one spectator, in a race.

use std::time::Duration;

use super::transport::{Heard, Transport};
use crate::host::Clock;
use crate::level::Presentation;
use crate::model::{Action, ButtonId, Cell, Direction, Event, LegalMoves, Player, Racer};
use crate::play::session::News;
use crate::play::sitting::Sitting;
use crate::room::race::{RaceMirror, RaceNews, RaceReport};
use crate::room::{Conditions, View};
use crate::text::Language;
use crate::wire::Emote;

/// What has happened in the race, apart from the news of the racer's own board.
pub enum RaceHappening {
    NewRound,
    /// The racer's board has come, at the start or with a new connection.
    Dealt,
    Attack {
        from: Racer,
        to: Racer,
        id: ButtonId,
    },
    Emote(Racer, Emote),
}

pub struct RaceSession<T> {
    pub transport: T,
    clock: Clock,
    race: RaceMirror,
    /// The board on screen. After a new round has begun it stays, until that has been told.
    view: Option<View>,
    news: Vec<News>,
    happenings: Vec<RaceHappening>,
}

impl<T: Transport> RaceSession<T> {
    /// The transport comes back unless `opening` opens a race.
    pub fn new(transport: T, opening: RaceReport, clock: &Clock) -> Result<Self, Box<T>> {
        let Some(race) = RaceMirror::new(opening, clock.now()) else { return Err(transport.into()) };
        Ok(Self {
            transport,
            clock: clock.clone(),
            race,
            view: None,
            news: Vec::new(),
            happenings: Vec::new(),
        })
    }

    pub fn race(&self) -> &RaceMirror {
        &self.race
    }

    /// `None` for a spectator, and during the countdown.
    pub fn seat(&mut self) -> Option<RaceSeat<'_, T>> {
        self.view.is_some().then_some(RaceSeat(self))
    }

    pub fn choose_target(&mut self, target: Option<Racer>) {
        self.race.choose_target(target);
    }

    /// Sends what is waiting, and takes in what has arrived. The news is kept until it is asked for.
    pub fn listen(&mut self) {
        self.send();
        let now = self.clock.now();
        for heard in self.transport.receive() {
            match heard {
                Heard::Report(report) => self.race.follow(report, now),
                Heard::Emote(from, emote) => self.happenings.push(RaceHappening::Emote(from, emote)),
            }
        }
        for news in self.race.update(now) {
            self.sort(news);
        }
        self.send();
        self.view = self.race.view().map(|view| self.as_offered(view)).or(self.view.take());
    }

    pub fn take_happenings(&mut self) -> Vec<RaceHappening> {
        self.view.take_if(|_| self.race.view().is_none());
        std::mem::take(&mut self.happenings)
    }

    /// How long until a clock on screen, or the race itself, next changes.
    pub fn next_tick(&self) -> Option<Duration> {
        let clock = self.race.clock();
        // A board's clock, and the last call, need not turn with the race's seconds.
        let tenth = (!clock.is_over && !clock.is_held).then_some(Duration::from_millis(100));
        let flight = self.race.next_wake().map(|arrives| arrives.saturating_sub(self.clock.now()));
        [tenth, flight, self.transport.next_tick()].into_iter().flatten().min()
    }

    fn send(&mut self) {
        for request in self.race.take_requests() {
            self.transport.send(request);
        }
    }

    fn sort(&mut self, news: RaceNews) {
        match news {
            RaceNews::NewRound => self.happenings.push(RaceHappening::NewRound),
            RaceNews::Dealt => {
                self.news.clear();
                self.happenings.push(RaceHappening::Dealt);
            }
            RaceNews::Attack { from, to, id } => self.happenings.push(RaceHappening::Attack { from, to, id }),
            RaceNews::Refused(refusal) => self.news.push(News::Refused(refusal)),
            RaceNews::Changed { before, mut after } => {
                let was_attacked = after.events.iter().any(|event| matches!(event, Event::Suffered(_)));
                let is_new_position = was_attacked && !after.board.has_the_codes_of(&before.board);
                // These come while the racer is picking the next pair, and must not undo that.
                after.events.retain(|event| {
                    !matches!(event, Event::Suffered(_) | Event::Attacked(_) | Event::Pressed(_, None))
                });
                self.news.push(News::Changed { before, after, is_new_position });
            }
        }
    }

    fn as_offered(&self, view: &View) -> View {
        let mut view = view.clone();
        view.offer.is_turn &= !self.race.clock().is_over;
        // A board that is frozen all over is waiting, and is no dead end.
        view.stuck &= view.board.tiles().any(|(_, tile)| !tile.is_locked());
        // Only the race knows which ways are open after a move that is still on its way.
        if self.race.is_waiting_for_answer() && view.offer.moves.has_directions() {
            view.offer.moves = LegalMoves::new(Direction::NAMED.map(|(_, way)| Action::Go(way)).into());
        }
        view
    }
}

/// A session that has a board.
pub struct RaceSeat<'a, T>(&'a mut RaceSession<T>);

impl<T: Transport> Sitting for RaceSeat<'_, T> {
    fn level(&self) -> &Presentation {
        &self.0.race.card.level
    }

    fn view(&self) -> &View {
        self.0.view.as_ref().expect("only the session itself takes its view away")
    }

    fn conditions(&self) -> Conditions {
        let is_running = self.0.race.can_act() && !self.0.race.clock().is_held;
        Conditions { is_running, is_timed: true, ..Conditions::default() }
    }

    fn names(&self, _: Language) -> Vec<String> {
        Vec::new()
    }

    fn facing(&self) -> Player {
        Player::FIRST
    }

    fn is_others_turn(&self) -> bool {
        self.0.race.clock().is_over
    }

    fn update(&mut self) -> Vec<News> {
        self.0.listen();
        std::mem::take(&mut self.0.news)
    }

    fn act(&mut self, action: Action) -> bool {
        let refusal = self.0.race.act(action).err();
        let is_sent = refusal.is_none();
        self.0.news.extend(refusal.map(News::Refused));
        is_sent
    }

    fn select(&mut self, cell: Option<Cell>) {
        self.0.race.select(cell);
        self.0.send();
    }
}
