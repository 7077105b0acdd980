//! Races whose racers are reached through text, after a delay that the test chooses.

mod items;
mod latency;
mod paces;
mod replays;
mod rules;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Audience, COUNTDOWN, Race, RaceMirror, RaceNews, RaceReport, RaceRequest};
use crate::content::{Bundle, Script};
use crate::library::catalog::builtin_level;
use crate::model::{Action, Cell, Millis, Racer};
use crate::replay::{Occupant, Replay};
use crate::room::View;

/// Three rows of pairs that touch. Each button sends the attack of its name.
const DUEL: &str = "api = 3, layout = '1122\\n3344\\n5566',
    buttons = { { id = 'flip' }, { id = 'ice' }, { id = 'all' } },
    on_button = function(game, press) game:attack(press.id, { amount = 7, all = press.id == 'all' }) end,
    on_attack = function(game, attack)
      game:add_score(attack.amount * 1000 + attack.from)
      if attack.id == 'ice' then for _, tile in ipairs(game:tiles()) do game:set_lock(tile, 'ice') end end
      if attack.id == 'flip' then for row = 1, 3 do game:swap(row, 1, row, 4); game:swap(row, 2, row, 3) end end
    end,
    on_shuffle = function() end";

pub fn level(keys: &str) -> Arc<Bundle> {
    Arc::new(Script::inline("course", &format!("return {{ {keys} }}")).into())
}

pub fn shipped() -> Arc<Bundle> {
    Arc::new(builtin_level("race/race").unwrap().into())
}

pub fn racer(number: u8) -> Racer {
    number.try_into().unwrap()
}

fn people(count: usize) -> Vec<Occupant> {
    Racer::all(count).map(|racer| Occupant::Named(format!("P{}", racer.number()))).collect()
}

/// The two tiles that begin at this cell.
fn pair(row: u8, col: u8) -> Action {
    Action::Match(Cell::new(row, col), Cell::new(row, col + 1))
}

fn press(id: &str) -> Action {
    Action::Press(id.parse().unwrap(), None)
}

fn through_text<T: Serialize + DeserializeOwned>(message: &T) -> T {
    serde_json::from_str(&serde_json::to_string(message).unwrap()).unwrap()
}

/// A race of the computer alone, played to its end.
pub fn finished(bundle: Arc<Bundle>, seed: u64, paces: &[u8]) -> (Race, Replay) {
    let names: Vec<_> = paces.iter().copied().map(Occupant::Computer).collect();
    let mut race = Race::new(bundle, seed, &names, 1).unwrap();
    race.advance(Millis::LIMIT);
    let replay = race.replay(&names, 0);
    (race, replay)
}

/// A race with a mirror for each racer. Racers are given by number.
struct Track {
    race: Race,
    names: Vec<Occupant>,
    mirrors: Vec<RaceMirror>,
    /// By racer, all that it has been told.
    news: Vec<Vec<RaceNews>>,
    now: u32,
    /// Each way.
    delay: u32,
    requests: VecDeque<(u32, Racer, RaceRequest)>,
    reports: VecDeque<(u32, Audience, RaceReport)>,
}

impl Track {
    /// Everybody has just been given their board.
    fn new(bundle: Arc<Bundle>, names: Vec<Occupant>, delay: u32) -> Self {
        let race = Race::new(bundle, 1, &names, 1).unwrap();
        let mirror =
            |racer| RaceMirror::new(through_text(&race.opening(Some(racer))), Duration::ZERO).unwrap();
        let mirrors: Vec<_> = Racer::all(names.len()).map(mirror).collect();
        let (news, requests, reports) = (names.iter().map(|_| Vec::new()).collect(), [].into(), [].into());
        let mut track = Self { race, names, mirrors, news, now: 0, delay, requests, reports };
        track.wait(COUNTDOWN.0 + delay);
        track
    }

    fn of(keys: &str, count: usize) -> Self {
        Self::new(level(keys), people(count), 0)
    }

    fn wait(&mut self, millis: u32) -> &mut Self {
        let end = self.now + millis;
        while self.now < end {
            self.now = end.min(self.now + if self.delay == 0 { 100 } else { 10 });
            self.exchange();
        }
        self
    }

    /// Carries all that is due, and runs a frame for each racer.
    fn exchange(&mut self) {
        let time = Duration::from_millis(self.now.into());
        self.race.advance(Millis(self.now));
        for _ in 0..2 {
            for (racer, mirror) in Racer::all(usize::MAX).zip(&mut self.mirrors) {
                let sent = mirror.take_requests().into_iter();
                self.requests.extend(sent.map(|request| (self.now + self.delay, racer, request)));
            }
            while let Some((_, racer, request)) = self.requests.pop_front_if(|(at, ..)| *at <= self.now) {
                self.race.receive(racer, through_text(&request)).ok();
            }
            let told = self.race.take_reports().into_iter();
            self.reports.extend(told.map(|(audience, report)| (self.now + self.delay, audience, report)));
            while let Some((_, audience, report)) = self.reports.pop_front_if(|(at, ..)| *at <= self.now) {
                for (racer, mirror) in Racer::all(usize::MAX).zip(&mut self.mirrors) {
                    if [Audience::All, Audience::Racer(racer)].contains(&audience) {
                        mirror.follow(through_text(&report), time);
                    }
                }
            }
            for (mirror, news) in self.mirrors.iter_mut().zip(&mut self.news) {
                news.extend(mirror.update(time));
            }
        }
    }

    fn mirror(&mut self, number: u8) -> &mut RaceMirror {
        &mut self.mirrors[racer(number).index()]
    }

    fn view(&self, number: u8) -> &View {
        self.mirrors[racer(number).index()].view().unwrap()
    }

    fn tiles(&self, number: u8) -> usize {
        self.view(number).board.tiles().count()
    }

    #[track_caller]
    fn act(&mut self, number: u8, action: Action) -> &mut Self {
        self.mirror(number).act(action).unwrap();
        self.exchange();
        self
    }

    /// Takes the first `count` pairs of a board like that of [`DUEL`].
    #[track_caller]
    fn take_pairs(&mut self, number: u8, count: u8) -> &mut Self {
        for _ in 0..count {
            let (first, _) = self.view(number).board.tiles().next().unwrap();
            self.act(number, pair(first.row, first.col));
        }
        self
    }

    fn refusals(&self, number: u8) -> Vec<String> {
        let refusal = |news: &RaceNews| {
            if let RaceNews::Refused(why) = news { Some(format!("{why:?}")) } else { None }
        };
        self.news[racer(number).index()].iter().filter_map(refusal).collect()
    }

    /// As the last racer sees them.
    fn places(&self) -> Vec<u8> {
        let mirror = self.mirrors.last().unwrap();
        mirror.card.measure.places(&mirror.progress())
    }

    /// As it is read from its file.
    fn replay(&self) -> Replay {
        Replay::parse(&self.race.replay(&self.names, 0).to_ron()).unwrap()
    }
}
