//! The race itself: its clock, its ranking, where attacks go, and when it ends.

use std::sync::Arc;

use super::lane::Lane;
use super::messages::{
    Attempt, COUNTDOWN, Opening, RaceCard, RaceClock, RaceReport, RaceRequest, RivalView, Silhouette,
};
use crate::content::Bundle;
use crate::experts::Pacer;
use crate::level::{Gestures, Traits};
use crate::model::{Action, Board, Event, MAX_KINDS, Millis, Racer, Refusal, Square, Volley};
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::replay::{Meta, Occupant, Origin, Replay};
use crate::room::view::View;
use crate::rules::ON_ATTACK;

/// It ends after this long, whoever has finished.
const LONGEST: Millis = Millis(60 * 60 * 1000);
/// After the first finish, the rest have this long. Without attacks they have as long again as the winner took.
const LAST_CALL: Millis = Millis(15_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    All,
    Racer(Racer),
}

/// An action that was taken. With the seed, a race's deeds give it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RaceDeed {
    pub racer: Racer,
    /// Since the countdown began.
    pub at: Millis,
    pub action: Action,
    /// Of the attempt that it came from, if a person made it.
    pub serial: Option<u32>,
}

pub struct Race {
    card: RaceCard,
    lanes: Vec<Lane>,
    /// As it was last reported.
    field: Vec<RivalView>,
    shows_silhouettes: bool,
    clock: RaceClock,
    reports: Vec<(Audience, RaceReport)>,
    deeds: Vec<RaceDeed>,
}

/// For whoever hosts it.
impl Race {
    /// `names` are by racer. The computer races at the pace that its name gives.
    pub fn new(bundle: Arc<Bundle>, seed: u64, names: &[Occupant], round: u32) -> Result<Self, Vec<Problem>> {
        Self::beside(Referee::start(bundle.clone(), seed)?, bundle, seed, names, round)
    }

    /// As [`Self::new`], when the first racer's game has been started from `bundle` and `seed` already.
    pub fn beside(
        first: Referee,
        bundle: Arc<Bundle>,
        seed: u64,
        names: &[Occupant],
        round: u32,
    ) -> Result<Self, Vec<Problem>> {
        let start = || Referee::start(bundle.clone(), seed);
        check_entry(&first, names).map_err(|problem| vec![problem])?;
        let card = RaceCard {
            round,
            level: first.level().presentation.clone(),
            names: names.to_vec(),
            you: None,
            measure: first.measure(),
            has_attacks: first.has_hook(ON_ATTACK),
            items: first.state().buttons.clone(),
            alike: alike_kinds(&first.state().board),
        };
        let (shows_silhouettes, mut first) = (!first.state().hides_something(), Some(first));
        let mut lanes = Vec::new();
        for (luck, name) in (1..).zip(names) {
            let mut referee = first.take().map_or_else(start, Ok)?;
            referee.enter_race();
            let pacer = match name {
                Occupant::Computer(pace) => Some(Pacer::new(*pace, seed.wrapping_add(luck << 32), &referee)),
                _ => None,
            };
            lanes.push(Lane::new(referee, pacer));
        }
        Ok(Self {
            field: lanes
                .iter()
                .map(|lane| RivalView { progress: lane.progress(), silhouette: None })
                .collect(),
            card,
            lanes,
            shows_silhouettes,
            clock: RaceClock::default(),
            reports: Vec::new(),
            deeds: Vec::new(),
        })
    }

    pub fn clock(&self) -> &RaceClock {
        &self.clock
    }

    pub fn is_racing(&self, racer: Racer) -> bool {
        !self.clock.is_over && self.lanes.get(racer.index()).is_some_and(Lane::is_racing)
    }

    /// Why a script has stopped the race, if one has.
    pub fn fault(&self) -> Option<&Problem> {
        self.lanes.iter().find_map(|lane| lane.referee().fault())
    }

    /// On all the boards.
    pub fn action_count(&self) -> usize {
        self.lanes.iter().map(|lane| lane.referee().log().len()).sum()
    }

