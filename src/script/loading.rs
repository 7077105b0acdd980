//! Runs a level and its modifiers, one after the other, in a fresh Lua state.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use mlua::Table;

use super::draws::{Draw, Draws};
use super::editions::{self, Edition};
use super::hooks::{LoadedScript, LuaHooks};
use super::log::quietly;
use super::modifier::{MODIFIER, Modifier, SETUP};
use super::sandbox::Sandbox;
use super::table::{self, Values};
use super::{api, diagnose, values};
use crate::content::{Bundle, Script};
use crate::games::GAMES;
use crate::games::scripted::MOVES;
use crate::level::{Api, Chosen, KeyContext, Keys, LevelOption, PLAYERS, PlayerCounts, Value};
use crate::model::{Alike, MediaFiles};
use crate::problem::Problem;
use crate::rules::{ALIKE, Level};
use crate::text::Text;

pub const MAX_MODIFIERS: usize = 32;

pub struct Loaded {
    pub level: Level,
    pub hooks: LuaHooks,
    /// Whether a script drew random numbers as it loaded, so that its keys may depend on the seed.
    pub drew_from_seed: bool,
}

/// What scripts drew while they loaded.
#[derive(Clone)]
pub struct Drawn {
    pub draws: Vec<Draw>,
    /// Of all that their hooks can reach. Two loads with the same one play by the same rules.
    pub fingerprint: u64,
}

#[expect(clippy::large_enum_variant, reason = "made once for each file in a listing")]
pub enum Described {
    /// With the default for each of its options.
    Level(Level),
    Modifier {
        id: String,
        name: Text,
        description: Text,
        game: Option<&'static str>,
    },
}

/// The list of problems is never empty.
pub fn load(bundle: &Bundle, seed: u64) -> Result<Loaded, Vec<Problem>> {
    let (level, hooks, draws) = load_all(bundle, Draws::from_seed(seed))?;
    Ok(Loaded { level, hooks, drew_from_seed: !draws.is_empty() })
}

/// As [`load`], with a say in what the scripts draw, and an account of what came of it.
pub fn load_drawing(bundle: &Bundle, draws: Draws) -> Result<(Loaded, Drawn), Vec<Problem>> {
    let (level, hooks, draws) = load_all(bundle, draws)?;
    let fingerprint = hooks.fingerprint().map_err(|error| refuse(&bundle.level, error))?;
    Ok((Loaded { level, hooks, drew_from_seed: !draws.is_empty() }, Drawn { draws, fingerprint }))
}

fn load_all(bundle: &Bundle, draws: Draws) -> Result<(Level, LuaHooks, Vec<Draw>), Vec<Problem>> {
    if bundle.modifiers.len() > MAX_MODIFIERS {
        return Err(refuse(&bundle.level, format!("this is past the limit of {MAX_MODIFIERS} modifiers")));
    }
    let mut sandbox = Sandbox::new(draws).map_err(|error| refuse(&bundle.level, error))?;
    let (table, values) = run(&mut sandbox, &bundle.level)?;
    if values.contains_key(MODIFIER) {
        let problem = Problem::error("this is a modifier, not a level")
            .with_help("name a level, and add this to it with `--mod`".to_owned());
        return Err(vec![diagnose::at_key(problem, &bundle.level, MODIFIER)]);
    }
    let mut loader = Loader::of_level(sandbox, &bundle.level, table, values, &bundle.options)?;
    let mut modifiers = Vec::new();
    for script in &bundle.modifiers {
        modifiers.push(loader.add_modifier(script)?);
    }
    // Before the keys, since a `setup` for the wrong game is sure to have added unknown ones.
    check_game(&loader.editions[0].values, bundle.modifiers.iter().zip(&modifiers))?;
    let (mut level, context) = loader.read_level()?;
    level.presentation.modifiers = modifiers.into_iter().map(|modifier| modifier.name).collect();

    let Loader { sandbox, scripts, mut editions, .. } = loader;
    let (runtime, values) =
        (Rc::clone(&sandbox.runtime), editions.pop().map(|edition| edition.values).unwrap_or_default());
    let shared = api::Shared::new(level.clone(), values, context);
    let hooks = LuaHooks::new(sandbox, shared, &scripts).map_err(|error| refuse(&bundle.level, error))?;
    let may_bend = |loaded: &LoadedScript| api::may_bend_rules(loaded.script, loaded.api);
    let may_forbid = level.spec.question.is_some_and(|question| hooks.has(question));
    runtime.bends_rules.set(may_forbid || !hooks.is_empty() && scripts.iter().any(may_bend));
    let draws = runtime.access.borrow().draws().map(|draws| draws.made.clone()).unwrap_or_default();
    Ok((level, hooks, draws))
}

