//! What the replay of a race holds besides the one board that is in the replay's own fields.

use serde::{Deserialize, Serialize};

use crate::model::{MAX_RACERS, Millis, Racer};
use crate::referee::{Entry, Progress};
use crate::replay::ending::Ending;
use crate::replay::meta::Occupant;
use crate::rules::{Digest, ScriptDeals};
use crate::text::Language;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RaceRecord {
    /// Whose board the replay's own `actions` and `result` are of.
    pub own: Racer,
    /// By racer, as are `places` and `waits`.
    pub names: Vec<Occupant>,
    pub places: Vec<u8>,
    #[serde(default)]
    pub waits: Vec<Waits>,
    pub length: Millis,
    pub is_over: bool,
    /// Of every board's last hash and of the race's clock.
    pub seal: Digest,
    /// In order.
    pub rivals: Vec<RivalRecord>,
}

/// The fields that a replay has for its own board.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RivalRecord {
    pub racer: Racer,
    pub actions: Vec<Entry>,
    #[serde(default)]
    pub deals: ScriptDeals,
    pub clock: Millis,
    pub result: Ending,
}

/// A question stops the clock of its board, but not that of the race. For each, this has the number of the
/// action that closed it, counted from 1, and how long it was open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Waits(pub Vec<(usize, Millis)>);

/// How a race ended for one racer.
#[derive(Clone, Debug)]
pub struct Placing {
    pub racer: Racer,
    pub name: Occupant,
    pub place: u8,
    pub progress: Progress,
}

impl Waits {
    /// How far the board's clock is behind the race's after this many actions.
    pub fn after(&self, actions: usize) -> Millis {
        self.0.iter().filter(|(action, _)| *action <= actions).fold(Millis(0), |late, (_, wait)| late + *wait)
    }
}

impl RaceRecord {
    pub fn racers(&self) -> impl Iterator<Item = Racer> + use<> {
        Racer::all(self.names.len())
    }

    /// See [`Waits::after`].
    pub fn late(&self, racer: Racer, actions: usize) -> Millis {
        self.waits.get(racer.index()).map_or(Millis(0), |waits| waits.after(actions))
    }

    pub fn own_place(&self) -> u8 {
        self.places[self.own.index()]
    }

    /// Who won it, once it is over.
    pub fn verdict(&self, language: Language) -> String {
        match Vec::from_iter(self.racers().filter(|racer| self.places[racer.index()] == 1))[..] {
            [winner] => language.fill("race.wins", &[&self.names[winner.index()].shown_as(winner, language)]),
            _ => language.say("race.tied"),
        }
    }

    /// Whether it has a name, a place and a board for each racer, and nothing else.
    pub fn is_whole(&self) -> bool {
        let count = self.names.len();
        let rivals = self.racers().filter(|&racer| racer != self.own);
        count <= MAX_RACERS.into()
            && self.own.index() < count
            && self.places.len() == count
            && [0, count].contains(&self.waits.len())
            && self.rivals.iter().map(|rival| rival.racer).eq(rivals)
    }

    /// Whether its rivals have done all that those of `earlier` had, and its clock has run as far.
    pub fn goes_on_from(&self, earlier: &Self) -> bool {
        let goes_on =
            |(ours, theirs): (&RivalRecord, &RivalRecord)| ours.actions.starts_with(&theirs.actions);
        self.names == earlier.names
            && self.length >= earlier.length
            && self.rivals.iter().zip(&earlier.rivals).all(goes_on)
    }

    /// `own` is the last hash of the replay's own board.
    pub(super) fn sealed(&self, own: Digest) -> Digest {
        let mut hashes: Vec<_> = self.rivals.iter().map(|rival| rival.result.hash).collect();
        hashes.insert(self.own.index(), own);
        let mut seal = hashes.into_iter().reduce(Digest::and).unwrap_or(own);
        for (racer, waits) in self.racers().zip(&self.waits) {
            for &(action, wait) in &waits.0 {
                seal = seal
                    .then(&[racer.number()])
                    .then(&(action as u32).to_le_bytes())
                    .then(&wait.0.to_le_bytes());
            }
        }
        seal.then(&self.length.0.to_le_bytes()).then(&[self.is_over.into()])
    }
}

impl Occupant {
    /// In a race everybody needs a name, and several computers may have one pace.
    pub fn shown_as(&self, racer: Racer, language: Language) -> String {
        match self {
            Self::Human => language.fill("race.player", &[&racer.number()]),
            Self::Computer(pace) => {
                format!("{} {}", language.say(&format!("race.pace_{pace}")), racer.number())
            }
            Self::Named(name) => name.clone(),
        }
    }
}
