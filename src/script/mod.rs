//! Runs levels and modifiers in a sandbox, and turns them into rules and hooks.

mod api;
mod budget;
mod counter;
mod diagnose;
mod hazards;
mod hooks;
mod library;
mod log;
mod order;
mod patterns;
mod sandbox;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::Table;

pub use self::diagnose::at_key;
pub use self::hazards::hazards;
use self::hooks::LuaHooks;
pub use self::log::quietly;
use self::sandbox::Sandbox;
use crate::content::{Bundle, Script};
use crate::problem::Problem;
use crate::rules::{GAMES, GameSpec, Hooks, KeyError, Keys, Level, Value, read_api};
use crate::text::Text;

pub const MAX_MODIFIERS: usize = 32;

const MODIFIER: &str = "modifier";
const SETUP: &str = "setup";

pub struct Loaded {
    pub level: Level,
    pub hooks: Box<dyn Hooks>,
}

#[expect(clippy::large_enum_variant, reason = "made once for each file in a listing")]
pub enum Described {
    Level(Level),
    Modifier { id: String, name: Text, description: Text, game: Option<&'static str> },
}

type Values = BTreeMap<String, Value>;

/// Runs a level and its modifiers in a fresh Lua state. The list of problems is never empty.
pub fn load(bundle: &Bundle, seed: u64) -> Result<Loaded, Vec<Problem>> {
    let refuse = |message: String| vec![Problem::error(message).in_file(bundle.level.shown_name())];
    if bundle.modifiers.len() > MAX_MODIFIERS {
        return Err(refuse(format!("this is past the limit of {MAX_MODIFIERS} modifiers")));
    }
    let mut sandbox = Sandbox::new(seed).map_err(|error| refuse(error.to_string()))?;
    let (level_table, values) = run(&mut sandbox, &bundle.level)?;
    if values.contains_key(MODIFIER) {
        let problem = Problem::error("this is a modifier, not a level")
            .with_help("name a level, and add this to it with `--mod`".to_owned());
        return Err(vec![diagnose::at_key(problem, &bundle.level, MODIFIER)]);
    }

    let mut tables = vec![level_table];
    let mut stages = vec![(&bundle.level, values)];
    let (mut wanted_games, mut modifiers) = (Vec::new(), Vec::new());
    for script in &bundle.modifiers {
        let (table, values) = run(&mut sandbox, script)?;
        let modifier = Modifier::read(script, values)?;
        wanted_games.extend(modifier.game.map(|game| (script, modifier.id, game)));
        modifiers.push(modifier.name);
        if let Ok(mlua::Value::Function(setup)) = table.raw_get(SETUP) {
            sandbox.meter().begin_loading();
            sandbox.call(tables.len(), &setup, &tables[0], mlua::Nil).map_err(|problem| vec![problem])?;
            stages.push((script, copy(&tables[0], script)?));
        }
        tables.push(table);
    }

    // Before the keys, since a `setup` for the wrong game is sure to have added unknown ones.
    let played = game_of(&stages[0].1);
    if let Some((script, id, game)) = wanted_games.into_iter().find(|(.., game)| Some(*game) != played)
        && let Some(played) = played
    {
        let message = format!("the modifier `{id}` is for {game} levels, and this is a {played} level");
        return Err(vec![diagnose::at_key(Problem::error(message), script, "game")]);
    }
    let level = Level { modifiers, ..read_stages(&stages, bundle.level.stem())? };

    let host = Rc::clone(&sandbox.host);
    let hooks = LuaHooks::new(sandbox, &level, &tables).map_err(|error| refuse(error.to_string()))?;

    host.bends_rules.set(
        hooks.has(level.spec.question) || !hooks.is_empty() && bundle.scripts().any(api::may_bend_rules),
    );
    Ok(Loaded { level, hooks: Box::new(hooks) })
}

/// Runs one script alone, to learn what it is.
pub fn describe(script: &Script) -> Result<Described, Vec<Problem>> {
    let mut sandbox = Sandbox::new(0)
        .map_err(|error| vec![Problem::error(error.to_string()).in_file(script.shown_name())])?;
    let (_, values) = quietly(|| run(&mut sandbox, script))?;
    if !values.contains_key(MODIFIER) {
        return read_stages(&[(script, values)], script.stem()).map(Described::Level);
    }
    let Modifier { id, name, description, game } = Modifier::read(script, values)?;
    Ok(Described::Modifier { id, name, description, game })
}

fn run(sandbox: &mut Sandbox, script: &Script) -> Result<(Table, Values), Vec<Problem>> {
    let table = sandbox.run(script).map_err(|problem| vec![problem])?;
    let values = copy(&table, script)?;
    Ok((table, values))
}

fn copy(table: &Table, script: &Script) -> Result<Values, Vec<Problem>> {
    table::copy(table).map_err(|cause| vec![Problem::error(cause).in_file(script.shown_name())])
}

fn game_of(level: &Values) -> Option<&'static str> {
    let mut names = GAMES.iter().map(|spec| spec.name);
    match level.get("game") {
        None => names.next(),
        Some(Value::String(given)) => names.find(|name| name.eq_ignore_ascii_case(given)),
        Some(_) => None,
    }
}