/// Runs one script alone, to learn what it is.
pub fn describe(script: &Script) -> Result<Described, Vec<Problem>> {
    quietly(|| {
        let mut sandbox = Sandbox::new(Draws::from_seed(0)).map_err(|error| refuse(script, error))?;
        let (table, values) = run(&mut sandbox, script)?;
        if values.contains_key(MODIFIER) {
            let Modifier { id, name, description, game, .. } = Modifier::read(script, values)?;
            return Ok(Described::Modifier { id, name, description, game });
        }
        let (level, _) = Loader::of_level(sandbox, script, table, values, &Chosen::new())?.read_level()?;
        Ok(Described::Level(level))
    })
}

/// The table that one script gives, after its own `setup`. Its keys are not checked.
pub fn values_of(script: &Script) -> Result<Values, Vec<Problem>> {
    quietly(|| {
        let mut sandbox = Sandbox::new(Draws::from_seed(0)).map_err(|error| refuse(script, error))?;
        let (table, values) = run(&mut sandbox, script)?;
        if values.contains_key(MODIFIER) {
            return Ok(values);
        }
        let last_edition = Loader::of_level(sandbox, script, table, values, &Chosen::new())?
            .editions
            .pop()
            .map(|edition| edition.values);
        Ok(last_edition.unwrap_or_default())
    })
}

/// The scripts that have run so far, and what they have made of the level.
struct Loader<'a> {
    sandbox: Sandbox,
    /// The level, then the modifiers.
    scripts: Vec<LoadedScript<'a>>,
    editions: Vec<Edition<'a>>,
    /// The level's `players`, if that is a range.
    player_counts: Option<PlayerCounts>,
    options: Vec<LevelOption>,
    asked_for: &'a Chosen,
    /// For each of `options`, what `asked_for` says or else the default.
    chosen: Chosen,
    /// The same choices as `setup` is given them.
    chosen_values: Values,
}

impl<'a> Loader<'a> {
    fn of_level(
        sandbox: Sandbox,
        script: &'a Script,
        table: Table,
        mut values: Values,
        asked_for: &'a Chosen,
    ) -> Result<Self, Vec<Problem>> {
        // These keys are needed before `setup` runs, and so before the others can be read.
        let early = ["api", "options", PLAYERS]
            .into_iter()
            .filter_map(|key| Some((key.into(), values.get(key)?.clone())));
        let mut keys = Keys::new(early.collect());
        let api = Api::read(&mut keys);
        keys.context.api = api;
        let mut options = if api == Api::V1 { Vec::new() } else { LevelOption::read_all(&mut keys) };
        // An older script may keep any list there, and have its `setup` put a number in its place.
        let may_be_range = api >= Api::V3 || !values.contains_key(SETUP) && values.contains_key(MOVES);
        let player_counts = may_be_range.then(|| PlayerCounts::read_range(&mut keys)).flatten();
        if let Some(error) = keys.abandon().first() {
            return Err(vec![diagnose::key_error(error, script)]);
        }
        if let Some(counts) = &player_counts {
            let count = counts.choose(asked_for).map_err(|cause| at_players(script, cause))?;
            table.raw_set(PLAYERS, count).map_err(|error| refuse(script, error))?;
            values.insert(PLAYERS.into(), Value::Integer(count.into()));
            options.splice(..0, counts.option());
        }
        let mut loader = Self {
            player_counts,
            sandbox,
            scripts: vec![LoadedScript { script, table, api }],
            editions: vec![Edition { script, values, api }],
            options: Vec::new(),
            asked_for,
            chosen: Chosen::new(),
            chosen_values: Values::new(),
        };
        if api >= Api::V2 {
            loader.offer(script, options)?;
            loader.set_up()?;
        }
        Ok(loader)
    }

