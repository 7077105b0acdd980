use std::any::Any;
use std::sync::Arc;

use super::{Allowance, GAMES, Game, GameSpec, KeyError, Keys, ON_SECOND, ON_START, ON_WIN, State, Status};
use crate::text::Text;

const API_VERSION: i64 = 1;
const MAX_COUNT: u32 = 1_000_000;

/// A level's table once it has been checked.
#[derive(Clone)]
pub struct Level {
    pub spec: &'static GameSpec,
    pub game: Arc<dyn Game>,
    /// The state before the deal.
    pub start: State,
    pub name: Text,
    pub description: Text,
    /// Score thresholds, rising.
    pub stars: Vec<i64>,
    pub theme: Option<String>,
    /// If there are any, the only seeds that it is played on.
    pub seeds: Vec<u64>,
    /// The names of those that are stacked on it.
    pub modifiers: Vec<Text>,
}

impl Level {
    /// `stem` is the name to show if the table has none.
    pub fn read(mut keys: Keys, stem: &str) -> Result<Self, Vec<KeyError>> {
        match Self::read_known(&mut keys, stem) {
            None => Err(keys.abandon()),
            Some(level) => Some(keys.finish()).filter(|errors| !errors.is_empty()).map_or(Ok(level), Err),
        }
    }

    /// Asks for every key of the level's game; `None` if that game or API is unknown.
    pub fn read_known(keys: &mut Keys, stem: &str) -> Option<Self> {
        read_api(keys);
        let spec = keys.one_of("game", &GAMES.map(|spec| (spec.name, spec))).unwrap_or(GAMES[0]);
        if !keys.is_faultless() {
            return None;
        }
        let (game, mut start) = (spec.setup)(keys);
        start.time_limit = keys.seconds("time_limit");
        start.move_limit = keys.integer("move_limit", 1..=MAX_COUNT);
        for (key, allowance) in Allowance::NAMED {
            start.allowances.set(allowance, keys.integer(key, 0..=MAX_COUNT));
        }
        spec.all_hooks().for_each(|hook| keys.function(hook));
        let stars = keys.integers("stars");
        if !stars.is_sorted() {
            keys.fail("stars", "`stars` must rise from the lowest score to the highest");
        }
        Some(Self {
            spec,
            game,
            start,
            name: keys.text("name").unwrap_or_else(|| stem.into()),
            description: keys.text("description").unwrap_or_default(),
            stars,
            theme: keys.string("theme"),
            seeds: keys.integers("seeds").into_iter().map(|seed| seed as u64).collect(),
            modifiers: Vec::new(),
        })
    }

    /// The rules of one particular game, for what only that game has.
    pub fn rules<G: Game>(&self) -> Option<&G> {
        (&*self.game as &dyn Any).downcast_ref()
    }

    /// The seed that is played when `wanted` is asked for.
    pub fn playable_seed(&self, wanted: u64) -> u64 {
        if self.seeds.is_empty() || self.seeds.contains(&wanted) {
            return wanted;
        }
        self.seeds[(wanted % self.seeds.len() as u64) as usize]
    }

    /// Only a win earns stars.
    pub fn stars_earned(&self, state: &State) -> usize {
        let reached = self.stars.iter().filter(|&&threshold| state.score >= threshold);
        if state.status() == Status::Won { reached.count() } else { 0 }
    }
}

/// Levels and modifiers both have this key.
pub fn read_api(keys: &mut Keys) {
    if let Some(api) = keys.integer("api", 1..=i64::MAX).filter(|&api| api > API_VERSION) {
        keys.fail(
            "api",
            format!("this needs a newer Lianlian: its `api` is {api}, and ours is {API_VERSION}"),
        );
    }
}

impl GameSpec {
    pub fn all_hooks(&self) -> impl Iterator<Item = &'static str> + use<> {
        [ON_START, ON_SECOND, ON_WIN, self.question].into_iter().chain(self.hooks.iter().copied())
    }
}