fn read_level(values: &Values, stem: &str) -> Result<Level, Vec<KeyError>> {
    match (Level::read(Keys::new(values.clone()), stem), overlong_texts(values)) {
        (level, overlong) if overlong.is_empty() => level,
        (level, overlong) => Err([level.err().unwrap_or_default(), overlong].concat()),
    }
}

fn overlong_texts(values: &Values) -> Vec<KeyError> {
    let fault = |key: &str| {
        let message = format!("`{key}` {}", api::check_text(&values.get(key)?.text()?).err()?);
        Some(KeyError { key: key.into(), message, help: None, row_text: None })
    };
    ["name", "description", "theme"].into_iter().filter_map(fault).collect()
}

/// `stages` holds the level's table as it was returned, and after each `setup`. A fault is laid on
/// the script since which it has been there.
fn read_stages(stages: &[(&Script, Values)], stem: &str) -> Result<Level, Vec<Problem>> {
    let last = stages.len() - 1;
    read_level(&stages[last].1, stem).map_err(|errors| {
        let earlier: Vec<_> = stages[..last]
            .iter()
            .map(|(_, values)| read_level(values, stem).err().unwrap_or_default())
            .collect();
        let blamed =
            |error: &KeyError| earlier.iter().rposition(|seen| !seen.contains(error)).map_or(0, |n| n + 1);
        let mut problems: Vec<_> =
            errors.iter().map(|error| diagnose::key_error(error, stages[blamed(error)].0)).collect();
        problems.sort_by_key(|problem| (problem.file.clone(), problem.line));
        problems
    })
}

struct Modifier {
    id: String,
    name: Text,
    description: Text,
    game: Option<&'static str>,
}

impl Modifier {
    fn read(script: &Script, values: Values) -> Result<Self, Vec<Problem>> {
        if !values.contains_key(MODIFIER) {
            let problem = Problem::error("this is not a modifier: its table has no `modifier = \"id\"`");
            return Err(vec![problem.in_file(script.shown_name())]);
        }
        let overlong = overlong_texts(&values);
        let mut keys = Keys::new(values);
        let modifier = Self::read_known(&mut keys);
        let mut errors = keys.finish();
        for error in errors.iter_mut().filter(|error| error.message.starts_with("unknown key")) {
            error.help.get_or_insert_with(|| {
                "a modifier sets a level's keys in `setup = function(level) … end`".into()
            });
        }
        let errors = errors.into_iter().chain(overlong);
        let problems: Vec<_> = errors.map(|error| diagnose::key_error(&error, script)).collect();
        if problems.is_empty() { Ok(modifier) } else { Err(problems) }
    }

    fn read_known(keys: &mut Keys) -> Self {
        let id = keys.read(MODIFIER, "an id of 1 to 64 characters, such as \"combo\"", |value| match value {
            Value::String(id) if (1..=64).contains(&id.chars().count()) => Some(id.clone()),
            _ => None,
        });
        let id = id.unwrap_or_default();
        read_api(keys);
        let game = keys.one_of("game", &GAMES.map(|spec| (spec.name, spec.name)));
        let games = GAMES.into_iter().filter(|spec| game.is_none_or(|name| name == spec.name));
        let hooks: std::collections::BTreeSet<_> = games.flat_map(GameSpec::all_hooks).collect();
        hooks.into_iter().chain([SETUP]).for_each(|hook| keys.function(hook));
        let name = keys.text("name").unwrap_or_else(|| id.as_str().into());
        let description = keys.text("description").unwrap_or_default();
        Self { id, name, description, game }
    }
}