    fn add_modifier(&mut self, script: &'a Script) -> Result<Modifier, Vec<Problem>> {
        let (table, values) = run(&mut self.sandbox, script)?;
        let modifier = Modifier::read(script, values)?;
        self.scripts.push(LoadedScript { script, table, api: modifier.api });
        self.offer(script, modifier.options.clone())?;
        let (level, failed) = (self.scripts[0].table.clone(), |error: mlua::Error| refuse(script, error));
        let lent = self.lend_moves().map_err(failed)?;
        self.set_up()?;
        if let Some((original, lent)) = lent
            && level.raw_get(MOVES).is_ok_and(|now: mlua::Value| now.as_function() == Some(&lent))
        {
            level.raw_set(MOVES, original).map_err(failed)?;
        }
        Ok(modifier)
    }

    /// Where the level's `moves` may use `add`, puts one that returns a list in its place for a modifier's
    /// `setup` to wrap. Returns the original and that one.
    fn lend_moves(&self) -> mlua::Result<Option<(mlua::Function, mlua::Function)>> {
        let LoadedScript { table, api, .. } = &self.scripts[0];
        let mlua::Value::Function(original) = table.raw_get(MOVES)? else { return Ok(None) };
        if *api < Api::V3 {
            return Ok(None);
        }
        let lent = api::listing::returning_a_list(&self.sandbox.lua, &self.sandbox.runtime, &original)?;
        table.raw_set(MOVES, &lent)?;
        Ok(Some((original, lent)))
    }

    /// Adds a script's options, and settles the choice for each.
    fn offer(&mut self, script: &Script, options: Vec<LevelOption>) -> Result<(), Vec<Problem>> {
        let fail = |message| vec![diagnose::at_key(Problem::error(message), script, "options")];
        for option in options {
            let choice = option.choice(self.asked_for).map_err(fail)?;
            if self.chosen.insert(option.id.clone(), choice.id.clone()).is_some() {
                return Err(fail(format!("two options have the id `{}`", option.id)));
            }
            self.chosen_values.insert(option.id.clone(), choice.value.clone());
            self.options.push(option);
        }
        Ok(())
    }

    /// Calls the `setup` of the script that ran last, if it has one.
    fn set_up(&mut self) -> Result<(), Vec<Problem>> {
        let number = self.scripts.len() - 1;
        let (LoadedScript { script, table, api }, level) = (&self.scripts[number], &self.scripts[0].table);
        let Ok(mlua::Value::Function(setup)) = table.raw_get(SETUP) else { return Ok(()) };
        let chosen = match api {
            Api::V1 => Ok(mlua::Nil),
            Api::V2 | Api::V3 => table::to_lua(&self.sandbox.lua, &Value::Record(self.chosen_values.clone())),
        };
        let chosen = chosen.map_err(|error| vec![self.sandbox.failure(number, error)])?;
        self.sandbox.meter().begin_loading();
        self.sandbox.call(number, &setup, level, chosen).map_err(|problem| vec![problem])?;
        let api = self.editions.iter().map(|edition| edition.api).fold(*api, Api::max);
        self.editions.push(Edition { script, values: copy(level, script)?, api });
        Ok(())
    }

