//! A race in this process, against the computer.

use std::sync::Arc;
use std::time::Duration;

use super::transport::{Heard, Transport};
use crate::content::{Bundle, Home};
use crate::host::{self, Clock};
use crate::model::{Action, Racer};
use crate::problem::Problem;
use crate::replay::{Meta, Occupant, Origin, Recorder, Replay, Store};
use crate::room::race::{Audience, LiveRace, Race, RaceRequest};

/// The person is the first racer.
const YOU: Racer = Racer::FIRST;

pub struct LocalRace {
    bundle: Arc<Bundle>,
    names: Vec<Occupant>,
    clock: Clock,
    live: LiveRace,
    round: u32,
    /// Unix seconds.
    date: i64,
    is_opened: bool,
    is_paused: bool,
    /// The name of its replay, once that has been saved.
    file: Option<String>,
    /// Why another race could not be started.
    pub trouble: Vec<Problem>,
}

impl LocalRace {
    /// `names` are by racer.
    pub fn new(
        bundle: Arc<Bundle>,
        seed: u64,
        names: Vec<Occupant>,
        clock: &Clock,
    ) -> Result<Self, Vec<Problem>> {
        Self::of_round(bundle, seed, names, clock, 1)
    }

    fn of_round(
        bundle: Arc<Bundle>,
        seed: u64,
        names: Vec<Occupant>,
        clock: &Clock,
        round: u32,
    ) -> Result<Self, Vec<Problem>> {
        Ok(Self {
            live: LiveRace::new(Race::new(bundle.clone(), seed, &names, round)?, clock.clone()),
            bundle,
            names,
            clock: clock.clone(),
            round,
            date: clock.date().as_second(),
            is_opened: false,
            is_paused: false,
            file: None,
            trouble: Vec::new(),
        })
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// The race so far.
    pub fn replay(&self) -> Replay {
        self.live.race.replay(&self.names, self.date)
    }

    /// Among the player's replays. A race in which they did nothing leaves no file.
    pub fn save(&mut self, home: &Home) -> Result<(), Problem> {
        let replay = self.replay();
        if replay.actions.iter().all(|entry| matches!(entry.action, Action::Suffer(_))) {
            return Ok(());
        }
        let new_name = || Recorder::in_home(home, &self.bundle, Meta::now(Origin::Played)).name();
        let name = self.file.clone().unwrap_or_else(new_name);
        self.file = Some(Store::of(home).add(&name, &replay)?.name);
        Ok(())
    }
}

impl Transport for LocalRace {
    fn send(&mut self, request: RaceRequest) {
        self.live.update(self.is_paused);
        // A refusal is among the reports too.
        self.live.race.receive(YOU, request).ok();
    }

    fn receive(&mut self) -> Vec<Heard> {
        self.live.update(self.is_paused);
        self.live.race.take_deeds();
        let reports = self.live.race.take_reports();
        if !std::mem::replace(&mut self.is_opened, true) {
            return vec![Heard::Report(self.live.race.opening(Some(YOU)))];
        }
        let is_heard = |audience| audience == Audience::All || audience == Audience::Racer(YOU);
        reports
            .into_iter()
            .filter(|(audience, _)| is_heard(*audience))
            .map(|(_, report)| Heard::Report(report))
            .collect()
    }

    fn next_tick(&self) -> Option<Duration> {
        self.live.next_tick()
    }

    fn go_again(&mut self) {
        match Self::of_round(
            self.bundle.clone(),
            host::random(),
            self.names.clone(),
            &self.clock,
            self.round + 1,
        ) {
            Ok(next) => *self = next,
            Err(problems) => self.trouble = problems,
        }
    }

    fn set_paused(&mut self, is_paused: bool) -> bool {
        self.is_paused = is_paused;
        self.live.update(is_paused);
        is_paused
    }
}