    /// About what the referees keep of earlier boards.
    pub fn history_bytes(&self) -> usize {
        let cells = self.lanes.iter().map(|lane| lane.view.board.topology().cell_count()).max();
        self.action_count() * cells.unwrap_or(0) * size_of::<Square>()
    }

    /// The race as it stands, for a racer or a spectator who has heard none of the reports that were taken.
    pub fn opening(&self, you: Option<Racer>) -> RaceReport {
        let lane = you.and_then(|racer| self.lanes.get(racer.index()));
        RaceReport::Opened(Box::new(Opening {
            card: RaceCard { you: you.filter(|_| lane.is_some()), ..self.card.clone() },
            clock: self.clock.clone(),
            field: self.field.clone(),
            board: lane.filter(|_| self.clock.has_begun).map(|lane| lane.own_board(lane.view.clone())),
        }))
    }

    /// What has not been told yet, oldest first.
    pub fn take_reports(&mut self) -> Vec<(Audience, RaceReport)> {
        std::mem::take(&mut self.reports)
    }

    pub fn take_deeds(&mut self) -> Vec<RaceDeed> {
        std::mem::take(&mut self.deeds)
    }

    /// Only tells the racers, since the host moves the clock.
    pub fn set_held(&mut self, is_held: bool) {
        if std::mem::replace(&mut self.clock.is_held, is_held) != is_held {
            self.report_clock();
        }
    }

    /// Its own board is the first racer's. `date` is when it began, in Unix seconds.
    pub fn replay(&self, names: &[Occupant], date: i64) -> Replay {
        let boards: Vec<_> = self.lanes.iter().map(|lane| (lane.referee(), &lane.waits)).collect();
        let meta = Meta { date, origin: Origin::Played, players: names.to_vec() };
        Replay::of_race(&boards, self.card.measure, &meta, self.clock.now(), self.clock.is_over)
    }
}

/// Time. What the host hands in is counted from the start of the countdown.
impl Race {
    /// When [`Race::advance`] next has something to do.
    pub fn next_wake(&self) -> Option<Millis> {
        self.next_event(true)
    }

    pub fn advance(&mut self, to: Millis) {
        self.run(to, true);
    }

    /// Lets the clock run as it did when the journal was written. That holds all that was done meanwhile.
    pub fn redo_wait(&mut self, to: Millis) {
        self.run(to, false);
    }

    pub fn redo(&mut self, deed: RaceDeed) -> Result<(), Stop> {
        self.redo_wait(deed.at);
        let index = deed.racer.index();
        self.lanes.get(index).ok_or(Refusal::NotYourTurn)?;
        self.run_clock(deed.racer);
        // The journal does not say whom a racer had chosen, so the attack may be on its way to another.
        if let Action::Suffer(attack) = deed.action
            && !self.lanes[index].forget(attack)
        {
            self.lanes.iter_mut().any(|lane| lane.forget(attack));
        }
        self.take(deed.racer, deed.action, deed.serial)
    }

    fn closes_at(&self) -> Millis {
        self.clock.closes_at.unwrap_or(LONGEST)
    }

    fn next_event(&self, with_actions: bool) -> Option<Millis> {
        if self.clock.is_over {
            return None;
        }
        if !self.clock.has_begun {
            return Some(COUNTDOWN);
        }
        let events = |lane: &Lane| [lane.next_tick(), lane.next_action().filter(|_| with_actions)];
        Some(self.lanes.iter().flat_map(events).flatten().fold(self.closes_at(), Millis::min) + COUNTDOWN)
    }

    /// At one instant, every clock comes before any action.
    fn run(&mut self, to: Millis, with_actions: bool) {
        while let Some(at) = self.next_event(with_actions).filter(|&at| at <= to.max(self.clock.elapsed)) {
            self.clock.elapsed = self.clock.elapsed.max(at);
            let now = self.clock.now();
            let is_due = |time: Option<Millis>| time.is_some_and(|time| time <= now);
            let first =
                |due: &dyn Fn(&Lane) -> bool| self.racers().find(|racer| due(&self.lanes[racer.index()]));
            if !self.clock.has_begun {
                self.begin();
            } else if let Some(racer) = first(&|lane| is_due(lane.next_tick())) {
                self.run_clock(racer);
            } else if self.closes_at() <= now {
                self.close();
            } else if let Some(racer) = first(&|lane| is_due(lane.next_action())) {
                self.run_clock(racer);
                if let Some(action) = self.lanes[racer.index()].take_due(now) {
                    // A shuffle may find no arrangement. A script's failure has ended the race.
                    self.take(racer, action, None).ok();
                }
            }
        }
        if !self.clock.is_over {
            self.clock.elapsed = self.clock.elapsed.max(to);
        }
    }