    fn read_level(&self) -> Result<(Level, KeyContext), Vec<Problem>> {
        // Any level may be asked for a count of players, which is checked once its own is known.
        let mut others = self.asked_for.clone();
        let has_asked_for_count = others.remove(PLAYERS).is_some() && !self.chosen.contains_key(PLAYERS);
        let offered = LevelOption::check_offered(&self.options, &others);
        offered.map_err(|cause| refuse(self.scripts[0].script, cause))?;
        // Where two packs have a file of one path, the level's is used.
        let media = MediaFiles::overlaid(self.scripts.iter().rev().map(|loaded| &loaded.script.media));
        let api = self.scripts.iter().map(|loaded| loaded.api).fold(Api::V1, Api::max);
        let mut context = KeyContext { api, media: Arc::new(media), ..KeyContext::default() };
        context.player_counts = self.player_counts.clone().map(|counts| counts.0);
        if self.scripts[0].table.raw_get(MOVES).is_ok_and(|moves: mlua::Value| moves.is_function()) {
            let named =
                self.scripts.iter().flat_map(|loaded| api::methods_named_in(loaded.script, loaded.api));
            context.methods = named.map(|method| method.name).collect();
            let names_ids = self.scripts.iter().any(|loaded| api::names_an_id(loaded.script));
            context.reads_tile_ids = api::reads_tile_ids(&context.methods, names_ids);
        }
        let mut level = editions::read(&self.editions, &context)?;
        if let Ok(mlua::Value::Function(alike)) = self.scripts[0].table.raw_get(ALIKE) {
            context.alike = Some(Arc::new(self.ask_alike(&alike, &level).map_err(|problem| vec![problem])?));
            level = editions::read(&self.editions, &context)?;
        }
        if has_asked_for_count {
            let counts = PlayerCounts(level.player_counts.clone());
            counts.choose(self.asked_for).map_err(|cause| at_players(self.scripts[0].script, cause))?;
        }
        Ok((Level { api, options: self.options.clone(), chosen: self.chosen.clone(), ..level }, context))
    }

    /// Asks about every kind that the level deals, places or gives a face.
    fn ask_alike(&self, alike: &mlua::Function, level: &Level) -> Result<Alike, Problem> {
        let kinds: BTreeSet<_> = level.dealt_kinds().into_iter().chain(level.faces.kinds()).collect();
        self.sandbox.meter().begin_loading();
        Alike::ask(&Vec::from_iter(kinds), |one, other| match self.sandbox.call(0, alike, one, other)?.0 {
            mlua::Value::Boolean(matches) => Ok(matches),
            mlua::Value::Nil => Ok(false),
            given => {
                let message = format!("`alike` must return true or false, not {}", values::describe(&given));
                Err(self.sandbox.blame(0, alike, message))
            }
        })
    }
}

fn at_players(script: &Script, cause: String) -> Vec<Problem> {
    vec![diagnose::at_key(Problem::error(cause), script, PLAYERS)]
}

fn refuse(script: &Script, cause: impl ToString) -> Vec<Problem> {
    vec![Problem::error(cause.to_string()).in_file(script.shown_name())]
}

fn run(sandbox: &mut Sandbox, script: &Script) -> Result<(Table, Values), Vec<Problem>> {
    let table = sandbox.run(script).map_err(|problem| vec![problem])?;
    let values = copy(&table, script)?;
    Ok((table, values))
}

fn copy(table: &Table, script: &Script) -> Result<Values, Vec<Problem>> {
    table::copy(table).map_err(|cause| refuse(script, cause))
}

/// Refuses a modifier that is meant for another game than the level's.
fn check_game<'a>(
    level: &Values,
    modifiers: impl Iterator<Item = (&'a Script, &'a Modifier)>,
) -> Result<(), Vec<Problem>> {
    let mut names = GAMES.iter().map(|spec| spec.name);
    let played = match level.get("game") {
        None => names.next(),
        Some(Value::String(given)) => names.find(|name| name.eq_ignore_ascii_case(given)),
        Some(_) => None,
    };
    let Some(played) = played else { return Ok(()) };
    for (script, Modifier { id, game, .. }) in modifiers {
        if let Some(game) = game.filter(|&game| game != played) {
            let message = format!("the modifier `{id}` is for {game} levels, and this is a {played} level");
            return Err(vec![diagnose::at_key(Problem::error(message), script, "game")]);
        }
    }
    Ok(())
}
