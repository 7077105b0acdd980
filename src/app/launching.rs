//! From a level that the player has picked to a game, with their modifiers and their options.

use std::sync::Arc;

use super::context::Context;
use super::route::Route;
use crate::content::{Bundle, Script};
use crate::library::catalog::{self, ModifierInfo};
use crate::library::custom::fresh_seed;
use crate::library::daily::{self, DAILY_ID};
use crate::play::Launch;
use crate::problem::Problem;
use crate::replay::Replay;
use crate::script::{self, Described};

/// Where a modifier is tried out, unless it is for another game.
const TRIAL_LEVEL: &str = "free/medium";

impl Context {
    /// Opens a level. A game for two first asks who is to play, unless the level has settled that.
    pub fn start(&mut self, level: Script) {
        let launch = self.launch(level, None);
        self.open_launch(launch);
    }

    /// Opens a level by its id.
    pub fn start_named(&mut self, id: &str) {
        match catalog::find_level(&self.home, id) {
            Ok(level) => self.start(level),
            Err(problem) => self.open(problem),
        }
    }

    /// Asks who is to race the level with this id. The player's modifiers are for their own games.
    pub fn start_race(&mut self, id: &str) {
        let level = catalog::find_level(&self.home, id).map_err(|problem| vec![problem]);
        let launch = level.and_then(|level| self.relaunch(&level.into(), fresh_seed()));
        self.open(launch.map_or_else(Route::Trouble, |launch| Route::RaceSetup(Box::new(launch))));
    }

    /// Opens a plain level that the modifier suits, with that modifier alone.
    pub fn try_modifier(&mut self, modifier: &ModifierInfo) {
        let Some(catalog) = self.catalog() else { return };
        let levels = catalog.packs.iter().flat_map(|pack| pack.levels());
        let suited = levels.filter(|info| modifier.game.is_none_or(|game| game == info.level.spec.name));
        if let Some(info) = suited.min_by_key(|info| info.script.id != TRIAL_LEVEL) {
            let bundle = Bundle::new(info.script.clone(), vec![modifier.script.clone()]);
            self.open_launch(self.relaunch(&bundle, fresh_seed()));
        }
    }

    /// Starts the level of a replay that has no moves, as a practice game. A game for two first asks
    /// who is to play, unless the computer already has a seat.
    pub fn start_shared_deal(&mut self, replay: &Replay) {
        let launch = match Launch::of_shared_deal(replay) {
            Ok(launch) => launch,
            Err(problem) => return self.open(problem),
        };
        let level = launch.level();
        if !level.traits.is_solo() && launch.brains.iter().all(Option::is_none) {
            self.open(Route::Versus(Box::new(launch)));
        } else {
            self.open(launch);
        }
    }

    fn open_launch(&mut self, launch: Result<Launch, Vec<Problem>>) {
        match launch {
            Ok(launch) if needs_asking(&launch) => self.open(Route::Versus(Box::new(launch))),
            other => self.open(other),
        }
    }

    /// A level with those of the switched-on modifiers that suit its game. With no `seed` it is
    /// dealt anew, or if it is the daily board, as it is today.
    pub fn launch(&mut self, level: Script, seed: Option<u64>) -> Result<Launch, Vec<Problem>> {
        let mut modifiers = Vec::new();
        if !self.settings.modifiers.is_empty()
            && let Some(catalog) = self.awaited_catalog()
            && let Described::Level(described) = script::describe(&level)?
        {
            for info in self.settings.modifiers.iter().filter_map(|id| catalog.modifier(id)) {
                if info.game.is_none_or(|game| game == described.spec.name) {
                    modifiers.push(info.script.clone());
                }
            }
        }
        let usual_seed = if level.id == DAILY_ID { daily::seed_of(self.today()) } else { fresh_seed() };
        self.relaunch(&Bundle::new(level, modifiers), seed.unwrap_or(usual_seed))
    }

    /// The scripts of `bundle`, with the options that the player last chose for its level.
    pub fn relaunch(&self, bundle: &Bundle, seed: u64) -> Result<Launch, Vec<Problem>> {
        // Which options there are is known only once the level and its modifiers have been loaded.
        let mut bundle = Bundle::new(bundle.level.clone(), bundle.modifiers.clone());
        let with_defaults = Launch::new(Arc::new(bundle.clone()), seed)?;
        let offered = with_defaults.setup().options;
        bundle.options = self.settings.chosen_among(&bundle.level.id, offered);
        if bundle.options.is_empty() { Ok(with_defaults) } else { Launch::new(Arc::new(bundle), seed) }
    }
}

fn needs_asking(launch: &Launch) -> bool {
    let level = launch.level();
    *level.player_counts.end() > 1 && (level.traits.opponent.is_none() || !launch.setup().options.is_empty())
}