    fn begin(&mut self) {
        self.clock.has_begun = true;
        self.report_clock();
        for racer in self.racers() {
            let view = self.lanes[racer.index()].view.clone();
            self.publish(racer, vec![view]);
        }
        self.judge();
    }

    fn run_clock(&mut self, racer: Racer) {
        self.lanes[racer.index()].run_clock(self.clock.now());
        self.follow(racer);
    }

    fn close(&mut self) {
        self.clock.is_over = true;
        for racer in self.racers() {
            self.run_clock(racer);
        }
        self.report_clock();
    }
}

/// Requests.
impl Race {
    /// The host has advanced the clock first.
    pub fn receive(&mut self, racer: Racer, request: RaceRequest) -> Result<(), Refusal> {
        let now = self.clock.now();
        let lane = self.lanes.get_mut(racer.index()).filter(|lane| lane.is_person());
        let lane = lane.ok_or(Refusal::NotYourTurn)?;
        match request {
            RaceRequest::Act(attempt) => {
                let tried = self.attempt(racer, attempt);
                if let Err(refusal) = &tried {
                    self.reports
                        .push((Audience::Racer(racer), RaceReport::Refused(attempt.serial, refusal.clone())));
                }
                return tried;
            }
            RaceRequest::Select(_) if !self.clock.has_begun || self.clock.is_over => {}
            RaceRequest::Select(tile) => {
                lane.select(tile);
                self.follow(racer);
            }
            RaceRequest::Target(target) => lane.target = target,
            RaceRequest::Brace(number) => {
                lane.brace(number, now);
                self.advance(self.clock.elapsed);
            }
        }
        Ok(())
    }

    pub fn give_up(&mut self, racer: Racer) -> Result<(), Refusal> {
        self.take_from_person(racer, None, |_| Ok(Action::Resign))
    }

    /// A repeat is answered as it was the first time.
    fn attempt(&mut self, racer: Racer, attempt: Attempt) -> Result<(), Refusal> {
        if attempt.serial <= self.lanes[racer.index()].answered {
            return Ok(());
        }
        self.take_from_person(racer, Some(attempt.serial), |board| match attempt.action_on(board) {
            Some(action) if matches!(action, Action::Suffer(_)) || action.hinted_move().is_some() => {
                Err(Refusal::NotInThisGame)
            }
            action => action.ok_or(Refusal::Stale),
        })
    }

    /// `choose` is given the board as the racer would see it now.
    fn take_from_person(
        &mut self,
        racer: Racer,
        serial: Option<u32>,
        choose: impl FnOnce(&Board) -> Result<Action, Refusal>,
    ) -> Result<(), Refusal> {
        if !self.clock.has_begun {
            return Err(Refusal::NotYourTurn);
        }
        if !self.is_racing(racer) {
            return Err(Refusal::GameOver);
        }
        self.run_clock(racer);
        let action = choose(&self.lanes[racer.index()].view.board)?;
        self.take(racer, action, serial).map_err(|stop| match stop {
            Stop::Refused(refusal) => refusal,
            Stop::Fault(_) => Refusal::GameOver,
        })
    }

    fn take(&mut self, racer: Racer, action: Action, serial: Option<u32>) -> Result<(), Stop> {
        let lane = &mut self.lanes[racer.index()];
        let taken = lane.act(self.clock.now(), action);
        if taken.is_ok() {
            lane.answered = serial.unwrap_or(lane.answered);
            self.deeds.push(RaceDeed { racer, at: self.clock.elapsed, action, serial });
        }
        self.follow(racer);
        taken
    }
}

/// What comes of a change on one board.
impl Race {
    fn racers(&self) -> impl Iterator<Item = Racer> + use<> {
        Racer::all(self.lanes.len())
    }

