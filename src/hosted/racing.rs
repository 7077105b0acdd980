//! A race in a hosted room.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::contest::{Beginning, Contest, Deed, GuestId};
use super::menu::first_error;
use crate::content::Bundle;
use crate::model::{Millis, Racer};
use crate::replay::Occupant;
use crate::room::race::{Audience, LiveRace, Race, RaceDeed};
use crate::script::{self, Loan};
use crate::wire::{Ask, Chair, Denial, Proposal, Stage, ToClient};

/// On all the boards together.
const MAX_ACTIONS: usize = 40_000;
/// The clock is stored this often, so that a restart gives back no more.
const CLOCK_STORED_EVERY: Millis = Millis(5000);

pub(super) struct Racing {
    live: LiveRace,
    guests: BTreeMap<GuestId, Option<Racer>>,
    news: Vec<(GuestId, ToClient)>,
    /// The time of the journal's last line.
    journalled: Millis,
    /// For the boards that the referees keep.
    history: Loan,
}

impl Racing {
    /// `round` counts the room's games. The error is the cause, in one line.
    pub fn begin(
        Beginning { referee, occupants, journal, host }: Beginning,
        bundle: Arc<Bundle>,
        seed: u64,
        round: u32,
    ) -> Result<Self, String> {
        let mut race = Race::beside(referee, bundle, seed, occupants, round).map_err(first_error)?;
        for &Deed { chair, at, action, serial } in journal {
            script::with_replay_limits(|| {
                race.redo_wait(at);
                action
                    .map_or(Ok(()), |action| race.redo(RaceDeed { racer: chair.into(), at, action, serial }))
            })
            .map_err(|stop| format!("the race cannot be taken up again: {stop}"))?;
        }
        race.take_deeds();
        Ok(Self {
            journalled: race.clock().elapsed,
            live: LiveRace::new(race, host.clock.clone()),
            guests: BTreeMap::new(),
            news: Vec::new(),
            history: script::POOL.loan(),
        })
    }

    fn catch_up(&mut self) {
        self.live.update(self.live.race.clock().is_held);
    }

    fn pass_on_reports(&mut self) {
        for (audience, report) in self.live.race.take_reports() {
            let hears = |racer: Option<Racer>| {
                audience == Audience::All || racer.map(Audience::Racer) == Some(audience)
            };
            let guests = self.guests.iter().filter(|(_, racer)| hears(**racer));
            self.news.extend(guests.map(|(&guest, _)| (guest, ToClient::Race(report.clone()))));
        }
    }
}

impl Contest for Racing {
    fn admit(&mut self, guest: GuestId, chair: Option<Chair>) {
        self.catch_up();
        self.pass_on_reports();
        let racer = chair.map(Racer::from);
        self.guests.insert(guest, racer);
        self.news.push((guest, ToClient::Race(self.live.race.opening(racer))));
    }

    fn dismiss(&mut self, guest: GuestId) {
        self.guests.remove(&guest);
    }

    fn play(&mut self, chair: Chair, ask: Ask) -> Result<(), Denial> {
        self.catch_up();
        match ask {
            Ask::Race(request) => self.live.race.receive(chair.into(), request).map_err(Denial::from),
            Ask::Resign => self.live.race.give_up(chair.into()).map_err(Denial::from),
            _ => Err(Denial::NotInARoom),
        }
    }

    fn check_proposal(&self, _: Proposal, _: Chair) -> Result<(), Denial> {
        Err(Denial::NotInARoom)
    }

    fn carry_out(&mut self, _: Proposal, _: Chair) -> Result<(), Denial> {
        Err(Denial::NotInARoom)
    }

    /// All the racers have one clock, so it cannot wait for any of them.
    fn note_lag(&mut self, _: Chair, _: Duration) {}

    fn update(&mut self, is_held: bool) {
        self.live.update(is_held);
    }

    fn next_tick(&self) -> Option<Duration> {
        self.live.next_tick().map(|tick| tick.min(Duration::from_millis(CLOCK_STORED_EVERY.0.into())))
    }

    fn take_news(&mut self) -> Vec<(GuestId, ToClient)> {
        self.pass_on_reports();
        std::mem::take(&mut self.news)
    }

    fn take_deeds(&mut self) -> Vec<Deed> {
        let line = |RaceDeed { racer, at, action, serial }| Deed {
            chair: racer.into(),
            at,
            action: Some(action),
            serial,
        };
        let mut deeds: Vec<_> = self.live.race.take_deeds().into_iter().map(line).collect();
        let (clock, stored) = (self.live.race.clock(), deeds.last().map_or(self.journalled, |deed| deed.at));
        if clock.elapsed > stored && (clock.is_over || clock.elapsed >= stored + CLOCK_STORED_EVERY) {
            deeds.push(Deed { chair: Racer::FIRST.into(), at: clock.elapsed, action: None, serial: None });
        }
        self.journalled = deeds.last().map_or(self.journalled, |deed| deed.at);
        deeds
    }

    fn stage(&self) -> Stage {
        let race = &self.live.race;
        if let Some(fault) = &race.clock().fault {
            Stage::Stopped(fault.clone())
        } else if race.clock().is_over {
            Stage::Over
        } else if race.action_count() >= MAX_ACTIONS {
            Stage::Stopped(format!("the race is at the limit of {MAX_ACTIONS} actions in a room"))
        } else if !self.history.cover(race.history_bytes()) {
            Stage::Stopped("the server has no memory left for a race as long as this".into())
        } else {
            Stage::Playing
        }
    }

    fn is_in(&self, chair: Chair) -> bool {
        self.live.race.is_racing(chair.into())
    }

    fn awaited(&self) -> Vec<Chair> {
        Chair::all().filter(|&chair| self.is_in(chair)).collect()
    }

    fn goes_on_unattended(&self) -> bool {
        true
    }

    fn replay(&self, occupants: &[Occupant], date: i64) -> String {
        self.live.race.replay(occupants, date).of_winner().to_ron()
    }
}