    fn follow(&mut self, racer: Racer) {
        let views = self.lanes[racer.index()].take_views();
        if !views.is_empty() {
            self.publish(racer, views);
            self.judge();
        }
    }

    fn publish(&mut self, racer: Racer, views: Vec<View>) {
        let lane = &self.lanes[racer.index()];
        let silhouette = self.shows_silhouettes.then(|| Silhouette::of(&lane.view.board));
        let seen = RivalView { progress: lane.progress(), silhouette };
        if std::mem::replace(&mut self.field[racer.index()], seen.clone()) != seen {
            self.reports.push((Audience::All, RaceReport::Rival(racer, seen)));
        }
        for view in views {
            // What an attack leads to is not sent on, so that no two boards answer each other for ever.
            let was_attacked = view.events.iter().any(|event| matches!(event, Event::Suffered(_)));
            for event in view.events.iter().filter(|_| !was_attacked) {
                if let Event::Attacked(volley) = event {
                    self.send(racer, *volley);
                }
            }
            let lane = &self.lanes[racer.index()];
            if lane.is_person() {
                self.reports
                    .push((Audience::Racer(racer), RaceReport::Board(Box::new(lane.own_board(view)))));
            }
        }
    }

    fn send(&mut self, from: Racer, volley: Volley) {
        let is_open = |&rival: &Racer| self.card.has_attacks && rival != from && self.is_racing(rival);
        let targets: Vec<_> = if volley.is_for_all {
            self.racers().filter(is_open).collect()
        } else {
            let progress: Vec<_> = self.field.iter().map(|seen| seen.progress).collect();
            let chosen = self.lanes[from.index()].target.filter(is_open);
            Vec::from_iter(chosen.or_else(|| self.card.measure.usual_target(&progress, from)).filter(is_open))
        };
        for to in targets {
            let number = self.lanes[to.index()].expect(volley.sent_by(from), self.clock.now());
            self.reports.push((Audience::All, RaceReport::Attack { from, to, id: volley.id, number }));
        }
    }

    /// The computer does not race on once no person is left.
    fn judge(&mut self) {
        if self.clock.is_over {
            return;
        }
        self.clock.fault = self.fault().map(Problem::one_line);
        let has_people = self.lanes.iter().any(Lane::is_person);
        let goes_on = self.lanes.iter().any(|lane| lane.is_racing() && (lane.is_person() || !has_people));
        let first_finish = self.field.iter().filter_map(|seen| seen.progress.finished_at).min();
        if self.clock.fault.is_some() || !goes_on {
            self.close();
        } else if let Some(finish) = first_finish.filter(|_| self.clock.closes_at.is_none()) {
            let last_call = if self.card.has_attacks { LAST_CALL } else { finish.max(LAST_CALL) };
            self.clock.closes_at = Some((finish + last_call).min(LONGEST));
            self.report_clock();
        }
    }

    fn report_clock(&mut self) {
        self.reports.push((Audience::All, RaceReport::Clock(self.clock.clone())));
    }
}

/// It takes pairs without searching. Any other game would need a search for each of its moves.
pub fn computer_can_race(traits: Traits) -> bool {
    traits.gestures == Gestures::Pairs
}

fn check_entry(game: &Referee, names: &[Occupant]) -> Result<(), Problem> {
    let traits = game.level().traits;
    if !traits.is_solo() {
        Err(Problem::said("race.not_for_one", &[]))
    } else if !(1..=game.most_racers().into()).contains(&names.len()) {
        Err(Problem::said("race.too_many", &[&game.most_racers()]))
    } else if !computer_can_race(traits) && names.iter().any(|name| matches!(name, Occupant::Computer(_))) {
        Err(Problem::said("race.no_computer", &[]))
    } else {
        Ok(())
    }
}

fn alike_kinds(board: &Board) -> Option<Vec<(u8, u8)>> {
    let alike = board.alike()?;
    let pairs = (1..=MAX_KINDS).flat_map(|one| (one..=MAX_KINDS).map(move |other| (one, other)));
    Some(pairs.filter(|&(one, other)| alike.matches(one, other)).collect())
}
